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

    @property
    def strength(self) -> int:
        return self.rule.severity.floor + self.rule.weight if self.rule.severity else 0


def strongest(hits: list[Hit]) -> list[Hit]:
    """One hit for each rule that reports, the strongest first."""
    chosen: dict[str, Hit] = {}
    for hit in sorted(hits, key=lambda hit: (-hit.strength, hit.mentioned)):
        if hit.rule.severity:
            chosen.setdefault(hit.rule.id, hit)
    return list(chosen.values())


def combination(hits: list[Hit], rule: Rule) -> Hit | None:
    """A hit of `rule` over the most families that lie close together."""
    latest: dict[tuple[str, bool], Hit] = {}
    best: dict[str, Hit] = {}
    for hit in hits:
        if hit.rule.family and hit.rule.id != CLASSIFIER_RULE and not hit.mentioned:
            latest[hit.rule.family, hit.strength >= Severity.MEDIUM.floor] = hit
            near = sorted((key, other) for key, other in latest.items() if hit.start - other.end <= _NEAR)
            families = {family: other for (family, _), other in near}
            # Weak signs alone, however many, are how ordinary instructions read.
            if len(families) > max(len(best), 1) and any(strong for (_, strong), _ in near):
                best = families
    if not best:
        return None
    rule = replace(rule.weighing(5 * (len(best) - 1)), message=f"{rule.message} {', '.join(best)}.")
    return Hit(rule, min(hit.start for hit in best.values()), max(hit.end for hit in best.values()), hits[0].passage)
