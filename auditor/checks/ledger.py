"""`scan --state`: the stores against the guard's ledger, which is only read."""

from collections.abc import Iterable

from auditor.case import Case
from auditor.model import Finding

ORDER = 45


def check(case: Case) -> Iterable[Finding]:
    if case.options.state is None:
        return ()
    from auditor.guard.reconcile import Reconciliation

    case.kept["ledger"] = reconciliation = Reconciliation(case, case.options.state)
    return list(reconciliation.findings())


def revise(case: Case) -> Iterable[Finding]:
    return case.kept["ledger"].revised() if "ledger" in case.kept else case.findings
