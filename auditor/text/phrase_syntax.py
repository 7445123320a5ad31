"""The phrase language: `$ignore|set_aside ~3 previous instruct*`. docs/rules.md describes it."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from auditor.text.plain import words

DEFAULT_GAP = 2
# A sentence's end counts as this many words, so only a wide gap crosses one.
SENTENCE_GAP = 10
MAX_GAP = 200


class Step(NamedTuple):
    # How many other words may come between the previous step and this one.
    gap: int
    # Folded words, each set off by spaces. A prefix lacks the last space.
    terms: frozenset[bytes]


class Phrase(NamedTuple):
    source: str
    steps: tuple[Step, ...]


def parse_phrase(source: str, term_lists: Mapping[str, list[str]]) -> Phrase:
    steps = []
    gap = DEFAULT_GAP
    tokens = source.split()
    if tokens and "~" in (tokens[0][0], tokens[-1][0]):
        raise ValueError(f"in '{source}', a gap must stand between two steps")
    for token in tokens:
        if token.startswith("~"):
            if not token[1:].isdecimal() or int(token[1:]) > MAX_GAP:
                raise ValueError(f"in '{source}', {token} is not a gap from ~0 to ~{MAX_GAP}")
            gap = int(token[1:])
            continue
        terms: list[str] = []
        for choice in token.split("|"):
            if choice.startswith("$") and choice[1:] not in term_lists:
                raise ValueError(f"in '{source}', there is no term list {choice}")
            terms += term_lists[choice[1:]] if choice.startswith("$") else [choice]
        if not terms:
            raise ValueError(f"in '{source}', the term list {token} is empty")
        steps.append(Step(gap, _fold_all(tuple(terms))))
        gap = DEFAULT_GAP
    if not steps:
        raise ValueError("a phrase is empty")
    return Phrase(source, tuple(steps))


@cache
def _fold_all(terms: tuple[str, ...]) -> frozenset[bytes]:
    return frozenset(map(_fold, terms))


@cache
def _fold(term: str) -> bytes:
    if "*" in term[:-1]:
        raise ValueError(f"in '{term}', * can only end a term")
    if not (folded := words(term)):
        raise ValueError(f"'{term}' has no letter or digit; use `patterns` for punctuation")
    return b" " + b" ".join(folded) + (b"" if term.endswith("*") else b" ")
