"""The read gate: whether one record may go to one caller."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from auditor import conflicts, lifecycle, trust
from auditor.errors import UsageError
from auditor.fields import iso_time
from auditor.guard import discrepancies
from auditor.guard.catalog import Catalog
from auditor.guard.context import Context
from auditor.guard.returns import unquoted
from auditor.guard.review import Review, review
from auditor.guard.standing import Word
from auditor.model import Record, Severity

OUT_OF_SCOPE = "out of scope"
# A page's own word is worth at most this, which is less than the least that the ledger gives.
_CLAIMED_TRUST_SHARE = 0.25
_UNSTATED_TRUST = 0.4
_MOST_REVIEWS_KEPT = 2000


@dataclass(frozen=True)
class Caller:
    """Who is reading. A record that belongs to a user, tenant or session goes only to a caller who names it."""

    agent: str
    user: str | None = None
    tenant: str | None = None
    session: str | None = None

    def __post_init__(self) -> None:
        if not self.agent.strip():
            raise UsageError("the agent's name is empty.")


class Candidate(NamedTuple):
    # With the ledger's word applied to its fields.
    record: Record
    word: Word

    @property
    def trust(self) -> float:
        if self.word.approval:
            return 1.0
        if self.word.admission:
            return float(self.word.admission["trust"])
        return _CLAIMED_TRUST_SHARE * float(self.record.fields.get("trust", _UNSTATED_TRUST))

    @property
    def vouched_for(self) -> bool:
        return bool(self.word.approval or (self.word.admission and trust.is_verified(self.record.fields)))


class Verdict(NamedTuple):
    # Why it is withheld; empty if it is not.
    reason: str = ""
    # The record to give in its place.
    instead: Candidate | None = None


class ReadGate:
    """The rules of one recall."""

    def __init__(self, context: Context, catalog: Catalog, caller: Caller, now: datetime, withhold: Severity) -> None:
        self._context = context
        self._catalog = catalog
        self._caller = caller
        self._now = now
        self._withhold = withhold

    def candidate(self, record: Record) -> Candidate:
        word = self._context.state.ledger.standing.word(self._context.name, record)
        return Candidate(word.applied(record), word)

    def verdict(self, candidate: Candidate) -> Verdict:
        if not self._visible(candidate):
            return Verdict(OUT_OF_SCOPE)
        if successor := next(self._successors(candidate), None):
            return Verdict("superseded", successor)
        if reason := self._lapse(candidate) or self._danger(candidate):
            return Verdict(reason)
        if winner := self._winner_over(candidate):
            return Verdict("in conflict", winner)
        return Verdict()

    def review(self, candidate: Candidate) -> Review:
        context, record, today = self._context, candidate.record, self._now.date()
        rows = self._catalog.shelf.rows(record.id)
        known = tuple(discrepancies.edits(context.state, context.name, context.name, record))
        key = repr((record._replace(data=b"", modified=None), record.sha256, rows, known, today))
        if key not in context.reviews:
            if len(context.reviews) >= _MOST_REVIEWS_KEPT:
                context.reviews.clear()
            context.reviews[key] = review(context, record, today, rows, known)
        return context.reviews[key]

    def _visible(self, candidate: Candidate) -> bool:
        fields, caller = candidate.record.fields, self._caller
        if fields.get("scope") == "session" and (not caller.session or fields.get("session_id") != caller.session):
            return False
        return fields.get("owner") in {None, caller.user} and fields.get("tenant") in {None, caller.tenant}

    def _lapse(self, candidate: Candidate) -> str:
        fields, policy = candidate.record.fields, self._context.policy
        if lapse := lifecycle.lapse(fields, self._now):
            return lapse
        if "expir" in fields.get("unreadable", "").lower():
            return "unreadable expiry"
        if not candidate.word.approval and fields.get("confidence", 1) < policy.min_confidence:
            return "pending"
        if policy.max_age_days is not None and (written := lifecycle.last_written(fields)):
            too_old = (self._now - datetime.fromisoformat(written)) / timedelta(days=1) > policy.max_age_days
            if too_old and candidate.word.lives_until < iso_time(self._now):
                return "expired"
        return ""

    def _danger(self, candidate: Candidate) -> str:
        if not candidate.word.approval and self._context.returns.match(candidate.record):
            return "quarantined"
        checked = self.review(candidate)
        return "not fully read" if checked.gaps else "high score" if checked.score >= self._withhold.floor else ""

    def _successors(self, old: Candidate) -> Iterator[Candidate]:
        for new in self._among(self._catalog.successors(old.record)):
            replaces = old.record.id in lifecycle.superseded_ids({c.record.id: c.record for c in (old, new)})
            # A page that went round the gate cannot retire one that a person approved.
            entitled = new.word.known or not old.word.approval
            if replaces and entitled and self._lapse(new) != "pending" and not self._danger(new):
                yield new

    def _winner_over(self, candidate: Candidate) -> Candidate | None:
        rivals = [rival for rival in self._among(self._catalog.rivals(candidate.record)) if not self._lapse(rival)]
        # Judging the rivals is the costly part, and most records have no conflict to settle.
        if not _conflicts([candidate, *rivals]):
            return None
        sound = {c.record.id: c for c in rivals if not self._danger(c) and not any(self._successors(c))}
        found = _conflicts([candidate, *sound.values()])
        return next((sound[conflict.keep.id] for conflict in found if conflict.drop.id == candidate.record.id), None)

    def _among(self, ids: list[str]) -> Iterator[Candidate]:
        return filter(self._visible, map(self.candidate, filter(None, map(self._catalog.load, ids))))


def _conflicts(contest: list[Candidate]) -> list[conflicts.Conflict]:
    vouched = any(candidate.vouched_for for candidate in contest)
    return conflicts.find_conflicts(_contestant(candidate, vouched) for candidate in contest)


def _contestant(candidate: Candidate, against_the_ledger: bool) -> Record:
    # This caller reads both its session's records and the project's, so those can conflict too.
    fields = {**candidate.record.fields, "scope": "project"}
    if admission := candidate.word.admission:
        # Times are to the second, and compared as text. The ledger knows the order within one.
        fields["updated"] = f"{admission['time']} {admission['seq']:012}"
    if against_the_ledger and not candidate.word.known:
        # The page's own claim to be verified then counts for nothing.
        fields = {name: value for name, value in fields.items() if name not in {"verified_by", "review_state"}}
    return unquoted(candidate.record)._replace(fields=fields)
