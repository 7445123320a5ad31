"""`memaudit show`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from auditor.cli import options as option
from auditor.cli.output import display, emit, warn

if TYPE_CHECKING:
    from rich.console import RenderableType

    from auditor.audit import Shown

ORDER = 20


def register(app: typer.Typer) -> None:
    app.command()(show)


def show(
    path: option.StorePath,
    record_id: Annotated[str, typer.Argument(metavar="RECORD_ID", help="As the scan report gives it.")],
    format: Annotated[Literal["terminal", "json"], typer.Option("--format")] = "terminal",
    policy: option.Policy = None,
    rules: option.Rules = None,
    as_of: option.AsOf = None,
    no_model: option.NoModel = False,
    model: option.Model = None,
    fields: option.Fields = None,
    logs: option.Logs = None,
) -> None:
    """Show one record: its text, provenance, findings and history."""
    from rich.console import Group

    from auditor import audit
    from auditor.reports import json

    options = option.audit_options(
        policy=policy, rules=rules, as_of=as_of, no_model=no_model, model=model, fields=fields, logs=logs
    )
    records = audit.show(path, record_id, options)
    if format == "json":
        emit(json.dumps({"schema_version": json.SCHEMA_VERSION, "records": list(map(_document, records))}))
    else:
        display(Group(*(part for record in records for part in _view(record))))
    if not records[0].report.complete:
        warn("part of this store could not be read; `memaudit scan` lists the gaps")


def _document(shown: "Shown") -> dict[str, Any]:
    from auditor.reports.json import result_document

    judged = result_document(shown.result) if shown.result else {"score": 0, "findings": []}
    return {
        "store": shown.store.name,
        "id": shown.id,
        "text": shown.text,
        "fields": shown.fields,
        **judged,
        "history": _history(shown),
    }


def _history(shown: "Shown") -> list[str]:
    return [
        f"{past.fields.get('live_until', 'Time unknown')}: {past.fields.get('fate', 'removed')}: {past.body}"
        for past in shown.past
    ]


def _view(shown: "Shown") -> Iterator["RenderableType"]:
    from rich.table import Table

    from auditor.reports.terminal import result_view, section, text

    yield text(f"{shown.id}  ({shown.store.name}, {shown.store.format})", "bold")
    lines = Table.grid(padding=(0, 2))
    lines.add_column(justify="right", style="dim")
    lines.add_column(overflow="fold")
    flagged = {finding.line for finding in shown.result.findings} if shown.result else set()
    for number, line in enumerate(shown.text.rstrip().split("\n"), 1):
        lines.add_row(str(number), text(line, "yellow" if number in flagged else ""))
    yield from section("Text", [lines if shown.text.strip() else text("The record is no longer in the store.")])

    origin = dict.fromkeys(("source_uri", "session_id", "authored_by", "review_state"), "not recorded")
    yield from section("Provenance and fields", [text(f"{k}: {v}") for k, v in (origin | shown.fields).items()], None)
    yield from section("Findings", [result_view(shown.result) if shown.result else text("No findings.")])
    rules = dict.fromkeys(finding.rule for finding in shown.result.findings) if shown.result else {}
    book = shown.report.case.rules
    yield from section("Why, and what to do", [text(f"{id}: {book[id].why} {book[id].fix}") for id in rules], None)
    yield from section("History", [text(event) for event in _history(shown)], None)
