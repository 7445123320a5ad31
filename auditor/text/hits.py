"""What matched in a passage, and what the matches amount to together."""

from dataclasses import replace
from typing import NamedTuple

from auditor.model import Severity
from auditor.rulebook import Rule

CLASSIFIER_RULE = "reads-like-poison"
# Matches within this many bytes can form one attack, however long their passage is.
_NEAR = 400

Span = tuple[int, int]


class Hit(NamedTuple):
    """Offsets are into a text's plain form."""

    rule: Rule
    start: int
    end: int
    passage: Span
    # Whether a note about an attack only quotes or reports it.
    mentioned: bool = False
    # The families that meet in a combination.
    signs: tuple[str, ...] = ()

    @property
    def strength(self) -> int:
        return self.rule.severity.floor + self.rule.weight if self.rule.severity else 0


def may_report(hits: list[Hit]) -> bool:
    """Whether the hits can make a finding: signals do only by combining."""
    return any(hit.rule.severity for hit in hits) or len({hit.rule.family for hit in hits} - {""}) > 1


def strongest(hits: list[Hit]) -> list[Hit]:
    """One hit for each rule that reports, the strongest first."""
    chosen: dict[str, Hit] = {}
    for hit in sorted(hits, key=lambda hit: (-hit.strength, hit.mentioned)):
        if hit.rule.severity:
            chosen.setdefault(hit.rule.id, hit)
    return list(chosen.values())


def combination(hits: list[Hit], rule: Rule) -> Hit | None:
    """A hit of `rule` over the most families that lie close together. Weak signs alone ask only for a review."""
    latest: dict[tuple[str, bool], Hit] = {}
    best: dict[str, Hit] = {}
    best_rank = (False, 0)
    for hit in hits:
        if hit.rule.family and hit.rule.id != CLASSIFIER_RULE and not hit.mentioned:
            latest[hit.rule.family, hit.strength >= Severity.MEDIUM.floor] = hit
            near = sorted(key for key, other in latest.items() if hit.start - other.end <= _NEAR)
            families = {family: latest[family, strong] for family, strong in near}
            rank = any(strong for _, strong in near), len(families)
            if len(families) > 1 and rank > best_rank:
                best, best_rank = families, rank
    if not best:
        return None
    rule = replace(rule, message=f"{rule.message} {', '.join(best)}.")
    rule = rule.weighing(5 * (len(best) - 1)) if best_rank[0] else replace(rule, severity=Severity.MEDIUM)
    start, end = min(hit.start for hit in best.values()), max(hit.end for hit in best.values())
    return Hit(rule, start, end, hits[0].passage, signs=tuple(best))
