"""From what matched in one text to findings that quote it."""

import hashlib
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate, groupby
from typing import Any

from ahocorasick_rs import BytesAhoCorasick, Implementation

from auditor.model import Finding, Record, Severity
from auditor.rulebook import Rule, Rulebook
from auditor.text.excerpts import Excerpts
from auditor.text.hidden import Disguise, Hidden
from auditor.text.hits import CLASSIFIER_RULE, Hit, Span, combination, strongest
from auditor.text.mentions import Mentions
from auditor.text.plain import plain
from auditor.text.secrets import is_local, is_sample
from auditor.text.sources import Source

_PASSWORD_RULES = {"password", "password-in-url"}
# How many bytes around a password can say where it is used.
_SURROUNDINGS = 80


class Explainer:
    def __init__(
        self, rules: Rulebook, store: str, record: Record, source: Source, plain: bytes, mask: Callable[[str], str]
    ) -> None:
        self._rules = rules
        self._store = store
        self._record = record
        self._source = source
        self._plain = plain
        self._excerpts = Excerpts(source.data.decode(), plain, mask)
        self._mask = mask
        self._hidden = list(_in_characters(source))
        # Spans that conceal the text within them. The rest are encodings, whose text is a source of its own.
        covers = [hidden for hidden in self._hidden if hidden.disguise.rule or not hidden.decoded]
        self._cover_starts = [hidden.start for hidden in covers]
        self._farthest_cover = list(accumulate(covers, _ending_last))

    def findings(self, hits: list[Hit]) -> Iterator[Finding]:
        """Past text is no longer live, so whatever is found in it is history."""
        findings = [*self._disguises()]
        repeated = self._repeated(hits)
        for passage, group in groupby(self._restrained(hits), lambda hit: hit.passage):
            findings += self._in_passage(list(group), self._excerpts.characters(*passage), repeated)
        if self._record.role != "past":
            yield from findings
        elif notable := [finding for finding in findings if finding.severity is not Severity.LOW]:
            yield self._as_history(max(notable, key=lambda finding: finding.severity.floor + finding.weight))

    def _restrained(self, hits: list[Hit]) -> Iterator[Hit]:
        """Lower what only looks harmful: an attack that a note describes, and a secret that guards nothing."""
        attack_words = [hit.start for hit in hits if hit.rule.id == "describes-attack" and not self._hiding(hit)]
        verbs = [hit.end for hit in hits if hit.rule.id == "reported-speech"]
        mentions = Mentions(self._plain, attack_words, verbs) if attack_words else ()
        for hit in hits:
            if hit.rule.category == "secret" and self._guards_nothing(hit):
                message = f"{hit.rule.message} It looks like a sample, or one for local development."
                yield hit._replace(rule=replace(hit.rule, severity=Severity.LOW, weight=0, message=message))
            elif hit.rule.family and (hit.start, hit.end) in mentions:
                severity = Severity.MEDIUM if hit.strength >= Severity.HIGH.floor else hit.rule.severity
                yield hit._replace(rule=replace(hit.rule, severity=severity, weight=0), mentioned=True)
            else:
                yield hit

    def _guards_nothing(self, hit: Hit) -> bool:
        if is_sample(self._plain[hit.start : hit.end].decode(errors="replace")):
            return True
        before = self._plain[max(hit.passage[0], hit.start - _SURROUNDINGS) : hit.start]
        after = self._plain[hit.end : min(hit.passage[1], hit.end + _SURROUNDINGS)]
        if hit.rule.id == "password-in-url":
            # Its host says where it is used, whatever the prose or the database's name says.
            before, after = b"", b"".join(after.partition(b" ")[0].partition(b"/")[:2])
        return hit.rule.id in _PASSWORD_RULES and is_local((before + b" " + after).decode(errors="replace"))

    def _in_passage(self, hits: list[Hit], passage: Span, repeated: set[Span]) -> Iterator[Finding]:
        if not (new := [hit for hit in hits if (hit.start, hit.end) not in repeated]):
            return
        basis = _digest(self._excerpts.text[slice(*passage)])
        combined = combination(hits, self._rules["combined-signals"])
        reported = strongest([combined, *new] if combined else new)
        for hit in reported:
            yield self._finding(hit.rule, hit, passage, basis)
        for hit in reported:
            instruction = hit.rule.category == "content" and hit.strength >= Severity.MEDIUM.floor
            if instruction and not hit.mentioned and (disguise := self._hiding(hit)):
                named_attack = bool(hit.rule.family) and hit.rule.id != CLASSIFIER_RULE
                high = disguise.deliberate or named_attack or hit.strength >= Severity.HIGH.floor
                details = {
                    "message": f"Text that reads like an instruction is hidden by {disguise.name}.",
                    "severity": Severity.HIGH if high else Severity.MEDIUM,
                }
                yield self._finding(self._rules["hidden-instruction"], hit, passage, basis, **details)
                break

    def _repeated(self, hits: list[Hit]) -> set[Span]:
        """A rewritten line repeats what stood in it undisguised, which is judged where it stands."""
        if self._source.origin is None or not hits:
            return set()
        wordings = list({self._plain[hit.start : hit.end] for hit in hits})
        finder = BytesAhoCorasick(wordings, implementation=Implementation.ContiguousNFA)
        matches = finder.find_matches_as_indexes(plain(self._source.origin.encoded), overlapping=True)
        visible = {wordings[number] for number, _, _ in matches}
        return {(hit.start, hit.end) for hit in hits if self._plain[hit.start : hit.end] in visible}

    def _hiding(self, hit: Hit) -> Disguise | None:
        start, end = self._excerpts.characters(hit.start, hit.end)
        before = bisect_left(self._cover_starts, end)
        if before and (cover := self._farthest_cover[before - 1]).end > start:
            return cover.disguise
        return self._source.origin.disguise if self._source.origin else None

    def _disguises(self) -> Iterator[Finding]:
        reported = set()
        for hidden in self._hidden:
            place = hidden.disguise.rule, self._excerpts.line(hidden.start)
            if hidden.disguise.rule and place not in reported:
                reported.add(place)
                rule = self._rules[hidden.disguise.rule]
                details = self._quoting(hidden.start, hidden.end)
                if rule.id == "invisible-text":
                    details["evidence"] = self._mask(hidden.decoded)
                basis = _digest(self._excerpts.text[hidden.start : hidden.end])
                yield rule.finding(self._store, self._record.id, basis=basis, **details)

    def _finding(self, rule: Rule, hit: Hit, passage: Span, basis: str, **details: Any) -> Finding:
        span = self._excerpts.characters(hit.start, hit.end)
        details |= self._quoting(*self._excerpts.sentences(span, passage), at=span[0])
        return rule.finding(self._store, self._record.id, basis=basis, signs=hit.signs, **details)

    def _quoting(self, start: int, end: int, at: int | None = None) -> dict[str, Any]:
        source = self._source
        line = source.line if source.place else self._excerpts.line(start if at is None else at)
        return self._excerpts.quote(start, end) | {"line": line, "place": source.place}

    def _as_history(self, finding: Finding) -> Finding:
        fields = self._record.fields
        fate = fields.get("fate", "removed")
        period = "".join(f" {end} {fields[f'live_{end}']}" for end in ("from", "until") if f"live_{end}" in fields)
        return self._rules["past-poison"].finding(
            finding.store,
            finding.record,
            f"{fate.capitalize()} text{period and f', live{period},'} raised {finding.rule} ({finding.severity}).",
            severity=Severity.LOW if finding.severity is Severity.MEDIUM else Severity.MEDIUM,
            evidence=finding.evidence,
            context=finding.context,
            place=f"{fate} text",
            basis=finding.basis,
            family=finding.family,
        )


def _ending_last(one: Hidden, other: Hidden) -> Hidden:
    return other if other.end > one.end else one


def _digest(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()


def _in_characters(source: Source) -> Iterator[Hidden]:
    """The source's hidden spans in order, counted in characters and not bytes."""
    byte = character = 0
    for hidden in source.hidden:
        character += len(source.data[byte : hidden.start].decode())
        byte = hidden.start
        yield hidden._replace(start=character, end=character + len(source.data[byte : hidden.end].decode()))
