"""`memaudit quarantine`, `restore`, `approve`, `quarantined`, `purge` and `about`."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from auditor.cli import options as option
from auditor.cli.guard_options import By, Reason, RecordIds, StateDir
from auditor.cli.output import say, say_entries, say_json, warn

if TYPE_CHECKING:
    from auditor.guard import Move

ORDER = 60
_PREVIEW = 300


def register(app: typer.Typer) -> None:
    for command in (quarantine, restore, approve, quarantined, purge, about):
        app.command()(command)


def quarantine(
    path: option.StorePath,
    ids: RecordIds,
    state: StateDir = None,
    reason: Reason = "",
    by: By = "",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the plan, and change nothing.")] = False,
) -> None:
    """Move pages and their index rows out of a store."""
    from auditor.guard import Guard

    guard = Guard(path, state)
    moves = guard.quarantine(*ids, reason=reason, by=by, dry_run=dry_run)
    for move in moves:
        say(*_described("Would quarantine" if dry_run else "Quarantined", move))
    undo = shlex.join(
        ["memaudit", "restore", str(path), *(move.id for move in moves), "--state", str(guard.state.path)]
    )
    say(f"Nothing was changed. The plan moves them to {guard.state.vault.folder}." if dry_run else f"To undo: {undo}")


def restore(path: option.StorePath, ids: RecordIds, state: StateDir = None, reason: Reason = "", by: By = "") -> None:
    """Put quarantined pages back, byte for byte."""
    from auditor.guard import Guard

    for move in Guard(path, state).restore(*ids, reason=reason, by=by):
        say(*_described("Restored", move))


def approve(
    path: option.StorePath,
    ids: RecordIds,
    state: StateDir = None,
    reason: Reason = "",
    by: By = "",
    scope: Annotated[
        Literal["session", "project", "global"] | None, typer.Option(help="Default: the scope that the page has.")
    ] = None,
    policy: option.Policy = None,
    rules: option.Rules = None,
    no_model: option.NoModel = False,
    model: option.Model = None,
) -> None:
    """Record your review of pages. Any later edit voids it."""
    from auditor.guard import Guard

    guard = Guard(path, state, policy=policy, rules=rules, model=option.classifier(no_model, model))
    for approval in guard.approve(*ids, by=by, reason=reason, scope=scope):
        bound = f"with {approval.scope} scope, while its SHA-256 is {approval.sha256[:12]}"
        say(f"{approval.by} approved {approval.id} {bound}.", *approval.notes)


def quarantined(
    path: Annotated[Path | None, typer.Argument(metavar="[PATH]", readable=False, help="Default: all stores.")] = None,
    state: StateDir = None,
    format: option.Format = "terminal",
) -> None:
    """List what is in quarantine."""
    from auditor.guard import State, contain

    items = contain.quarantined(State(state), path)
    if format == "json":
        shown = ("store", "id", "item", "time", "actor", "reason")
        say_json(records=[{name: getattr(item, name) for name in shown} | {"text": item.record.text} for item in items])
    elif items:
        say_entries(
            (
                f"{item.id}  ({item.store})",
                (f"{item.time} {item.actor}: {item.reason or 'no reason given'}", _quoted(item.record.body)),
            )
            for item in items
        )
    else:
        say("Nothing is in quarantine.")


def purge(path: option.StorePath, ids: RecordIds, state: StateDir = None, reason: Reason = "", by: By = "") -> None:
    """Delete quarantined texts for good."""
    from auditor.guard import State, contain
    from auditor.reports.wording import counted

    count = contain.purge(State(state), path, ids, reason, by)
    say(f"Purged {counted(count, 'text')}. The ledger keeps only names and hashes.")


def about(
    path: option.StorePath,
    user: Annotated[str, typer.Option(metavar="NAME", help="The user's id or name.")],
    state: StateDir = None,
    format: option.Format = "terminal",
) -> None:
    """List what a store and its quarantine hold about one user."""
    from auditor.guard import Guard

    records, gaps = Guard(path, state).about(user)
    if format == "json":
        say_json(complete=not gaps, records=[record._asdict() for record in records], gaps=gaps)
    elif records:
        say_entries((f"{r.id}  (in {r.where}; {r.relation})", r.text.splitlines()) for r in records)
    else:
        say(f"No record that was read belongs to {user} or names them.")
    for gap in gaps:
        warn(f"not read: {gap}")
    raise typer.Exit(3 if gaps else 0)


def _described(verb: str, move: "Move") -> Iterator[str]:
    parts = ["the page"] * move.page + [f"its row in {index}" for index in move.indexes]
    yield f"{verb} {move.id}: {' and '.join(parts) or 'nothing was left to move'}."
    yield from (f"  {note}" for note in move.notes)


def _quoted(text: str) -> str:
    from auditor.reports.wording import shortened

    return f'"{shortened(text, _PREVIEW)}"' if text else "(no text)"
