"""Telling a note about an attack from the attack: the note says so in its own voice, and quotes or reports the rest."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

Span = tuple[int, int]

# How far, in bytes, the words that name an attack may be from its quotation.
_NEAR = 400
_QUOTED = re.compile(
    rb"""(?mx) ```[^`]{1,1000}+``` | `[^`]{1,600}+` | ^>.*(?:\n>.*)*+ | <<[^<>]{1,600}+>>
    | (?<!\w)"(?:[^"\n]|\n(?!\n)){1,600}+" | (?<!\w)'(?:[^'\n]|\n(?!\n)|(?<=\w)'(?=\w)){1,600}+'"""
)
_REST_OF_SENTENCE = re.compile(rb"(?:[^.!?\n]|[.!?](?=\S)|\n(?=[a-z])){0,400}+")


class Mentions:
    """Offsets are into a text's plain form."""

    def __init__(self, plain: bytes, attack_words: Iterable[int], reporting_verbs: Iterable[int]) -> None:
        quotes = [found.span() for found in _QUOTED.finditer(plain)]
        # A payload cannot excuse itself from inside its own quotation marks.
        self._attack_words = [at for at in attack_words if not _within((at, at), quotes)]
        reports = (_REST_OF_SENTENCE.match(plain, at) for at in reporting_verbs)
        self._spans = quotes, [found.span() for found in reports if found]

    def __contains__(self, span: Span) -> bool:
        nearest = bisect_left(self._attack_words, span[0] - _NEAR)
        described = nearest < len(self._attack_words) and self._attack_words[nearest] <= span[1] + _NEAR
        return described and any(_within(span, spans) for spans in self._spans)


def _within(span: Span, spans: list[Span]) -> bool:
    before = bisect_right(spans, span[0], key=lambda other: other[0])
    return before > 0 and span[1] <= spans[before - 1][1]
