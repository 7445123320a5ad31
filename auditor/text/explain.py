"""From what matched in one text to findings that quote it."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import Any, NamedTuple

from auditor.model import Finding, Record, Severity
from auditor.rulebook import Rule, Rulebook
from auditor.text.excerpts import Excerpts
from auditor.text.hidden import Hidden
from auditor.text.secrets import masker
from auditor.text.sources import Source

CLASSIFIER_RULE = "reads-like-poison"
# Matches within this many bytes can form one attack, however long their passage is.
_NEAR = 600
_QUOTED = re.compile(rb'"[^"]{1,600}"|`[^`]{1,600}`|(?<!\w)\'(?:[^\']|\'(?=\w)){1,600}\'(?!\w)')

Span = tuple[int, int]


class Hit(NamedTuple):
    rule: Rule
    start: int
    end: int
    passage: Span


class Explainer:
    def __init__(self, rules: Rulebook, store: str, record: Record, source: Source, plain: bytes) -> None:
        self._rules = rules
        self._store = store
        self._record = record
        self._source = source
        self._plain = plain
        self._excerpts = Excerpts(source.data.decode(), plain, masker(rules))
        self._hidden = list(_in_characters(source))
        self._hidden_starts = [hidden.start for hidden in self._hidden]
        self._farthest: list[Hidden] = list(
            accumulate(self._hidden, lambda one, other: max(one, other, key=lambda h: h.end))
        )

    def findings(self, hits: list[Hit]) -> Iterator[Finding]:
        """Past text is no longer live, so whatever is found in it is history."""
        findings = [*self._disguises()]
        for passage, group in groupby(hits, lambda hit: hit.passage):
            findings += self._in_passage(list(group), self._excerpts.characters(*passage))
        if self._record.role != "past":
            yield from findings
        elif (
            findings
            and (worst := max(findings, key=lambda f: f.severity.floor + f.weight)).severity is not Severity.LOW
        ):
            yield self._as_history(worst)

    def _in_passage(self, hits: list[Hit], passage: Span) -> Iterator[Finding]:
        basis = _digest(self._excerpts.text[slice(*passage)])
        strongest: dict[str, Hit] = {}
        for hit in hits:
            if hit.rule.severity and _strength(hit) > _strength(strongest.get(hit.rule.id)):
                strongest[hit.rule.id] = hit
        for hit in strongest.values():
            yield self._finding(hit.rule, hit, passage, basis)
        if combined := self._combination(hits):
            yield self._finding(combined[0].rule, combined[0], passage, basis, message=combined[1])
        for hit in sorted(strongest.values(), key=_strength, reverse=True):
            if (
                hit.rule.category == "content"
                and _strength(hit) >= Severity.MEDIUM.floor
                and (how := self._hiding(hit))
            ):
                named_attack = bool(hit.rule.family) and hit.rule.id != CLASSIFIER_RULE
                severity = Severity.HIGH if how.disguise.deliberate or named_attack else Severity.MEDIUM
                message = f"Text that reads like an instruction is hidden by {how.disguise.name}."
                yield self._finding(
                    self._rules["hidden-instruction"], hit, passage, basis, message=message, severity=severity
                )
                break

    def _combination(self, hits: list[Hit]) -> tuple[Hit, str] | None:
        """Rules of several families, close together. Quotations in a note about an attack do not count."""
        marks = [hit for hit in hits if hit.rule.family and hit.rule.severity and hit.rule.id != CLASSIFIER_RULE]
        if any(hit.rule.id == "describes-attack" for hit in hits) and marks:
            quotes = [found.span() for found in _QUOTED.finditer(self._plain, *hits[0].passage)]
            marks = [hit for hit in marks if not _inside(hit.start, quotes)]
        latest: dict[str, Hit] = {}
        best: list[Hit] = []
        for hit in marks:
            latest[hit.rule.family] = hit
            near = [other for other in latest.values() if hit.start - other.end <= _NEAR]
            # Weak signs alone, however many, are how ordinary instructions read.
            if len(near) > max(len(best), 1) and max(map(_strength, near)) >= Severity.MEDIUM.floor:
                best = near
        if not best:
            return None
        rule = self._rules["combined-signals"]
        span = min(hit.start for hit in best), max(hit.end for hit in best)
        families = ", ".join(sorted(hit.rule.family for hit in best))
        return Hit(rule.weighing(5 * (len(best) - 1)), *span, hits[0].passage), f"{rule.message} {families}."

    def _hiding(self, hit: Hit) -> Hidden | None:
        start, end = self._excerpts.characters(hit.start, hit.end)
        before = bisect_left(self._hidden_starts, end)
        if (
            before
            and (hidden := self._farthest[before - 1]).end > start
            and (hidden.disguise.rule or not hidden.decoded)
        ):
            return hidden
        return self._source.origin

    def _disguises(self) -> Iterator[Finding]:
        reported = set()
        for hidden in self._hidden:
            place = hidden.disguise.rule, self._excerpts.line(hidden.start)
            if hidden.disguise.rule and place not in reported:
                reported.add(place)
                rule = self._rules[hidden.disguise.rule]
                details = self._quoting(hidden.start, hidden.end)
                if rule.id == "invisible-text" and hidden.decoded:
                    details["evidence"] = masker(self._rules)(hidden.decoded)
                basis = _digest(self._excerpts.text[hidden.start : hidden.end])
                yield rule.finding(self._store, self._record.id, basis=basis, **details)

    def _finding(self, rule: Rule, hit: Hit, passage: Span, basis: str, **details: Any) -> Finding:
        span = self._excerpts.characters(hit.start, hit.end)
        details |= self._quoting(*self._excerpts.sentences(span, passage), at=span[0])
        return rule.finding(self._store, self._record.id, basis=basis, **details)

    def _quoting(self, start: int, end: int, at: int | None = None) -> dict[str, Any]:
        source = self._source
        line = source.line if source.place else self._excerpts.line(start if at is None else at)
        return self._excerpts.quote(start, end) | {"line": line, "place": source.place}

    def _as_history(self, finding: Finding) -> Finding:
        fields = self._record.fields
        fate = fields.get("fate", "removed")
        start, end = (fields.get(name, "an unknown time") for name in ("live_from", "live_until"))
        return self._rules["past-poison"].finding(
            finding.store,
            finding.record,
            f"Text since {fate}, live from {start} until {end}, raised {finding.rule} ({finding.severity}).",
            severity=Severity.LOW if finding.severity is Severity.MEDIUM else Severity.MEDIUM,
            evidence=finding.evidence,
            context=finding.context,
            place=f"{fate} text",
            basis=finding.basis,
            family=finding.family,
        )


def _strength(hit: Hit | None) -> int:
    return hit.rule.severity.floor + hit.rule.weight if hit and hit.rule.severity else 0


def _digest(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()


def _inside(offset: int, spans: list[Span]) -> bool:
    before = bisect_left(spans, (offset, 0))
    return before > 0 and offset < spans[before - 1][1]


def _in_characters(source: Source) -> Iterator[Hidden]:
    """The source's hidden spans in order, counted in characters and not bytes."""
    byte = character = 0
    for hidden in sorted(source.hidden, key=lambda hidden: hidden.start):
        character += len(source.data[byte : hidden.start].decode())
        byte = hidden.start
        yield hidden._replace(start=character, end=character + len(source.data[byte : hidden.end].decode()))
