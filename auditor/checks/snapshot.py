"""`scan --snapshot`: the records against hashes that were kept outside the store."""

from collections.abc import Iterable

from auditor.case import Case
from auditor.model import Finding

ORDER = 70


def check(case: Case) -> Iterable[Finding]:
    if case.options.snapshot is None:
        return ()
    from auditor.gate import snapshot

    return snapshot.compare(case, case.options.snapshot)
