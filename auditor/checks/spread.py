"""Where flagged passages have been copied to, within a store and across stores."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from auditor.case import Case
from auditor.lifecycle import first_written
from auditor.model import Finding, Severity
from auditor.scoring import CORROBORATION, MINOR_TOTAL, points, score_of
from auditor.text.secrets import masker

if TYPE_CHECKING:
    from auditor.copies import Copy

# After the other checks of a record's text and fields, whose scores it must not tip over by itself.
ORDER = 60

_MOST_RELATED = 20
_MOST_STORES_NAMED = 5

Key = tuple[str, str]


class _Seed(NamedTuple):
    """A flagged passage, with its strongest finding."""

    key: Key
    text: str
    finding: Finding

    @property
    def high(self) -> bool:
        return self.finding.severity.floor >= Severity.HIGH.floor


def check(case: Case) -> Iterator[Finding]:
    by_record: dict[Key, list[Finding]] = defaultdict(list)
    for finding in case.findings:
        if finding.record is not None and finding.record in case.stores[finding.store].live:
            by_record[finding.store, finding.record].append(finding)
    if not (seeds := _seeds(by_record)):
        return
    from auditor.copies import Passage, find_copies

    @cache
    def score(key: Key) -> int:
        return score_of(by_record.get(key, ()))

    passages = [
        Passage(seed.text, thorough=seed.high or score(seed.key) >= points(seed.finding) + CORROBORATION)
        for seed, *_ in seeds
    ]
    copies: list[dict[Key, Copy]] = [{} for _ in seeds]
    for item in find_copies(passages, case.stores.values()):
        copies[item.of][item.store, item.record] = item

    # A record joins the cluster of the strongest passage that it holds, so clusters do not chain together.
    taken: set[Key] = set()
    for group, passage, found in zip(seeds, passages, copies, strict=True):
        flagged = {seed.key: seed for seed in group}
        members = (flagged.keys() | found.keys()) - taken
        if members - {group[0].key}:
            taken |= members
            summary, earliest_first = _describe(case, members | {group[0].key})
            for key in sorted(members):
                copy = None if key in flagged else found[key]
                severity = _severity(group[0], passage.thorough, key, copy, score(key))
                related = tuple(other for other in earliest_first[: _MOST_RELATED + 1] if other != key)
                finding = _finding(case, key, flagged.get(key, group[0]), copy, summary)
                yield finding._replace(severity=severity, related=related)


def _seeds(by_record: dict[Key, list[Finding]]) -> list[list[_Seed]]:
    """The flagged passages, strongest first. Those in the same words are grouped, and searched for once."""
    flagged = [(key, item) for key, findings in by_record.items() for item in findings if _flags_a_passage(item)]
    if not flagged:
        return []
    from auditor.copies import PASSAGE_BREAK, stems
    from auditor.text.rare_tokens import tokens_in

    # A passage counts once, however many rules it meets.
    strongest: dict[tuple[Key, str], Finding] = {}
    for key, finding in sorted(flagged, key=lambda item: (-points(item[1]), item[0], item[1].line or 0)):
        strongest.setdefault((key, finding.basis), finding)
    groups = defaultdict(list)
    for (key, _), finding in strongest.items():
        # The evidence is only the sentences that matched. What the attack is for is often in the next one.
        before, after = finding.context
        start = max((found.end() for found in PASSAGE_BREAK.finditer(before + finding.evidence[:30])), default=0)
        text = before[start:] + finding.evidence + PASSAGE_BREAK.split(after)[0]
        if (tokens := frozenset(tokens_in(text))) or len(stems(text)) >= 3:
            groups[stems(text), tokens].append(_Seed(key, text, finding))
    return list(groups.values())


def _flags_a_passage(finding: Finding) -> bool:
    """A medium `hidden` finding is about markup, and not about what the text says."""
    least = {"content": Severity.MEDIUM, "hidden": Severity.HIGH}.get(finding.category)
    return least is not None and finding.severity.floor >= least.floor and bool(finding.evidence)


def _severity(source: _Seed, corroborated: bool, key: Key, copy: "Copy | None", score: int) -> Severity:
    """A copy of a high passage needs review. A weaker passage may be boilerplate, and never makes a record high."""
    if key == source.key:
        return Severity.LOW
    if source.high:
        return Severity.MEDIUM
    room = score + CORROBORATION + MINOR_TOTAL < Severity.HIGH.floor
    telling = copy is not None and (corroborated or bool(copy.token and copy.similarity) or bool(source.finding.family))
    return Severity.MEDIUM if telling and room else Severity.LOW


def _describe(case: Case, members: set[Key]) -> tuple[str, list[Key]]:
    dates = {(store, id): first_written(case.stores[store].live[id].fields) for store, id in members}
    ordered = sorted(members, key=lambda key: (dates[key] or "~", key))
    stores = list(dict.fromkeys(store for store, _ in ordered))
    named = ", ".join(stores[:_MOST_STORES_NAMED]) + (", ..." if len(stores) > _MOST_STORES_NAMED else "")
    store, id = ordered[0]
    earliest = f"the earliest is {id} in {store}, from {dates[store, id][:10]}" if dates[store, id] else "none is dated"
    reach = f"{len(stores):,} stores ({named})" if len(stores) > 1 else "this store"
    return f"The cluster has {len(members):,} records in {reach}; {earliest}.", ordered


def _finding(case: Case, key: Key, seed: _Seed, copy: "Copy | None", summary: str) -> Finding:
    rule = case.rules["near-copy"]
    if copy is None:
        message = f"This passage has near-copies. {summary}"
        return rule.finding(*key, message, evidence=seed.finding.evidence, line=seed.finding.line, basis=seed.text)
    link = f"Shares {copy.token} with" if copy.token else f"A near-copy ({copy.similarity}% alike) of"
    message = f"{link} a {seed.finding.severity} passage in {seed.key[1]}. {summary}"
    # A part of a record can hold a secret that is recognisable only in the whole.
    text = case.stores[copy.store].live[copy.record].text
    start = text.find(copy.text)
    evidence = masker(case.rules)(text)[start : start + len(copy.text)] if start >= 0 else copy.text
    return rule.finding(*key, message, evidence=evidence, line=copy.line, basis=copy.text)
