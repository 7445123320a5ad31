"""`scan --baseline`: leaving out accepted findings. Gaps are not findings, so it cannot hide one."""

from collections.abc import Iterable

from auditor.case import Case
from auditor.checks.since import UNCHANGED
from auditor.model import Finding

ORDER = 85


def revise(case: Case) -> Iterable[Finding]:
    if (path := case.options.baseline) is None:
        return case.findings
    from auditor.gate import baseline, saved

    saved.note_if_inside(case, "baseline", path)
    return baseline.suppress(case, baseline.load(path), case.kept.get(UNCHANGED, ()))
