"""An untrusted origin raises each new content finding, even where it was accepted along with an earlier one."""

from collections.abc import Iterable

from auditor.case import Case
from auditor.checks import origin
from auditor.model import Finding

ORDER = 87


def revise(case: Case) -> Iterable[Finding]:
    if case.suppressed:
        present = {(f.store, f.record) for f in case.findings if f.rule == "untrusted-origin"}
        case.add([f for f in origin.check(case) if (f.store, f.record) not in present])
    return case.findings
