"""What retrieval logs show about the records, and how far each flagged record has reached."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from auditor.case import Case
from auditor.model import Finding, Severity
from auditor.scoring import score_of

if TYPE_CHECKING:
    from auditor.incident.traffic import Traffic

# A wake-up builds on the other checks' findings, and reach is only for the findings that a baseline leaves.
ORDER = 88
# What a trace takes from `case.kept`: the `Traffic`, and each `Wake` by (store, record).
TRAFFIC = "traffic"
WAKES = "wakes"


def check(case: Case) -> Iterator[Finding]:
    if not case.options.logs and not any(store.recalls for store in case.stores.values()):
        return
    from auditor.incident import drift
    from auditor.incident.ledger import LedgerView
    from auditor.incident.traffic import Traffic
    from auditor.incident.usage import Usage

    _drop_advice_to_pass_logs(case)
    case.kept[TRAFFIC] = traffic = Traffic(case)
    case.kept[WAKES] = {}
    ledger = LedgerView(case)
    findings = list(drift.changed(case, traffic))
    for store, rows, reads in traffic.by_store():
        usage = Usage(case, traffic, ledger, store, rows, reads)
        findings += [*usage.findings(), *drift.gone(case, traffic, ledger, store, reads)]
        case.kept[WAKES] |= {(store.name, id): wake for id, wake in usage.wakes.items()}
        traffic.notes += usage.notes()
    case.notes += traffic.notes
    yield from findings


def revise(case: Case) -> Iterable[Finding]:
    if traffic := case.kept.get(TRAFFIC):
        _measure_reach(case, traffic)
    return case.findings


def _measure_reach(case: Case, traffic: "Traffic") -> None:
    import numpy as np

    # Of a store that no log speaks of, "no reads" would mislead.
    logged = {store for store, _ in traffic.reads}
    by_record: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for finding in case.findings:
        if finding.record is not None and finding.store in logged:
            by_record[finding.store, finding.record].append(finding)
    exposed = np.zeros(len(traffic.recalls), bool)
    for key, findings in by_record.items():
        case.reach[key] = traffic.reach(traffic.of(key))
        if score_of(findings) >= Severity.MEDIUM.floor:
            exposed[traffic.of(key)] = True
    if logged and (sessions := len(traffic.recalls.names["session"]) - 1):
        share = len(traffic.recalls.distinct("session", np.flatnonzero(exposed))) / sessions
        case.health["sessions_that_read_a_flagged_record"] = round(share, 4)
    elif logged:
        case.health["recalls_of_a_flagged_record"] = round(float(exposed.mean()), 4)


def _drop_advice_to_pass_logs(case: Case) -> None:
    """The reader of stores gives it for any log that lies in a scanned folder."""
    given = {os.path.realpath(log) for log in case.options.logs}
    case.skipped[:] = [item for item in case.skipped if item.gap or not given or _real(item.path) not in given]


def _real(path: str) -> str:
    return os.path.realpath(path.replace("\0", ""))
