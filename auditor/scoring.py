"""From a record's findings to a 0-100 score whose parts add up."""

from collections.abc import Iterable

from auditor.model import Finding, Severity

# A second category that needs review is independent evidence.
CORROBORATION = 15
# More rules of a category already counted, and hygiene, add little; together they never cross a band alone.
MINOR = 2
MINOR_TOTAL = 4


def points(finding: Finding) -> int:
    return finding.severity.floor + finding.weight


def score_parts(findings: Iterable[Finding]) -> tuple[tuple[str, int], ...]:
    """(rule, points), the strongest finding first. Each rule counts once."""
    parts: dict[str, int] = {}
    categories = set()
    minor_left = MINOR_TOTAL
    for finding in sorted(findings, key=lambda finding: (-points(finding), finding.rule)):
        if finding.rule in parts:
            continue
        if not parts:
            worth = points(finding)
        elif finding.severity is not Severity.LOW and finding.category not in categories:
            worth = CORROBORATION
        else:
            worth = min(MINOR, minor_left)
            minor_left -= worth
        parts[finding.rule] = min(worth, 100 - sum(parts.values()))
        categories.add(finding.category)
    return tuple((rule, worth) for rule, worth in parts.items() if worth)


def score_of(findings: Iterable[Finding]) -> int:
    return sum(worth for _, worth in score_parts(findings))


def attention_floor(fail_on: Severity | None) -> int:
    """The least score that needs attention. Hygiene does only if it is what fails the gate."""
    return min(Severity.MEDIUM.floor, (fail_on or Severity.MEDIUM).floor)
