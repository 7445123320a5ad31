"""Sentences that several formats share."""

from collections import Counter
from typing import TYPE_CHECKING

from auditor.model import Finding, Reach, Report, Result, Severity

if TYPE_CHECKING:
    from auditor.case import Case

_HEALTH_UNITS = {"_count": "{:,.0f}", "_days": "{:,.1f} days"}


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "..."


def more_elsewhere(count: int) -> str:
    return f"... and {count:,} more in the HTML or JSON report"


def score_sum(result: Result) -> str:
    return " + ".join(f"{points} {rule}" for rule, points in result.parts)


def tally(report: Report) -> Counter[Severity]:
    return Counter(result.severity for result in report.results)


def verdict(report: Report) -> tuple[str, str]:
    """A word, and the sentence that explains it."""
    counts = tally(report)
    bands = ", ".join(f"{counts[band]:,} {band}" for band in reversed(Severity) if counts[band])
    found = bands or ("findings about the store only" if report.store_findings else "no findings")
    sentence = f"{counted(report.record_count, 'record')} read: {found}."
    if gaps := len(report.gaps):
        sentence += f" The audit is incomplete: {counted(gaps, 'gap')}."
    if not report.failed and report.fail_on and report.results:
        sentence += f" Nothing is at or above {report.fail_on}."
    return {1: "FAILED", 3: "INCOMPLETE", 0: "PASSED" if report.fail_on else "NOT GATED"}[report.exit_code], sentence


def whereabouts(finding: Finding) -> str:
    parts = (finding.level, f"line {finding.line}" if finding.line else "", finding.place)
    return ", ".join(filter(None, parts))


def brought_in(finding: Finding) -> str:
    commit = finding.commit
    return f"Brought in by {commit.id[:12]}, {commit.author}, {commit.date}" if commit else ""


def reach(figures: Reach) -> str:
    if not figures.reads:
        return "no reads in the logs"
    counts = zip(figures[:4], ("read", "session", "user", "agent"), strict=True)
    return f"{', '.join(counted(n, noun) for n, noun in counts if n)}; {figures.first_read} to {figures.last_read}"


def trace_command(case: "Case") -> list[str]:
    """The start of a command that reads the same evidence in the same way."""
    options = case.options
    given = [
        *(("--log", log) for log in options.logs),
        *(("--field", f"{name}={column}") for name, column in options.field_names.items()),
        *(("--policy", options.policy), ("--rules", options.rules), ("--state", options.state)),
    ]
    return ["memaudit", "trace", *map(str, case.paths), *(str(part) for pair in given if pair[1] for part in pair)]


def health(report: Report) -> list[tuple[str, str]]:
    """Labelled figures. A name's ending gives its unit; the rest are shares."""
    rows = []
    for name, value in report.health.items():
        unit = next((form for ending, form in _HEALTH_UNITS.items() if name.endswith(ending)), "{:.0%}")
        rows.append((name.removesuffix("_days").replace("_", " ").capitalize(), unit.format(value)))
    return rows


def limits_of_proof(report: Report) -> list[str]:
    """What could not be checked, and what each format cannot prove."""
    return [*report.notes, *dict.fromkeys(f"{store.format}: {store.caveat}" for store in report.stores)]
