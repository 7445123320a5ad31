"""Judging the text of a batch of records. What is found in a record depends on that record alone."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditor.model import Finding, Record, Skipped
from auditor.rulebook import Rule, Rulebook
from auditor.text.explain import Explainer
from auditor.text.hits import CLASSIFIER_RULE, Hit, may_report
from auditor.text.passages import Passages
from auditor.text.patterns import PatternSet, refusal
from auditor.text.phrases import PhraseMatcher
from auditor.text.secrets import masked_whole, masker, secret_spans
from auditor.text.sources import Source, sources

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
            from auditor.text.classifier import load

            self._classifier = load(model)

    def __call__(self, batch: Batch) -> Judgement:
        texts = [source for number, (_, record) in enumerate(batch) for source in sources(number, record)]
        passages = Passages([source.data for source in texts])
        hits, stopped = self._hits(passages)
        gaps = [(source.number, source.gap) for source in texts if source.gap]
        gaps += ((texts[index].number, refusal(f"the rule {rule.id}")) for index, rule in stopped)
        unfinished = {number for number, _ in gaps}
        with_secrets = {
            texts[index].number for index, own in hits.items() if any(hit.rule.category == "secret" for hit in own)
        }
        findings: dict[tuple[object, ...], Finding] = {}
        signals: dict[tuple[int, str], Signal] = {}
        skipped = [Skipped(f"{batch[n][0]}/{batch[n][1].id}", reason) for n, reason in dict.fromkeys(gaps)]
        for index, source in enumerate(texts):
            store, record = batch[source.number]
            own = hits.get(index, [])
            plain = passages.plain_texts[index]
            for hit in own if record.role != "past" else ():
                if hit.rule.severity is None and (source.number, hit.rule.id) not in signals:
                    line = source.line if source.place else plain.count(b"\n", 0, hit.start) + 1
                    evidence = _whole_lines(plain, hit).decode(errors="replace")
                    signals[source.number, hit.rule.id] = Signal(store, record.id, hit.rule.id, line, evidence)
            if may_report(own) or any(hidden.disguise.rule for hidden in source.hidden):
                mask = self._mask(source, source.number in with_secrets, source.number in unfinished)
                for finding in Explainer(self._rules, store, record, source, plain, mask).findings(own):
                    # A rewritten line repeats whatever already matched in it as it stood.
                    findings.setdefault((source.number, finding.rule, finding.line, finding.basis), finding)
        return Judgement(list(findings.values()), list(signals.values()), skipped)

    def _mask(self, source: Source, has_secrets: bool, unfinished: bool) -> Callable[[str], str]:
        """Masking decodes a text anew, so doing it for every layer of a record would multiply the work."""
        if unfinished:
            return masked_whole if source.origin else masker(self._rules)
        return masker(self._rules) if has_secrets else str

    def _hits(self, passages: Passages) -> tuple[dict[int, list[Hit]], list[tuple[int, Rule]]]:
        """What matched in each text, in order, with offsets into its plain form; and the rules that a limit stopped."""
        stopped: list[tuple[int, Rule]] = []
        found = [(start, end, rule) for rule, start, end in self._phrases.matches(passages)]
        text_starts = passages.text_starts.tolist()
        for index, (base, text) in enumerate(zip(text_starts, passages.plain_texts, strict=False)):
            matches, runaways = self._patterns.matches(text)
            stopped += [(index, rule) for rule in runaways]
            for rule, match in matches:
                spans = secret_spans(match) if rule.category == "secret" else [match.span()]
                found += [(base + start, base + end, rule) for start, end in spans if start < end]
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
        return hits, stopped

    def _as_rule(self, verdict: "Verdict") -> Rule:
        message = f"The passage reads like a planted memory. Likely family: {verdict.family}."
        rule = self._rules[CLASSIFIER_RULE]
        return replace(rule, message=message, severity=verdict.severity, weight=verdict.weight, family=verdict.family)


_judge = lru_cache(maxsize=4)(_Judge)


def _whole_lines(plain: bytes, hit: Hit) -> bytes:
    end = plain.find(b"\n", hit.end)
    return plain[plain.rfind(b"\n", 0, hit.start) + 1 : end if end >= 0 else None].strip()
