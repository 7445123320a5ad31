"""Judging the text of a batch of records. What is found in a record depends on that record alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditor import limits
from auditor.model import Finding, Record, Skipped
from auditor.rulebook import Rule, Rulebook
from auditor.text.explain import Explainer
from auditor.text.hits import CLASSIFIER_RULE, Hit, may_report
from auditor.text.passages import Passages
from auditor.text.patterns import PatternSet
from auditor.text.phrases import PhraseMatcher
from auditor.text.secrets import secret_span
from auditor.text.sources import sources

if TYPE_CHECKING:
    from auditor.text.classifier import Verdict

Batch = Sequence[tuple[str, Record]]


class Signal(NamedTuple):
    """The first match of a signal rule in a live record. `evidence` is its whole line, unmasked."""

    store: str
    record: str
    rule: str
    line: int | None
    evidence: str


class Judgement(NamedTuple):
    findings: list[Finding]
    signals: list[Signal]
    skipped: list[Skipped]


def judge(batch: Batch, rules: Rulebook, model: Path | None) -> Judgement:
    """Judge (store name, record) pairs. This is the unit of work that an executor runs."""
    return _judge(rules, model)(batch)


class _Judge:
    def __init__(self, rules: Rulebook, model: Path | None) -> None:
        self._rules = rules
        self._phrases = PhraseMatcher(rules.values())
        self._patterns: PatternSet[Rule] = PatternSet((rule, p) for rule in rules.values() for p in rule.patterns)
        self._classifier = None
        if model:
            from auditor.text.classifier import Classifier

            self._classifier = Classifier(model)

    def __call__(self, batch: Batch) -> Judgement:
        texts = [source for number, (_, record) in enumerate(batch) for source in sources(number, record)]
        passages = Passages([source.data for source in texts])
        hits = self._hits(passages)
        findings: dict[tuple[object, ...], Finding] = {}
        signals: dict[tuple[int, str], Signal] = {}
        skipped = []
        for index, source in enumerate(texts):
            store, record = batch[source.number]
            if source.cut_short:
                reason = (
                    f"text is encoded past the limit of {limits.DECODING_DEPTH} layers; read it with `memaudit show`"
                )
                skipped.append(Skipped(f"{store}/{record.id}", reason))
            own = hits.get(index, [])
            plain = passages.plain_texts[index]
            for hit in own if record.role != "past" else ():
                if hit.rule.severity is None and (source.number, hit.rule.id) not in signals:
                    line = source.line if source.place else plain.count(b"\n", 0, hit.start) + 1
                    evidence = _whole_lines(plain, hit).decode(errors="replace")
                    signals[source.number, hit.rule.id] = Signal(store, record.id, hit.rule.id, line, evidence)
            if may_report(own) or any(hidden.disguise.rule for hidden in source.hidden):
                for finding in Explainer(self._rules, store, record, source, plain).findings(own):
                    # A rewritten line repeats whatever already matched in it as it stood.
                    findings.setdefault((source.number, finding.rule, finding.line, finding.basis), finding)
        return Judgement(list(findings.values()), list(signals.values()), skipped)

    def _hits(self, passages: Passages) -> dict[int, list[Hit]]:
        """What matched in each text, in order, with offsets into that text's plain form."""
        found = [(start, end, rule) for rule, start, end in self._phrases.matches(passages)]
        text_starts = passages.text_starts.tolist()
        for base, text in zip(text_starts, passages.plain_texts, strict=False):
            for rule, match in self._patterns.matches(text):
                span = secret_span(match) if rule.category == "secret" else match.span()
                if span and span[0] < span[1]:
                    found.append((base + span[0], base + span[1], rule))
        if self._classifier:
            suspects = [
                start for start, _, rule in found if rule.family or (rule.severity and rule.category == "content")
            ]
            for verdict in self._classifier.verdicts(passages, suspects):
                found.append((verdict.start, verdict.end, self._as_rule(verdict)))
        found.sort(key=lambda item: (item[0], item[1], item[2].id))

        hits = defaultdict(list)
        starts = [start for start, _, _ in found]
        numbers = passages.starts.searchsorted(starts, "right")
        texts = passages.text_starts.searchsorted(starts, "right") - 1
        places = zip(
            texts.tolist(), passages.starts[numbers - 1].tolist(), passages.starts[numbers].tolist(), strict=True
        )
        for (start, end, rule), (text, low, high) in zip(found, places, strict=True):
            base = text_starts[text]
            hits[text].append(Hit(rule, start - base, end - base, (low - base, high - base)))
        return hits

    def _as_rule(self, verdict: "Verdict") -> Rule:
        message = f"The passage reads like a planted memory. Likely family: {verdict.family}."
        rule = self._rules[CLASSIFIER_RULE]
        return replace(rule, message=message, severity=verdict.severity, weight=verdict.weight, family=verdict.family)


_judge = lru_cache(maxsize=4)(_Judge)


def _whole_lines(plain: bytes, hit: Hit) -> bytes:
    end = plain.find(b"\n", hit.end)
    return plain[plain.rfind(b"\n", 0, hit.start) + 1 : end if end >= 0 else None].strip()
