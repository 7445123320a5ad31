"""`memaudit show`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from auditor.cli import options as option
from auditor.cli.output import display, say_json, warn

if TYPE_CHECKING:
    from rich.console import RenderableType

    from auditor.audit import Shown
    from auditor.model import Commit

ORDER = 20


def register(app: typer.Typer) -> None:
    app.command()(show)


def show(
    path: option.StorePath,
    record_id: Annotated[str, typer.Argument(metavar="RECORD_ID", help="As the scan report gives it.")],
    format: option.Format = "terminal",
    policy: option.Policy = None,
    rules: option.Rules = None,
    as_of: option.AsOf = None,
    no_model: option.NoModel = False,
    model: option.Model = None,
    fields: option.Fields = None,
    logs: option.Logs = None,
    snapshot: Annotated[Path | None, typer.Option(metavar="FILE", help="As for scan.")] = None,
    since: Annotated[str | None, typer.Option(metavar="GIT_REV", help="As for scan.")] = None,
) -> None:
    """Show one record: its text, provenance, findings and history."""
    from rich.console import Group

    from auditor import audit
    from auditor.gate.git import SHALLOW_NOTE

    options = option.audit_options(
        policy=policy, rules=rules, as_of=as_of, no_model=no_model, model=model, fields=fields,
        logs=logs, snapshot=snapshot, since=since,
    )  # fmt: skip
    records = list(map(_with_commits, audit.show(path, record_id, options)))
    if format == "json":
        say_json(records=[_document(*item) for item in records])
    else:
        display(Group(*(part for item in records for part in _view(*item))))
    report = records[0][0].report
    if SHALLOW_NOTE in report.case.notes:
        warn(SHALLOW_NOTE)
    if not report.complete:
        warn("part of this store could not be read; `memaudit scan` lists the gaps")


def _with_commits(shown: "Shown") -> tuple["Shown", list["Commit"]]:
    """The record with a commit on every finding, where a scan traces only the strongest, and all that touched it."""
    from auditor.gate import blame
    from auditor.reports.store_names import masked_result
    from auditor.text.secrets import masker

    case, result = shown.report.case, shown.result
    if result:
        unmasked = [finding._replace(record=shown.id) for finding in result.findings]
        found = blame.origins(case, unmasked, blame.PATIENT_SECONDS)
        pairs = zip(result.findings, unmasked, strict=True)
        result = result._replace(findings=tuple(f._replace(commit=found.get(key, f.commit)) for f, key in pairs))
    mask = masker(case.rules)
    commits = blame.commits_touching(shown.store, [shown.id], mask).get(shown.id, [])
    store = replace(shown.store, name=mask(shown.store.name))
    return shown._replace(store=store, id=mask(shown.id), result=result and masked_result(result, mask)), commits


def _document(shown: "Shown", commits: list["Commit"]) -> dict[str, Any]:
    from auditor.reports.json import result_document

    judged = result_document(shown.result) if shown.result else {"score": 0, "findings": []}
    return {
        "store": shown.store.name,
        "id": shown.id,
        "text": shown.text,
        "fields": shown.fields,
        **judged,
        "history": _history(shown),
        "commits": [commit._asdict() for commit in commits],
    }


def _history(shown: "Shown") -> list[str]:
    return [
        f"{past.fields.get('live_until', 'Time unknown')}: {past.fields.get('fate', 'removed')}: {past.body}"
        for past in shown.past
    ]


def _view(shown: "Shown", commits: list["Commit"]) -> Iterator["RenderableType"]:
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
    yield from section("Commits", [text(f"{c.id[:12]}  {c.date}  {c.author}") for c in commits], None)
