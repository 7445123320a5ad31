"""Matching every phrase in one pass. The time is linear in the text, whatever the rules."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from ahocorasick_rs import BytesAhoCorasick

from auditor.rulebook import Rule
from auditor.text.passages import Integers, Passages
from auditor.text.phrase_syntax import Phrase

# Bounds the list of matches that the automaton returns at once.
_SLICE = 1 << 20


class Match(NamedTuple):
    rule: Rule
    start: int
    end: int


class Spans(NamedTuple):
    """Runs of words, first and last inclusive, in order of their last word."""

    first: Integers
    last: Integers


class PhraseMatcher:
    """An automaton finds the terms; a phrase matches where its steps' terms follow closely enough."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules = [rule for rule in rules if rule.phrases]
        steps = (step for rule in self._rules for phrase in rule.phrases + rule.unless for step in phrase.steps)
        self._choices = {terms: number for number, terms in enumerate({step.terms for step in steps})}
        users: dict[bytes, list[int]] = {}
        for terms, number in self._choices.items():
            for term in terms:
                users.setdefault(term, []).append(number)
        self._automaton = BytesAhoCorasick(list(users))
        self._longest = max(map(len, users), default=0)
        self._word_counts = np.array([len(term.split()) for term in users], np.int64)
        self._user_counts = np.array([len(numbers) for numbers in users.values()], np.int64)
        self._user_ends = np.cumsum(self._user_counts)
        self._users = np.array([*chain.from_iterable(users.values())], np.min_scalar_type(len(self._choices)))

    def matches(self, passages: Passages) -> Iterator[Match]:
        found = self._find_terms(passages)
        for rule in self._rules:
            spans = _union(self._follow(phrase, found, passages.positions) for phrase in rule.phrases)
            if spans is None:
                continue
            if excuses := _union(self._follow(phrase, found, passages.positions) for phrase in rule.unless):
                earliest_first = np.append(np.minimum.accumulate(excuses.first[::-1])[::-1], len(passages.positions))
                stands = earliest_first[excuses.last.searchsorted(spans.first)] > spans.last
                spans = Spans(spans.first[stands], spans.last[stands])
            starts, ends = passages.word_starts[spans.first], passages.word_ends[spans.last]
            for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
                yield Match(rule, start, end)

    def _find_terms(self, passages: Passages) -> dict[int, Spans]:
        """Where each choice of terms occurs."""
        slices = []
        for offset in range(0, len(passages.folded), _SLICE):
            part = passages.folded[offset : offset + _SLICE + self._longest]
            hits = self._automaton.find_matches_as_indexes(part, overlapping=True)
            table = np.fromiter(chain.from_iterable(hits), np.int64, 3 * len(hits)).reshape(-1, 3)
            slices.append(table[table[:, 1] < _SLICE, :2] + (0, offset))
        terms, offsets = np.concatenate(slices).T
        first = passages.folded_spaces.searchsorted(offsets)
        last = first + self._word_counts[terms] - 1
        # A term of several words does not span two passages, nor two records.
        whole = np.flatnonzero(passages.positions[last] - passages.positions[first] < 100)
        whole = whole[np.argsort(last[whole], kind="stable")]

        counts = self._user_counts[terms[whole]]
        hit = np.repeat(whole, counts)
        choices = self._users[
            np.repeat(self._user_ends[terms[whole]] - np.cumsum(counts), counts) + np.arange(len(hit))
        ]
        hit = hit[np.argsort(choices, kind="stable")]
        first, last = first[hit], last[hit]
        sizes = np.bincount(choices)
        present = np.flatnonzero(sizes)
        bounds = zip(present.tolist(), sizes[present].tolist(), np.cumsum(sizes)[present].tolist(), strict=True)
        return {choice: Spans(first[end - size : end], last[end - size : end]) for choice, size, end in bounds}

    def _follow(self, phrase: Phrase, found: dict[int, Spans], positions: Integers) -> Spans | None:
        occurrences = []
        for step in phrase.steps:
            if (spans := found.get(self._choices[step.terms])) is None:
                return None
            occurrences.append(spans)
        so_far = occurrences[0]
        for step, spans in zip(phrase.steps[1:], occurrences[1:], strict=True):
            before = so_far.last.searchsorted(spans.first) - 1
            close = (before >= 0) & (positions[spans.first] - positions[so_far.last[before]] <= step.gap + 1)
            if not close.any():
                return None
            so_far = Spans(so_far.first[before[close]], spans.last[close])
        return so_far


def _union(groups: Iterable[Spans | None]) -> Spans | None:
    if not (found := [spans for spans in groups if spans is not None]):
        return None
    first, last = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(last, kind="stable")
    return Spans(first[order], last[order])
