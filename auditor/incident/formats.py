"""A trace as text, JSON, HTML or CSV."""

import csv
import io
from collections.abc import Callable
from typing import Any

from auditor import __version__
from auditor.incident import drawing, narrative
from auditor.incident.results import Profile, Trace
from auditor.reports import html, json, wording
from auditor.reports.safe import cell

# A browser is slow to lay out more. The CSV and JSON have them all.
_MOST_ROWS = 2000
_COLUMNS = (
    "session", "user", "agent", "tenant", "first_read", "last_read", "reads", "outcome", "basis", "hops", "records",
    "log", "line",
)  # fmt: skip


def as_text(trace: Trace) -> bytes:
    from auditor.incident import terminal
    from auditor.reports.terminal import file_console

    return terminal.render(trace, file_console()).encode()


def as_json(trace: Trace) -> bytes:
    return json.dumps(
        {
            "schema_version": json.SCHEMA_VERSION,
            "tool": {"name": "memaudit", "version": __version__},
            "complete": not trace.gaps,
            trace.kind: trace.id,
            "summary": narrative.headline(trace),
            "records": [*map(_profile, trace.records)],
            "wrote": trace.wrote,
            "spread": [
                {name: getattr(link, name) for name in link.__dataclass_fields__} | {"reach": link.reach._asdict()}
                for link in trace.spread
            ],
            "sessions": trace.sessions,
            "recalls": trace.recalls,
            "timeline": trace.timeline,
            "unknown": trace.unknown,
            "next": [advice._asdict() for advice in trace.next],
            "logs": [log._asdict() for log in trace.logs],
            "skipped": [gap._asdict() for gap in trace.gaps],
        }
    )


def _profile(profile: Profile) -> dict[str, Any]:
    judged = json.result_document(profile.result) if profile.result else {"score": 0, "severity": None, "findings": []}
    own = {name: value for name, value in vars(profile).items() if name != "result"}
    return own | judged | {"reach": profile.reach._asdict(), "commits": [c._asdict() for c in profile.commits]}


def as_html(trace: Trace) -> bytes:
    return html.page(
        "trace.html.j2", style="trace.css", trace=trace, narrative=narrative, wording=wording, drawing=drawing,
        most=_MOST_ROWS,
    )  # fmt: skip


def as_csv(trace: Trace) -> bytes:
    """One row for each affected session."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(_COLUMNS)
    for one in trace.sessions:
        users, agents, tenants, outcomes = map(", ".join, (one.users, one.agents, one.tenants, one.outcomes))
        records = ", ".join(map(trace.name, one.records))
        when = one.first_read, one.last_read
        row = one.session, users, agents, tenants, *when, one.reads, outcomes, one.basis, one.hops, records
        writer.writerow(cell(str(value)) for value in (*row, one.log, one.line))
    return output.getvalue().encode(errors="replace")


RENDERERS: dict[str, Callable[[Trace], bytes]] = {"terminal": as_text, "json": as_json, "html": as_html, "csv": as_csv}
