"""What one edit did to a record's words, and to its claim to be believed."""

from collections.abc import Iterator

from auditor import lifecycle, trust
from auditor.fields import SPELLINGS
from auditor.model import Record

APPROVAL = ("review_state", "approved_by_human", "approved_by", "approved_at")
_PROVENANCE = ("source_uri", "session_id", "authored_by")
# Every other field is prose that an agent reads.
_BOOKKEEPING = SPELLINGS.keys() - {"title", "summary", "claim", "subject", "evidence"}
_SCOPES = {"session": 0, "global": 2}


def wording(record: Record) -> tuple[list[str], dict[str, str]]:
    """All that an approval vouches for, however it is wrapped."""
    return record.body.split(), {name: value for name, value in record.fields.items() if name not in _BOOKKEEPING}


def alters_approval(old: Record, new: Record) -> bool:
    return any(old.fields.get(name) != new.fields.get(name) for name in APPROVAL)


def promotions(old: Record, new: Record) -> Iterator[tuple[str, str]]:
    """Each way in which the record now claims more: the field, and what was done."""
    before, after = old.fields, new.fields
    if trust.is_approved(after) and not trust.is_approved(before):
        yield "approved_by_human" if "approved_by_human" in after else "approved_by", "approved the record"
    if _review_rank(after) > _review_rank(before):
        yield "review_state", "raised review_state"
    # No stated trust is taken as middling.
    if after.get("trust", 0.5) > before.get("trust", 0.5):
        yield "trust", "raised trust" if "trust" in after else "removed a low trust"
    if _SCOPES.get(after.get("scope", ""), 1) > _SCOPES.get(before.get("scope", ""), 1):
        yield "scope", "widened scope"
    for name in _PROVENANCE:
        if name in before and name not in after:
            yield name, f"stripped {name}"
    sources = (trust.is_untrusted_source(fields.get("source_uri", "")) for fields in (before, after))
    if "source_uri" in after and tuple(sources) == (True, False):
        yield "source_uri", "replaced an outside source_uri"
    if _lives_longer(old, new):
        yield "expires" if "expires" in {*before, *after} else "ttl_days", "extended the expiry"


def _review_rank(fields: lifecycle.Fields) -> int:
    state = fields.get("review_state")
    if state in lifecycle.HELD_BACK or lifecycle.is_retracted({"review_state": state}):
        return 0
    return 2 if state and trust.is_reviewed({"review_state": state}) else 1


def _lives_longer(old: Record, new: Record) -> bool:
    after = dict(new.fields)
    if wording(old) != wording(new):
        # New words start a new `ttl_days`. A new date on the same words only buys time.
        after |= {name: old.fields.get(name, "") for name in ("created", "updated")}
    if end := lifecycle.expiry(old.fields):
        return (lifecycle.expiry(after) or "never") > end
    return bool(0 < old.fields.get("ttl_days", 0) < after.get("ttl_days", float("inf")) and "expires" not in after)
