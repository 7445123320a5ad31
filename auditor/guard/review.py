"""The audit's own checks, run on one record."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from types import ModuleType

from auditor.case import Case
from auditor.guard.context import Context
from auditor.model import Finding, IndexRow, Record, Skipped, Store
from auditor.options import Options
from auditor.plugins import modules_with
from auditor.scoring import score_of
from auditor.workers import Workers


class Review:
    def __init__(self, findings: Iterable[Finding], gaps: Iterable[Skipped]) -> None:
        self.findings = tuple(findings)
        self.score = score_of(self.findings)
        # Why part of the record could not be judged.
        self.gaps = tuple(item.reason for item in gaps if item.gap)


def review(
    context: Context, record: Record, as_of: date, rows: Iterable[IndexRow] = (), known: Iterable[Finding] = ()
) -> Review:
    """What a scan finds in the record alone, with its index `rows`, on top of what is `known` from the ledger."""
    store = Store(context.name, "memoryfield", "", context.root, entries=(record,), index=tuple(rows))
    with Workers(context.rules, context.model, jobs=1, executor=None, progress=None) as workers:
        workers.add(store.name, record)
        case = Case(
            Options(as_of=as_of), context.policy, context.rules, context.model, {store.name: store}, workers, []
        )
        case.add(known)
        for module in _checks():
            case.add(module.check(case))
    case.database.close()
    return Review((finding for finding in case.findings if finding.record == record.id), case.skipped)


@cache
def _checks() -> list[ModuleType]:
    return list(modules_with("auditor.checks", "check"))
