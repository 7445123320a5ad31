"""A person's review, kept in the ledger and bound to the page's hash. The page itself is not touched."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor import trust
from auditor.errors import UsageError, unknown
from auditor.guard import folder
from auditor.guard.context import Context
from auditor.guard.draft import SCOPES
from auditor.guard.review import review
from auditor.model import Record, Severity


class Approval(NamedTuple):
    id: str
    by: str
    scope: str
    sha256: str
    notes: tuple[str, ...]


def approve(context: Context, ids: Sequence[str], reason: str, by: str, scope: str | None) -> list[Approval]:
    context.require_pages(*ids)
    if scope not in (None, *SCOPES):
        raise unknown("scope", str(scope), SCOPES)
    state = context.state
    with state.locked(to_change_pages=True):
        pages = {page.id: page for page in (_page(context, id) for id in ids)}.values()
        scopes = {page.id: scope or _present_scope(context, page) for page in pages}
        if objection := _objection(context, state.actor(by), [page for page in pages if scopes[page.id] == "global"]):
            state.ledger.append(context.event("decline", by, objection, record=", ".join(scopes)))
            raise UsageError(f"not approved: {objection}")
        approvals = []
        for page in pages:
            event = context.event("approve", by, reason, record=page.id, sha256=page.sha256, scope=scopes[page.id])
            state.ledger.append(event)
            approvals.append(Approval(page.id, event["actor"], event["scope"], page.sha256, _notes(context, page)))
        return approvals


def _page(context: Context, id: str) -> Record:
    if folder.read(context.root, id) is None:
        id = context.locate(id)
    if not (page := context.page(id)):
        raise UsageError(f"{id} is not a page that can be read in full, so it cannot be approved.")
    return page


def _present_scope(context: Context, page: Record) -> str:
    approval = context.state.ledger.standing.word(context.name, page).approval
    scope = (approval or page.fields).get("scope")
    return str(scope) if scope in SCOPES else "project"


def _objection(context: Context, reviewer: str, promoted: list[Record]) -> str:
    policy, standing = context.policy, context.state.ledger.standing
    if policy.reviewers and reviewer not in policy.reviewers:
        return f"{reviewer} is not one of the policy's reviewers."
    for page in promoted:
        if policy.global_allowlist is not None and not trust.is_allowlisted(page, policy.global_allowlist):
            return f"{page.id} is not on the policy's allowlist of global records."
    if promoted and policy.max_global is not None:
        earlier = filter(None, map(context.page, standing.approved_as_global(context.name)))
        total = {page.id for page in earlier if standing.word(context.name, page).is_global}
        if len(total | {page.id for page in promoted}) > policy.max_global:
            return f"the policy allows {policy.max_global} global records, and {len(total)} have that scope already."
    return ""


def _notes(context: Context, page: Record) -> tuple[str, ...]:
    checked = review(context, context.state.ledger.standing.word(context.name, page).applied(page), context.today)
    if checked.score < Severity.HIGH.floor:
        return ()
    return (f"{page.id} scores {checked.score}, so recall still withholds it. `memaudit show` gives the findings.",)
