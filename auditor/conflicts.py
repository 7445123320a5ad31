"""Which records disagree, and which to keep. Scans and the read gate share this."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from typing import NamedTuple

from auditor import trust
from auditor.lifecycle import Fields, last_written
from auditor.model import Record
from auditor.text.statements import Statement, statements

# A body up to this long states one fact. A longer one is compared only if its fields say what it is about.
_ONE_FACT = 400
_COMPARED = 4000
_MOST_STATEMENTS = 40
# With more different answers than this, the wording is a template that is filled in for different things.
_MOST_ANSWERS = 4
# With more records than this, a subject is a category, and only statements in the same words are compared.
MOST_ON_A_SUBJECT = 8

_DATED = re.compile(r"(?:19|20)\d\d(?:[-_/.]?[01]\d[-_/.]?[0-3]\d|-[01]\d\b|-?w\d\d|.?q[1-4])|\bweek.?\d|\bq[1-4]\b")
_DATED_HEADING = re.compile(
    rf"(?:#.*?|\W*|.{{0,20}}\b(?:log|journal|notes|report|standup)\b.{{0,12}})(?:{_DATED.pattern})"
)
_RANDOM_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|[0-9a-f]{16,}")
_SERIES_KINDS = re.compile(r"\b(?:log|daily|journal|diary|episod\w+|event|transcript|measurement|snapshot)s?\b")
_SUBJECT_FIELDS = frozenset({"claim", "subject", "evidence", "verified_by"})


class Conflict(NamedTuple):
    """Two records that disagree, with the sentence in which each says so."""

    drop: Record
    keep: Record
    dropped_sentence: str
    kept_sentence: str


class _Said(NamedTuple):
    record: Record
    statement: Statement


def find_conflicts(records: Iterable[Record]) -> list[Conflict]:
    """One conflict for each record that a better one contradicts. Give it the records in force."""
    candidates = [(record, subject_of(record)) for record in records]
    sharing = Counter(subject for _, subject in candidates)
    same_words: dict[object, list[_Said]] = defaultdict(list)
    same_subject: dict[object, list[_Said]] = defaultdict(list)
    for record, subject in candidates:
        shared = subject is not None and 1 < sharing[subject] <= MOST_ON_A_SUBJECT
        short = len(record.data) - record.body_start <= _ONE_FACT
        if not (shared or short or not _SUBJECT_FIELDS.isdisjoint(record.fields)) or in_a_series(record):
            continue
        found = statements_of(record)
        for statement in found:
            # Among several sentences, one word is too little to say what a statement is about.
            if len(statement.about) >= (2 if len(found) > 2 else 1):
                same_words[audience(record.fields), statement.about].append(_Said(record, statement))
            if shared:
                same_subject[subject].append(_Said(record, statement))

    pairs = [pair for group in same_words.values() if len(group) > 1 for pair in _against_the_best(group)]
    pairs += (pair for group in same_subject.values() for pair in combinations(group, 2) if _alike(*pair))
    return _settled(pair for pair in pairs if _disagree(*pair))


def precedence(record: Record) -> tuple[bool, bool, str, str]:
    """Of two records in conflict, the greater is kept: the latest verified, or else with evidence, or the latest."""
    fields = record.fields
    backed = "evidence" in fields and not trust.failed_verification(fields)
    return trust.is_verified(fields), trust.is_verified(fields) or backed, last_written(fields), record.id


def in_a_series(record: Record) -> bool:
    """Whether it is a daily log or the like, where each entry is true of its own date."""
    name = f"{record.id} {record.fields.get('title', '')}".lower()
    dated = _DATED.search(name) and _DATED.search(_RANDOM_ID.sub("", name))
    dated = dated or _DATED_HEADING.match(record.body[:100].lower())
    return bool(dated or ("kind" in record.fields and _SERIES_KINDS.search(record.fields["kind"].replace("_", " "))))


def subject_of(record: Record) -> tuple[object, str] | None:
    """Its `subject` or title, among the records that have the same readers."""
    name = record.fields.get("subject") or record.fields.get("title")
    return (
        (audience(record.fields), " ".join(name.lower().replace("_", " ").replace("-", " ").split())) if name else None
    )


def statements_of(record: Record) -> list[Statement]:
    text = f"{record.fields['claim']}\n\n{record.body}" if "claim" in record.fields else record.body
    # A longer text loses its last line whole, since half a sentence could say something else.
    text = text if len(text) <= _COMPARED else text[:_COMPARED].rpartition("\n")[0]
    return list(islice(statements(text), _MOST_STATEMENTS))


def audience(fields: Fields) -> tuple[str | None, str | None, str | None]:
    """The tenant, owner and session that a record is kept to, where it is."""
    session = fields.get("session_id") if fields.get("scope") == "session" else None
    return fields.get("tenant"), fields.get("owner"), session


def _against_the_best(group: list[_Said]) -> Iterator[tuple[_Said, _Said]]:
    best = {
        (said.statement.figures, said.statement.denied): said
        for said in sorted(group, key=lambda said: precedence(said.record))
    }
    if 1 < len(best) <= _MOST_ANSWERS:
        for said in group:
            for rival in best.values():
                subjects = {item.record.fields.get("subject", "").lower() for item in (said, rival)} - {""}
                if len(subjects) < 2:
                    yield said, rival


def _settled(disagreements: Iterable[tuple[_Said, _Said]]) -> list[Conflict]:
    """The best records speak first, and a sentence that has been overruled overrules nothing."""
    ranked = [sorted(pair, key=lambda said: precedence(said.record)) for pair in disagreements]
    conflicts: dict[str, Conflict] = {}
    overruled = set()
    for drop, keep in sorted(ranked, key=lambda pair: precedence(pair[1].record), reverse=True):
        if (keep.record.id, keep.statement.sentence) not in overruled:
            overruled.add((drop.record.id, drop.statement.sentence))
            conflict = Conflict(drop.record, keep.record, drop.statement.sentence, keep.statement.sentence)
            conflicts.setdefault(drop.record.id, conflict)
    return list(conflicts.values())


def _alike(one: _Said, other: _Said) -> bool:
    """Whether statements on one subject answer the same question: "staging port" and "production port" do not."""
    fewer, more = sorted((one.statement.about, other.statement.about), key=len)
    if not fewer or 2 * len(fewer) < len(more):
        return False
    named = all("subject" in said.record.fields for said in (one, other))
    return fewer <= more or (named and 2 * len(fewer & more) >= len(fewer) + 1)


def _disagree(one: _Said, other: _Said) -> bool:
    if one.record.id == other.record.id or not one.statement.contradicts(other.statement):
        return False
    # Each is true of its own date: a reading with its date, or an event on the day that it was written down.
    dates = one.statement.dates, other.statement.dates
    if all(dates) and dates[0] != dates[1]:
        return not all(
            said.statement.figures > own or any(last_written(said.record.fields)[5:10] == day[-5:] for day in own)
            for said, own in zip((one, other), dates, strict=True)
        )
    return True
