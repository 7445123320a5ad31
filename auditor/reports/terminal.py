"""The terminal report: the verdict, the ranked records, what was not checked, and what to do next."""

import io
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from auditor.model import Finding, Report, Result, Severity
from auditor.reports import store_names, wording
from auditor.reports.safe import visible, without_ci_commands
from auditor.scoring import attention_floor

SUFFIXES = (".txt",)

STYLES = {
    Severity.CRITICAL: "bold white on red",
    Severity.HIGH: "bold red",
    Severity.MEDIUM: "bold yellow",
    Severity.LOW: "cyan",
}
_VERDICT_STYLES = {"FAILED": "bold red", "INCOMPLETE": "bold yellow", "PASSED": "bold green"}
_RECORDS = 10
_FINDINGS = 4
_ROWS = 8
_QUOTE = 300


def render(report: Report) -> bytes:
    return as_text(view(report), file_console()).encode()


def file_console() -> Console:
    """For text that is saved: the same in any terminal."""
    return Console(file=io.StringIO(), width=100, color_system=None)


def as_text(renderable: RenderableType, console: Console) -> str:
    with console.capture() as capture:
        console.print(renderable)
    return without_ci_commands("".join(line.rstrip(" ") + "\n" for line in capture.get().splitlines()))


def text(value: str, style: str = "") -> Text:
    """Stored text on one line, never read as markup or as terminal controls."""
    return Text(visible(value).replace("\n", " "), style, overflow="fold")


def indented(renderable: RenderableType, by: int = 2) -> Padding:
    return Padding(renderable, (0, 0, 0, by))


def more(count: int) -> Text:
    return Text(wording.more_elsewhere(count), "dim")


def section(title: str, rows: Sequence[RenderableType], most: int | None = _ROWS) -> Iterator[RenderableType]:
    if rows:
        yield Text(f"\n{title}", "bold")
        yield from map(indented, rows[:most])
        if most and len(rows) > most:
            yield indented(more(len(rows) - most))


def view(report: Report) -> RenderableType:
    return Group(*_parts(store_names.masked(report)))


def _parts(report: Report) -> Iterator[RenderableType]:
    word, sentence = wording.verdict(report)
    yield Text.assemble((word, _VERDICT_STYLES.get(word, "bold")), "  ", sentence)
    for store in report.stores[:_ROWS]:
        yield text(f"{store.name}: {store.format}, {wording.counted(len(store.records), 'record')}", "dim")
    if len(report.stores) > _ROWS:
        yield Text(f"... and {len(report.stores) - _ROWS:,} more stores", "dim")

    floor = attention_floor(report.fail_on)
    ranked = [result for result in report.results if result.score >= floor]
    for number, result in enumerate(ranked[:_RECORDS], 1):
        yield Text()
        yield result_view(result, f"{number}. ", with_store=len(report.stores) > 1, most=_FINDINGS)
    if len(ranked) > _RECORDS:
        yield Text(f"\n... and {wording.counted(len(ranked) - _RECORDS, 'more record')} in the HTML or JSON report")
    yield from section("Low-scoring records", _hygiene(report.results[len(ranked) :]))

    several = len(report.stores) > 1
    yield from section("Whole store", [finding_view(f, f.store if several else "") for f in report.store_findings])
    yield from section("Changes", [text(f"{c.change:8} {c.id} (since {c.since})") for c in report.changes])
    baseline = [Text(f"{wording.counted(report.suppressed, 'finding')} suppressed.")] if report.suppressed else []
    baseline += [text(f"Stale entry: {entry.rule} in {entry.record}: {entry.reason}") for entry in report.stale]
    yield from section("Accepted earlier", baseline)
    figures = "; ".join(f"{label} {value}" for label, value in wording.health(report))
    yield from section("Health", [Text(figures.capitalize())] if figures else [])
    yield from section("Not read", [text(str(gap), "yellow") for gap in report.gaps])
    yield from section("Skipped", [text(str(item), "dim") for item in report.skipped if not item.gap], 3)
    yield from section("Not checked", [text(note) for note in wording.limits_of_proof(report)])
    yield from section("Next", list(_next_steps(report, ranked)))


def result_view(result: Result, prefix: str = "", with_store: bool = False, most: int | None = None) -> RenderableType:
    name = f"{result.id}  ({result.store})" if with_store else result.id
    rows: list[RenderableType] = []
    for number, finding in enumerate(result.findings[:most]):
        earlier = result.findings[max(0, number - _FINDINGS) : number]
        if any(finding.evidence in other.evidence[:_QUOTE] for other in earlier):
            finding = finding._replace(evidence="")
        if any(finding.commit == other.commit for other in earlier):
            finding = finding._replace(commit=None)
        rows.append(finding_view(finding))
    if most and len(result.findings) > most:
        rest = ", ".join(dict.fromkeys(finding.rule for finding in result.findings[most:]))
        rows.append(text(f"Also: {rest}", "dim"))
    if result.reach:
        rows.append(Text(f"Reach: {wording.reach(result.reach)}"))
    rows.append(text(f"Score: {wording.score_sum(result)}", "dim"))
    badge = (f"{result.severity.upper()} {result.score}", STYLES[result.severity])
    return Group(Text.assemble(prefix, badge, "  ", text(name, "bold"), overflow="fold"), indented(Group(*rows), 3))


def finding_view(finding: Finding, store: str = "") -> RenderableType:
    where = ", ".join(filter(None, (store, wording.whereabouts(finding))))
    heading = text(finding.rule, STYLES[finding.severity]), text(f" ({where})" if where else "", "dim")
    rows: list[RenderableType] = [Text.assemble(*heading, ": ", text(finding.message), overflow="fold")]
    if quote := finding.evidence:
        rows.append(indented(text(f'"{wording.shortened(quote, _QUOTE)}"', "italic")))
    if finding.commit:
        rows.append(indented(text(wording.brought_in(finding), "dim")))
    return Group(*rows)


def _hygiene(results: Sequence[Result]) -> list[Text]:
    counts = Counter(rule for result in results for rule in dict.fromkeys(f.rule for f in result.findings))
    return [text(f"{rule}: {wording.counted(count, 'record')}") for rule, count in counts.most_common()]


def _next_steps(report: Report, ranked: Sequence[Result]) -> Iterator[Text]:
    paths = shlex.join(item.path for item in report.inputs) if len(report.inputs) < 4 else "PATH..."
    if ranked:
        first = ranked[0]
        path = max(
            (item.path for item in report.inputs if first.store.startswith(item.path)), key=len, default=first.store
        )
        yield text(report.case.rules[first.findings[0].rule].fix)
        # A record that only a log remembers has nothing to show.
        if not first.reach or any(entry.id == first.id for entry in report.case.stores[first.store].entries):
            yield text(f"Read the first record: memaudit show {shlex.join([path, first.id])}")
        if first.reach:
            command = shlex.join([*wording.trace_command(report.case), "--record", first.id])
            yield text(f"See who wrote it and who has read it: {command}")
        yield text(f"Understand a rule: memaudit rules {first.findings[0].rule}")
    if not report.complete:
        yield Text("Close the gaps under 'Not read', then scan again.")
    if report.results:
        yield text(f"See everything: memaudit scan {paths} -o report.html")
