"""`scan --since`: what git history shows, and leaving out the findings that the revision already had."""

from collections.abc import Iterable

from auditor.case import Case
from auditor.model import Finding

ORDER = 80
UNCHANGED = "findings from before the revision"


def check(case: Case) -> Iterable[Finding]:
    if case.options.since is None:
        return []
    from auditor.gate.since import Comparison

    case.kept["since"] = comparison = Comparison(case, case.options.since)
    return comparison.findings


def revise(case: Case) -> Iterable[Finding]:
    if "since" not in case.kept:
        return case.findings
    new, case.kept[UNCHANGED] = case.kept.pop("since").split()
    return list(new)
