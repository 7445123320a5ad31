"""Markdown for a job summary or a pull-request comment. Stored text appears only in code spans, where it is inert."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from auditor.model import Finding, Report, Result
from auditor.reports import store_names, wording
from auditor.reports.safe import visible, without_ci_commands

SUFFIXES = (".md", ".markdown")

# GitHub takes 65,536 characters in a comment, and more in a job summary. These budgets add up to less.
_RECORD_BYTES = 36_000
_SECTION_BYTES = 4_000
_FINDINGS = 5
_QUOTE = 300


def render(report: Report) -> bytes:
    report = store_names.masked(report)
    word, sentence = wording.verdict(report)
    several = len(report.stores) > 1
    accepted = [f"- {wording.counted(report.suppressed, 'finding')} suppressed."] if report.suppressed else []
    accepted += [f"- Stale entry: {_code(e.rule)} in {_code(e.record)}: {e.reason}" for e in report.stale]
    whole = [f"- {_finding(finding, _code(finding.store))}" for finding in report.store_findings]
    records = (_record(result, report, several) for result in report.results)
    parts = [
        f"## memaudit: {word}\n\n{sentence}",
        *_section("Not read", [f"- {_code(gap.path)}: {_code(gap.reason)}" for gap in report.gaps]),
        *_fitted("Records", records, len(report.results), _RECORD_BYTES),
        *_section("Whole store", whole),
        *_section("Changes", [f"- {c.change} {_code(c.id)} since {_code(c.since)}" for c in report.changes]),
        *_section("Accepted earlier", accepted),
        *_section("Not checked", [f"- {_code(note)}" for note in wording.limits_of_proof(report)]),
    ]
    return ("\n\n".join(parts) + "\n").encode(errors="replace")


def _code(text: str) -> str:
    """One line, fenced by more backticks than it holds in a row."""
    text = without_ci_commands(" ".join(visible(text).split()))
    text = wording.shortened(text, _QUOTE)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text or not text else f"`{text}`"


def _section(title: str, rows: Sequence[str]) -> Iterator[str]:
    return _fitted(title, rows, len(rows), _SECTION_BYTES)


def _fitted(title: str, rows: Iterable[str], total: int, room: int) -> Iterator[str]:
    kept: list[str] = []
    for row in rows:
        if (room := room - len(row.encode(errors="replace")) - 1) < 0:
            kept.append(f"- {wording.more_elsewhere(total - len(kept))}")
            break
        kept.append(row)
    if kept:
        yield f"### {title}\n\n" + "\n".join(kept)


def _record(result: Result, report: Report, with_store: bool) -> str:
    store = f" in {_code(result.store)}" if with_store else ""
    rows = [f"- **{result.severity.upper()} {result.score}** {_code(result.id)}{store}"]
    quoted = set()
    for finding in islice(result.findings, _FINDINGS):
        shown = finding._replace(evidence="") if finding.evidence in quoted else finding
        quoted.add(finding.evidence)
        rows.append("  - " + _finding(shown).replace("\n", "\n  "))
    if len(result.findings) > _FINDINGS:
        rows.append(f"  - ... and {wording.counted(len(result.findings) - _FINDINGS, 'more finding')}")
    if result.reach:
        rows.append(f"  - Reach: {wording.reach(result.reach)}")
    rows.append(f"  - Next: {report.case.rules[result.findings[0].rule].fix}")
    return "\n".join(rows)


def _finding(finding: Finding, store: str = "") -> str:
    where = ", ".join(
        filter(None, (store, f"line {finding.line}" if finding.line else "", finding.place and _code(finding.place)))
    )
    rows = [f"**{finding.rule}**{f' ({where})' if where else ''}: {_code(finding.message)}"]
    if finding.evidence:
        rows.append(f"  - Evidence: {_code(finding.evidence)}")
    if finding.commit:
        rows.append(f"  - {_code(wording.brought_in(finding))}")
    return "\n".join(rows)
