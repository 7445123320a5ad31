"""In a git checkout, the commit behind each finding that needs attention. With no such finding, git is not run."""

from collections.abc import Iterable

from auditor.case import Case
from auditor.model import Finding
from auditor.scoring import attention_floor, points

ORDER = 90

_MOST_FINDINGS = 1000
# What an ordinary scan will wait for each git command.
_SECONDS = 10


def revise(case: Case) -> Iterable[Finding]:
    floor = attention_floor(case.options.fail_on)
    wanted = [finding for finding in case.findings if finding.record and finding.severity.floor >= floor]
    if not wanted:
        return case.findings
    from auditor.gate.blame import PATIENT_SECONDS, origins

    strongest = sorted(wanted, key=points, reverse=True)[:_MOST_FINDINGS]
    commits = origins(case, strongest, PATIENT_SECONDS if case.options.since else _SECONDS)
    return [f._replace(commit=commits[f]) if f in commits else f for f in case.findings] if commits else case.findings
