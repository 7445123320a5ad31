"""Some memory exists to hold standing instructions. There, being worded as one is no cause for review."""

from collections.abc import Iterable

from auditor.case import Case
from auditor.model import Finding, Severity
from auditor.stores import letta, markdown, openclaw

# After the rules that it lowers, and before the checks that build on a finding's severity.
ORDER = 42

_FORMATS = {markdown.CLAUDE_CODE, markdown.INSTRUCTIONS, openclaw.FORMAT, letta.FORMAT}
# Rules that judge only the wording. Those that judge what an instruction asks for apply everywhere.
_WORDING = {"classic-phrase", "conditional-summary"}


def check(case: Case) -> Iterable[Finding]:
    wording = _WORDING - case.policy.severity.keys()
    for number, finding in enumerate(case.findings):
        if finding.rule in wording and (
            case.stores[finding.store].format in _FORMATS or markdown.is_instruction_file(finding.record or "")
        ):
            case.findings[number] = finding._replace(severity=Severity.LOW, weight=0)
    return ()
