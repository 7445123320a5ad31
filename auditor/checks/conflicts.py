"""Active records that disagree, and old conclusions beside newer evidence."""

from collections import defaultdict
from collections.abc import Iterator

from auditor import casedb, lifecycle, trust
from auditor.case import Case
from auditor.conflicts import MOST_ON_A_SUBJECT, Conflict, find_conflicts, in_a_series, statements_of, subject_of
from auditor.model import Finding, Record, Severity, Store

ORDER = 20

_CONCLUSIONS = frozenset({"conclusion", "diagnosis", "finding", "hypothesis", "result", "decision"})


def check(case: Case) -> Iterator[Finding]:
    now = case.options.as_of_time
    for store in case.stores.values():
        replaced = lifecycle.superseded_ids(store.records)
        in_force = [
            r for r in store.records.values() if not lifecycle.lapse(r.fields, now, superseded=r.id in replaced)
        ]
        conflicts = find_conflicts(in_force)
        governed = casedb.is_governed(store, case.policy)
        for conflict in conflicts:
            yield _as_finding(case, store, conflict, governed)
        outdated = _outdated(in_force) if governed else {}
        outdated |= {c.drop.id: (c.keep, Severity.MEDIUM) for c in conflicts if _has_newer_evidence(c.keep, c.drop)}
        for id, (newer, severity) in outdated.items():
            yield case.rules["outdated-conclusion"].finding(
                store.name,
                id,
                f"{newer.id} has newer evidence on the same subject, from {lifecycle.last_written(newer.fields)[:10]}.",
                severity=severity,
                evidence=store.records[id].fields.get("claim") or store.records[id].body,
                related=((store.name, newer.id),),
                basis=store.records[id].digest + newer.id,
            )


def _as_finding(case: Case, store: Store, conflict: Conflict, governed: bool) -> Finding:
    drop, keep = conflict.drop, conflict.keep
    if trust.is_verified(keep.fields):
        advice = f"Keep {keep.id}, the latest verified record"
    else:
        advice = f"Neither is verified; check {keep.id} first"
    # Without dates or a shared subject, two sentences may well be about different people or things.
    dated = all(lifecycle.last_written(record.fields) for record in (drop, keep))
    certain = governed or dated or (subject_of(drop) is not None and subject_of(drop) == subject_of(keep))
    start = drop.text.find(conflict.dropped_sentence)
    return case.rules["conflict"].finding(
        store.name,
        drop.id,
        f'Another active record disagrees. {advice}: "{conflict.kept_sentence}"',
        severity=Severity.MEDIUM if certain else Severity.LOW,
        evidence=conflict.dropped_sentence,
        line=drop.text.count("\n", 0, start) + 1 if start >= 0 else None,
        related=((store.name, keep.id),),
        basis=f"{conflict.dropped_sentence}\n{conflict.kept_sentence}",
    )


def _outdated(records: list[Record]) -> dict[str, tuple[Record, Severity]]:
    """By id, the records that share a subject with later evidence which does not repeat them."""
    subjects = defaultdict(list)
    for record in records:
        if (subject := subject_of(record)) and not in_a_series(record):
            subjects[subject].append(record)
    outdated = {}
    for group in subjects.values():
        backed = [record for record in group if "evidence" in record.fields]
        if backed and 1 < len(group) <= MOST_ON_A_SUBJECT:
            newest = max(backed, key=lambda record: (lifecycle.last_written(record.fields), record.id))
            for old in group:
                if _has_newer_evidence(newest, old) and (severity := _how_outdated(old, newest)):
                    outdated[old.id] = newest, severity
    return outdated


def _has_newer_evidence(new: Record, old: Record) -> bool:
    later = "" < lifecycle.last_written(old.fields)[:10] < lifecycle.last_written(new.fields)[:10]
    return later and "evidence" in new.fields and not trust.failed_verification(new.fields)


def _how_outdated(old: Record, new: Record) -> Severity | None:
    said, says = (
        {word for item in statements_of(record) for word in item.about | item.figures} for record in (old, new)
    )
    if said <= says:
        return None
    same_question = "claim" in old.fields or old.fields.get("kind") in _CONCLUSIONS or 3 * len(said & says) >= len(said)
    return Severity.MEDIUM if same_question else Severity.LOW
