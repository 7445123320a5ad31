"""`memaudit freeze`, `thaw` and `ledger`."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

from auditor.cli import options as option
from auditor.cli.guard_options import By, Reason, StateDir
from auditor.cli.output import say, say_json

ORDER = 62

Agent = Annotated[str | None, typer.Option(metavar="NAME", help="The agent, as it names itself to `recall`.")]
Tenant = Annotated[str | None, typer.Option(metavar="NAME", help="The tenant, whichever agent reads for it.")]

CANNOT_PROVE = (
    "It cannot prove who wrote an entry, that its time is true, or that every write came through the gate.",
    "Whoever can write to the state directory can rewrite the whole chain.",
    "Keep the head hash elsewhere, and check it later with --head.",
)


def register(app: typer.Typer) -> None:
    app.command()(freeze)
    app.command()(thaw)
    ledger = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Read or verify the ledger.")
    ledger.command()(show)
    ledger.command()(verify)
    app.add_typer(ledger, name="ledger")


def freeze(
    agent: Agent = None, tenant: Tenant = None, state: StateDir = None, reason: Reason = "", by: By = ""
) -> None:
    """Stop one agent or tenant from recalling anything."""
    from auditor.guard import State

    entry = (opened := State(state)).freeze(agent=agent, tenant=tenant, reason=reason, by=by)
    say(f"Frozen: the {entry['kind']} {entry['name']} recalls nothing through {opened.path} until `memaudit thaw`.")


def thaw(agent: Agent = None, tenant: Tenant = None, state: StateDir = None, reason: Reason = "", by: By = "") -> None:
    """Lift a freeze."""
    from auditor.guard import State

    thawed = (opened := State(state)).thaw(agent=agent, tenant=tenant, reason=reason, by=by)
    who = f"the agent {agent}" if agent else f"the tenant {tenant}"
    say(f"Thawed {who}." if thawed else f"Nothing to thaw: {who} is not frozen.")
    say(*(f"Still frozen: the {e['kind']} {e['name']}." for e in opened.ledger.standing.frozen.values()))


def show(state: StateDir = None, format: option.Format = "terminal") -> None:
    """Print every entry, oldest first."""
    from auditor.guard import State, StateError

    opened, problem = State(state), None
    try:
        opened.entries()
    except StateError as error:
        problem = error
    # Up to a break, the entries are still worth reading.
    entries = opened.ledger.entries
    if format == "json":
        say_json(complete=not problem, head=opened.ledger.head, entries=entries)
    else:
        say(*(line for entry in entries for line in _lines(entry)), f"Head: {opened.ledger.head}")
    if problem:
        raise problem


def verify(
    state: StateDir = None,
    head: Annotated[
        str | None, typer.Option(metavar="HASH", help="An earlier head, which must still be there.")
    ] = None,
    format: option.Format = "terminal",
) -> None:
    """Check the chain, and print its head. Exits 1 if it is broken."""
    from auditor.guard import State
    from auditor.reports.wording import counted

    result = State(state).verify(head)
    if format == "json":
        say_json(intact=not result.problem, **result._asdict(), cannot_prove=" ".join(CANNOT_PROVE))
    elif result.problem:
        say(f"BROKEN  {result.problem[0].upper()}{result.problem[1:]}")
    else:
        count = counted(result.entries, "entry", "entries")
        held = ", and it holds the head that you gave" if head else ""
        say(f"INTACT  The chain has {count}{held}.", f"Head: {result.head}", *CANNOT_PROVE)
    raise typer.Exit(1 if result.problem else 0)


def _lines(entry: Mapping[str, Any]) -> list[str]:
    target = (
        entry.get("record") or ", ".join(entry.get("pages", ())) or f"{entry.get('kind', '')} {entry.get('name', '')}"
    )
    details = ("store", "source", "session", "scope", "supersedes", "until")
    lines = [
        f"{entry['seq']}  {entry['time']}  {entry['action']} {target}".rstrip() + f"  by {entry['actor']}",
        "   " + "; ".join(f"{name} {entry[name]}" for name in details if name in entry),
        f"   {entry['reason']}",
    ]
    return [line for line in lines if line.strip()]
