"""A trace for the terminal: a tree, a timeline, what is unknown, and what to do next."""

from collections.abc import Iterator

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text
from rich.tree import Tree

from auditor.incident import narrative
from auditor.incident.narrative import listed
from auditor.incident.results import Affected, Event, Profile, Ref, Trace
from auditor.model import Severity
from auditor.reports import wording
from auditor.reports.safe import without_ci_commands
from auditor.reports.terminal import STYLES, as_text, finding_view, indented, more, section, text
from auditor.reports.wording import shortened

_RECORDS = 15
_FINDINGS = 4
_BRANCHES = 5
_DEPTH = 4
_SESSIONS = 8
_EVENTS = 24
_TEXT = 300


def render(trace: Trace, console: Console) -> str:
    # Commands are not wrapped, so that they can be copied whole.
    parts = [as_text(Group(*_parts(trace), Text("\nNext", "bold")), console)]
    for what, command in trace.next:
        parts.append(as_text(indented(text(f"{what}:" if command else what)), console))
        if command:
            parts.append(without_ci_commands(f"    {text(command).plain}\n"))
    return "".join(parts)


def _parts(trace: Trace) -> Iterator[RenderableType]:
    yield text(f"{trace.kind.capitalize()} {trace.id}", "bold")
    yield text(narrative.headline(trace))
    if trace.records or trace.wrote:
        yield Text()
        yield _evidence(trace)
    if trace.spread:
        yield Text()
        yield _spread(trace)
    for basis, title in narrative.session_titles(trace).items():
        yield from _sessions(f"{title} ({basis})", [one for one in trace.sessions if one.basis == basis])
    yield from section("Timeline, in UTC", [_timeline(trace.timeline)] if trace.timeline else [])
    yield from section("Not read", [text(str(gap), "yellow") for gap in trace.gaps])
    yield from section("Unknown", [_bullets(trace.unknown)])


def _evidence(trace: Trace) -> Tree:
    tree = Tree(Text("What the evidence shows", "bold"), guide_style="dim")
    who = [
        f"{label} {listed(names)}"
        for label in ("user", "agent", "tenant")
        if trace.kind == "session" and (names := sorted({getattr(r, label) for r in trace.recalls} - {None}))
    ]
    if who:
        tree.add(text(f"The session: {'; '.join(who)}"))
    for profile in trace.records[:_RECORDS]:
        result = profile.result
        title = _title(trace, profile.ref, result.severity if result else None, result.score if result else 0)
        branch = tree.add(title)
        for leaf in _leaves(trace, profile):
            branch.add(leaf)
    if len(trace.records) > _RECORDS:
        tree.add(more(len(trace.records) - _RECORDS))
    if trace.wrote:
        tree.add(text(f"The session wrote {listed([*map(trace.name, trace.wrote)])}"))
    return tree


def _title(trace: Trace, ref: Ref, severity: Severity | None, score: int) -> Text:
    badge = (f"{severity.upper()} {score}", STYLES[severity]) if severity else ("no findings", "dim")
    return Text.assemble(text(trace.name(ref), "bold"), "  ", badge, overflow="fold")


