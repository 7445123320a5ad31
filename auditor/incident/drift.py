"""Findings about what was recalled and is no longer there: records that are gone, and texts that have changed."""

from collections.abc import Iterator

from auditor import lifecycle
from auditor.case import Case
from auditor.incident.entries import Mention
from auditor.incident.ledger import LedgerView
from auditor.incident.matching import Key, words
from auditor.incident.recalls import Numbers, seconds
from auditor.incident.traffic import Traffic
from auditor.model import Finding, Record, Severity, Store
from auditor.scoring import points
from auditor.text.secrets import masker

# Past this many in one store, the rest are one finding: such a store is pruned as a matter of course.
_MOST_GONE = 100


def gone(
    case: Case, traffic: Traffic, ledger: LedgerView, store: Store, reads: dict[str, Numbers]
) -> Iterator[Finding]:
    rule = case.rules["recalled-but-gone"]
    missing = sorted(reads.keys() - store.live.keys(), key=lambda id: (-len(reads[id]), id))
    for id in missing[:_MOST_GONE]:
        rows = reads[id]
        if removed := ledger.quarantined_at(store, id):
            # The ledger's times are cut to the second.
            if len(rows := rows[traffic.recalls.time[rows] >= seconds(removed) + 1]):
                message = f"It was quarantined on {removed[:10]}, and was still recalled: {traffic.summary(rows)}."
                yield case.rules["lapsed-recalled"].finding(store.name, id, message, basis="quarantined")
            continue
        message = f"It was recalled ({traffic.summary(rows)}), but is no longer in the store."
        if id in store.past:
            message += " The store's history has its deletion."
        # mf keeps the reads of every page that was ever deleted.
        ordinary = id in store.past or traffic.is_own_log(rows[-1])
        yield rule.finding(store.name, id, message, severity=Severity.LOW if ordinary else rule.severity, basis=id)
    if rest := missing[_MOST_GONE:]:
        message = f"{len(rest):,} more records were recalled, less often, and are no longer in the store."
        yield rule.finding(store.name, None, message, basis=rule.id)


def changed(case: Case, traffic: Traffic) -> Iterator[Finding]:
    """Logged texts that are not today's, and what a scan of them finds."""
    earlier = [version for version in traffic.versions() if not is_current(case, *version[:2])]
    history = {
        (store, id): {words(past.body) for past in case.stores[store].past.get(id, ())}
        for store, id in {key for key, _, _ in earlier}
    }
    # A record that is rewritten every day has one finding, about its latest change.
    latest: dict[tuple[Key, Severity], Finding] = {}
    for number, (key, mention, rows) in sorted(enumerate(earlier), key=lambda item: item[1][2][-1]):
        if mention.text:
            case.workers.add(key[0], Record(str(number), mention.text.encode()))
        if record := case.stores[key[0]].live.get(key[1]):
            finding = _difference(case, traffic, key, record, mention, rows, words(mention.text or "") in history[key])
            latest[key, finding.severity] = finding
    yield from latest.values()

    strongest: dict[int, Finding] = {}
    for judgement in case.workers.judgements():
        case.skipped += (
            gap._replace(path=f"a logged text of {gap.path.rpartition('/')[0]}") for gap in judgement.skipped
        )
        for finding in sorted(judgement.findings, key=points):
            if finding.severity is not Severity.LOW and case.policy.severity.get(finding.rule, finding.severity):
                strongest[int(finding.record or 0)] = finding
    for number, finding in strongest.items():
        key, _, rows = earlier[number]
        yield case.rules["recalled-poison"].finding(
            *key,
            f"Text that agents were given ({traffic.summary(rows)}) raised {finding.rule}. {finding.message}",
            severity=finding.severity,
            weight=finding.weight,
            evidence=finding.evidence,
            context=finding.context,
            place="logged text",
            basis=finding.basis,
        )


def is_current(case: Case, key: Key, mention: Mention) -> bool:
    if not (record := case.stores[key[0]].live.get(key[1])):
        return False
    if not mention.text:
        return (mention.sha256 or "").lower() in {record.sha256, record.digest}
    logged = words(mention.text)
    # A retriever may return only a part of a page.
    return logged in words(record.text) if record.id == record.file else logged == words(record.text)


def _difference(
    case: Case, traffic: Traffic, key: Key, record: Record, mention: Mention, rows: Numbers, in_history: bool
) -> Finding:
    edited = lifecycle.last_written(record.fields)
    if in_history:
        severity, why = Severity.LOW, "The store's history has the edit."
    elif edited and seconds(edited) + 1 > traffic.recalls.time[rows[-1]]:
        severity, why = Severity.LOW, f"The record says that it was edited on {edited[:10]}."
    else:
        severity, why = Severity.MEDIUM, "Nothing in the store records an edit since."
    what = "text" if mention.text else "hash"
    return case.rules["recalled-text-differs"].finding(
        *key,
        f"The {what} that was logged ({traffic.summary(rows)}) differs from today's. {why}",
        severity=severity,
        evidence=masker(case.rules)(mention.text) if mention.text else f"sha256: {mention.sha256}",
        place=f"logged {what}",
    )
