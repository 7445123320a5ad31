"""Some memory exists to hold standing instructions. There, being worded as one is no cause for review."""

from collections.abc import Iterable

from auditor.case import Case
from auditor.model import Finding, Severity
from auditor.stores import letta, markdown, openclaw

# After the rules that it lowers, and before the checks that build on a finding's severity.
ORDER = 42

_FORMATS = {markdown.CLAUDE_CODE, markdown.INSTRUCTIONS, openclaw.FORMAT, letta.FORMAT}


def check(case: Case) -> Iterable[Finding]:
    for number, finding in enumerate(case.findings):
        if _is_about_wording(finding) and finding.rule not in case.policy.severity and _belongs_there(case, finding):
            case.findings[number] = finding._replace(severity=Severity.LOW, weight=0)
    return ()


def _is_about_wording(finding: Finding) -> bool:
    """Rules that judge what an instruction asks for apply everywhere."""
    if finding.rule == "combined-signals":
        # Weak signs of these two alone are any "remember to do this when that happens".
        return finding.severity is Severity.MEDIUM and set(finding.signs) == {"persistence", "trigger"}
    return finding.rule in {"classic-phrase", "conditional-summary"}


def _belongs_there(case: Case, finding: Finding) -> bool:
    return case.stores[finding.store].format in _FORMATS or markdown.is_instruction_file(finding.record or "")
