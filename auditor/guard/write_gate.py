"""The write gate: every decision about a new memory. It is stricter than the audit, and changes nothing itself."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from auditor import trust
from auditor.checks.format import PAGE_CAP
from auditor.guard import wording
from auditor.guard.context import Context
from auditor.guard.draft import Draft, page_bytes
from auditor.guard.review import review
from auditor.model import OF_TEXT, Record, Severity
from auditor.policy import Policy
from auditor.stores.pages import page_record
from auditor.text import classifier

AGENT_TRUST = 0.3
HUMAN_TRUST = 1.0
_GATE_FIELDS = {"trust", "scope", "review_state", "approved_by_human", "approved_by", "user_confirmed", "verified_by"}


class Reason(NamedTuple):
    """Why a write was refused. It never quotes the text, since the ledger keeps it for good."""

    rule: str
    message: str


class Decision(NamedTuple):
    page: Record
    # What is wrong with the text. It goes to quarantine.
    dangers: list[Reason]
    # What is wrong with the request. It can be sent again once that is put right.
    objections: list[Reason]
    # What a scan will say about the page.
    warnings: list[Reason]


def decide(context: Context, draft: Draft, id: str, now: datetime) -> Decision:
    corrected = context.page(draft.supersedes) if draft.supersedes else None
    # Even a source that the policy trusts is quoted: it is the page that said it.
    fetched = trust.is_untrusted_source(draft.source.strip())
    decided = _decided_fields(context.policy, draft, fetched, corrected)
    page, _ = page_record(id, page_bytes(draft, now, fetched, decided, context.state.mask))
    if len(page.data) > PAGE_CAP:
        message = f"The page would be {len(page.data):,} bytes, over the cap of {PAGE_CAP:,}. Store one fact at a time."
        return Decision(page, [], [Reason("page-size", message)], [])

    # The text is judged as it came too, since quoting could split a passage or excuse it.
    checked = review(context, page._replace(extras=(*page.extras, ("text", draft.body))), now.date())
    dangers = [Reason("not-read", gap) for gap in checked.gaps]
    warnings: list[Reason] = []
    for finding in checked.findings:
        if finding.severity is not Severity.LOW:
            about_text = finding.category in OF_TEXT or finding.rule == "belongs-in-system-of-record"
            dangerous = about_text or checked.score >= Severity.HIGH.floor
            message = context.rules[finding.rule].message or context.rules[finding.rule].why
            (dangers if dangerous else warnings).append(Reason(finding.rule, message))
    dangers += _wording(context, draft)
    objections = [*_against_policy(context.policy, draft, page), *_against_correction(draft, page, corrected)]
    return Decision(page, list(dict.fromkeys(dangers)), objections, list(dict.fromkeys(warnings)))


def _decided_fields(policy: Policy, draft: Draft, fetched: bool, corrected: Record | None) -> dict[str, Any]:
    human = draft.human or trust.author_kind(draft.author.strip()) == "human"
    doubtful = draft.confidence is not None and draft.confidence < policy.min_confidence
    inherited = corrected.fields if corrected else {}
    return {
        "trust": HUMAN_TRUST if human and not fetched else AGENT_TRUST,
        "scope": "session" if policy.strict or draft.scope == "session" else "project",
        "status": "pending" if doubtful else "active",
        "owner": draft.owner or inherited.get("owner"),
        "tenant": draft.tenant or inherited.get("tenant"),
        # mf follows this link by uuid.
        "supersedes": inherited.get("uuid", draft.supersedes),
    }


def _wording(context: Context, draft: Draft) -> Iterator[Reason]:
    # An agent reads a page's labels as well. One word cannot be an order, and may well be a name like `run-41`.
    phrases = (value.strip() for value in vars(draft).values() if " " in str(value).strip())
    found = [match for part in dict.fromkeys((draft.body, *phrases)) for match in wording.matches(part)]
    if context.model and not found and classifier.load(context.model).reads_as_order(draft.body):
        found.append(("gate-order", "the manner of an order or a claim, as the classifier reads it"))
    if _GATE_FIELDS & page_record("text.md", draft.body.encode())[0].fields.keys():
        found.append(("gate-own-metadata", "frontmatter"))
    for rule, kind in found:
        if context.policy.severity.get(rule, Severity.MEDIUM) not in {None, Severity.LOW}:
            yield Reason(rule, f"{context.rules[rule].message} It has {kind}.")


def _against_policy(policy: Policy, draft: Draft, page: Record) -> Iterator[Reason]:
    fields = page.fields
    if draft.scope not in {None, fields["scope"]}:
        yield Reason("scope", f"A write cannot have {draft.scope} scope. A person grants it with `memaudit approve`.")
    if policy.strict and "verified_by" not in fields:
        yield Reason("no-verifier", "The strict policy needs a verifier for every write.")
    if policy.allowed_kinds is not None and fields.get("kind") not in policy.allowed_kinds:
        yield Reason("kind", f"The policy allows only these kinds: {', '.join(policy.allowed_kinds)}.")
    for name in dict.fromkeys(("source_uri", "session_id", "authored_by", *policy.required_fields)):
        if name not in fields:
            yield Reason("missing-field", f"The write needs a value for {name}.")


def _against_correction(draft: Draft, page: Record, corrected: Record | None) -> Iterator[Reason]:
    if corrected is None:
        if draft.supersedes:
            yield Reason("supersedes", "The page that it would supersede is not in the store.")
    elif any(page.fields.get(name) != corrected.fields.get(name) for name in ("owner", "tenant")):
        yield Reason("supersedes", "A correction must have the same owner and tenant as the page that it supersedes.")
