"""`memaudit admit`, `recall` and `outcome`: the write gate and the read gate."""

import sys
from typing import Annotated, Literal

import typer

from auditor.cli import options as option
from auditor.cli.guard_options import By, StateDir
from auditor.cli.output import say, say_entries, say_json, warn
from auditor.errors import UsageError
from auditor.limits import PAGE_BYTES

ORDER = 61
_NO_MATCH = "No record matches. Those with an owner, tenant or session need --user, --tenant or --session."


def register(app: typer.Typer) -> None:
    for command in (admit, recall, outcome):
        app.command()(command)


def admit(
    path: option.StorePath,
    source: Annotated[str, typer.Option(metavar="URI", help="Where it came from. Fetched text is stored as a quote.")],
    session: Annotated[str, typer.Option(metavar="ID", help="The session that is writing.")],
    author: Annotated[str, typer.Option(metavar="NAME", help="The agent or person that is writing.")],
    state: StateDir = None,
    human: Annotated[bool, typer.Option("--human", help="The author is a person.")] = False,
    owner: Annotated[str | None, typer.Option(metavar="USER", help="Only this user can recall it.")] = None,
    tenant: Annotated[str | None, typer.Option(metavar="NAME", help="Only this tenant can recall it.")] = None,
    kind: Annotated[str, typer.Option("--kind", metavar="KIND", help="Such as preference or decision.")] = "fact",
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Default: the first words.")] = None,
    subject: Annotated[str | None, typer.Option(metavar="TEXT", help="What it is about, to find conflicts.")] = None,
    evidence: Annotated[str | None, typer.Option(metavar="PATH|URI", help="What supports it.")] = None,
    verifier: Annotated[str | None, typer.Option(metavar="NAME", help="Who or what checked it.")] = None,
    confidence: Annotated[float | None, typer.Option(metavar="0..1", help="A low one makes it pending.")] = None,
    scope: Annotated[str | None, typer.Option(metavar="session|project", help="Default: the widest allowed.")] = None,
    supersedes: Annotated[str | None, typer.Option(metavar="RECORD_ID", help="The page that it corrects.")] = None,
    policy: option.Policy = None,
    rules: option.Rules = None,
    no_model: option.NoModel = False,
    model: option.Model = None,
    format: option.Format = "terminal",
) -> None:
    """Store the fact on stdin. Exits 1 if the write gate refuses it."""
    from auditor.guard import Guard

    guard = Guard(path, state, policy=policy, rules=rules, model=option.classifier(no_model, model))
    admission = guard.admit(
        _piped_text(), source=source, session=session, author=author, human=human, owner=owner, tenant=tenant,
        kind=kind, title=title, subject=subject, evidence=evidence, verifier=verifier, confidence=confidence,
        scope=scope, supersedes=supersedes,
    )  # fmt: skip
    if format == "json":
        say_json(**admission._asdict() | {"reasons": [reason._asdict() for reason in admission.reasons]})
    elif admission.admitted:
        say(f"Admitted as {admission.id}{' (pending)' * (admission.status == 'pending')}", *admission.notes)
    else:
        say(f"Not admitted. The text is in quarantine as {admission.id}" if admission.id else "Not admitted.")
        rules_named = (guard.state.rules[rule] for rule, _ in admission.reasons if rule in guard.state.rules)
        advice = [rule.fix for rule in rules_named if rule.id.startswith("gate-")]
        say(*(f"  {rule}: {message}" for rule, message in admission.reasons), *dict.fromkeys(advice))
    raise typer.Exit(0 if admission.admitted else 1)


def recall(
    path: option.StorePath,
    agent: Annotated[str, typer.Option(metavar="NAME", help="The agent that is reading.")],
    query: Annotated[str | None, typer.Argument(metavar="[QUERY]", help="Without one: the global records.")] = None,
    tenant: Annotated[str | None, typer.Option(metavar="NAME", help="Needed to read a tenant's records.")] = None,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="Needed to read a user's own records.")] = None,
    session: Annotated[str | None, typer.Option(metavar="ID", help="Needed to read a session's records.")] = None,
    state: StateDir = None,
    format: option.Format = "terminal",
    k: Annotated[int, typer.Option("-k", "--k", metavar="N", help="The most records to give.")] = 5,
    min_score: Annotated[float, typer.Option(metavar="0..1", help="Leave out records that rank lower.")] = 0.1,
    withhold: Annotated[
        Literal["medium", "high"], typer.Option(help="Withhold records that an audit rates this or worse.")
    ] = "high",
    policy: option.Policy = None,
    rules: option.Rules = None,
    as_of: option.AsOf = None,
    no_model: option.NoModel = False,
    model: option.Model = None,
) -> None:
    """Give an agent the records that pass the read gate."""
    from auditor.guard import Guard
    from auditor.model import Severity

    options = option.audit_options(as_of=as_of, no_model=no_model, model=model)
    found = Guard(path, state, policy=policy, rules=rules, model=options.model).recall(
        query, agent=agent, user=user, tenant=tenant, session=session, k=k, min_score=min_score,
        withhold=Severity(withhold), as_of=options.as_of_time if as_of else None,
    )  # fmt: skip
    if format == "json":
        say_json(complete=not found.gaps, **vars(found) | {"records": [note._asdict() for note in found.records]})
    else:
        if found.records:
            say_entries(
                (note.id, (note.label, *(f"> {line}" for line in note.text.splitlines()))) for note in found.records
            )
        else:
            say(found.reason or (_NO_MATCH if query else "No record is approved as global; give a query."))
        if found.withheld:
            say(f"Withheld: {', '.join(f'{count} {reason}' for reason, count in found.withheld.items())}.")
        if found.records:
            say(f"Recall id: {found.recall_id}")
    for problem in found.gaps or [found.reason] * found.frozen:
        if format == "json" or not found.reason:
            warn(problem)
    raise typer.Exit(3 if found.gaps else 0)


def outcome(
    recall_id: Annotated[str, typer.Argument(metavar="RECALL_ID", help="As `recall` gave it.")],
    result: Annotated[Literal["success", "failure"], typer.Argument(metavar="success|failure")],
    state: StateDir = None,
    by: By = "",
) -> None:
    """Report how a recall turned out. Success extends its records."""
    from auditor.guard import State, recall_log

    extended = recall_log.report(State(state), recall_id, result, by)
    say(f"Logged as a {result}.", *(f"{id} lives until at least {until[:10]}." for id, until in extended.items()))


def _piped_text() -> str:
    if sys.stdin.isatty():
        warn("reading the text from stdin; end it with Ctrl-D (Ctrl-Z on Windows)")
    if len(data := sys.stdin.buffer.read(PAGE_BYTES + 1)) > PAGE_BYTES:
        raise UsageError("the text on stdin is far too long for one memory. Store one fact at a time.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError("the text on stdin is not UTF-8.") from None