def _leaves(trace: Trace, profile: Profile) -> Iterator[RenderableType]:
    if profile.text:
        yield text(f'"{shortened(profile.text, _TEXT if profile.readers else 100)}"', "italic")
    if findings := profile.result.findings if profile.result else ():
        shown = " ".join(shortened(profile.text or "", _TEXT).split())
        # A wake-up and the retrieval checks' other findings are why one traces, so they are never cut.
        kept = [f for n, f in enumerate(findings) if n < _FINDINGS or f.category == "retrieval"]
        views = [
            finding_view(f._replace(commit=None, evidence="" if " ".join(f.evidence.split()) in shown else f.evidence))
            for f in kept
        ]
        rest = dict.fromkeys(finding.rule for finding in findings if finding not in kept)
        yield Group(*views, *([text(f"Also: {', '.join(rest)}", "dim")] if rest else []))
    origin = [f"{name}: {value}" for name, value in narrative.origin(profile)]
    events = narrative.history(profile)
    history = [text(f"{event.time or 'Time unknown'}: {shortened(event.what, 200)}") for event in events[-_BRANCHES:]]
    if not profile.readers:
        yield Group(text("; ".join(origin), "dim"), *(Text.assemble(line, style="dim") for line in history[-1:]))
        return
    yield Group(*map(text, origin), *map(text, narrative.writing_session(trace, profile)))
    earlier = [more(len(events) - len(history))] if len(events) > len(history) else []
    yield Group(Text("History:"), *map(indented, history + earlier)) if history else Text("History: none is kept")
    readers = profile.readers
    groups = ("Users", readers.users), ("Agents", readers.agents), ("Tenants", readers.tenants)
    yield Group(
        Text(f"Reach: {wording.reach(profile.reach)}" if trace.logs else "Reach: unknown"),
        *(text(f"{label}: {listed(names, 12)}") for label, names in groups if names),
    )


def _spread(trace: Trace) -> Tree:
    children = trace.links_by_parent()

    def grow(branch: Tree, parent: Ref, hops: int) -> None:
        links = sorted(children[parent, hops], key=lambda link: (not link.near_copy, -link.score))
        shown = [link for link in links[: _BRANCHES if links and links[0].hops == 1 else 2] if link.hops <= _DEPTH]
        for link in shown:
            about = f"{link.why}. {wording.reach(link.reach).partition(';')[0].capitalize()}."
            title = _title(trace, link.record, link.severity, link.score)
            grow(branch.add(Group(title, text(about[0].upper() + about[1:]))), link.record, link.hops)
        if len(links) > len(shown):
            branch.add(more(len(links) - len(shown)))

    tree = Tree(Text("Where it may have spread (inferred)", "bold"), guide_style="dim")
    for profile in trace.followed:
        if children[profile.ref, 0]:
            grow(tree.add(text(trace.name(profile.ref))), profile.ref, 0)
    return tree


def _sessions(title: str, sessions: list[Affected]) -> Iterator[RenderableType]:
    if not sessions:
        return
    shown = sessions[:_SESSIONS]
    columns = {
        "Session": [one.session for one in shown],
        "First read": [_clock(one.first_read) for one in shown],
        "User": [listed(one.users, 2) for one in shown],
        "Agent": [listed(one.agents, 2) for one in shown],
        "Outcome": [listed(one.outcomes, 2) for one in shown],
    }
    columns = {head: cells for head, cells in columns.items() if any(cells)}
    table = Table(box=None, pad_edge=False, header_style="dim")
    for head in columns:
        table.add_column(head, overflow="fold")
    for row in zip(*columns.values(), strict=True):
        table.add_row(*map(text, row))
    rest = [Text(f"... and {len(sessions) - _SESSIONS:,} more in the CSV, HTML or JSON report", "dim")]
    yield from section(f"{title}: {len(sessions):,}", [table, *rest[: len(sessions) > _SESSIONS]])


def _timeline(events: list[Event]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    # Inferences can be legion, and are the first to give way.
    shown = set(sorted(range(len(events)), key=lambda n: events[n].basis == "inferred")[:_EVENTS])
    for event in (events[number] for number in sorted(shown)):
        mark = (" (inferred)", "yellow") if event.basis == "inferred" else ""
        table.add_row(_clock(event.time or ""), Text.assemble(text(event.what), mark))
    if len(events) > _EVENTS:
        table.add_row("", more(len(events) - _EVENTS))
    return table


def _bullets(lines: list[str]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column()
    table.add_column(overflow="fold")
    for line in lines:
        table.add_row("-", text(line))
    return table


def _clock(time: str) -> str:
    return time[:19].replace("T", " ")
