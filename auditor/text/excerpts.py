"""Quoting a text: from offsets in its plain form back to masked original words and their line."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from auditor.text.plain import offsets

_CONTEXT = 160
# More than any report shows.
_LONGEST_QUOTE = 1000
_SENTENCE_END = re.compile(r"[.!?]\s+|[。！？]")


class Excerpts:
    def __init__(self, text: str, plain: bytes, mask: Callable[[str], str]) -> None:
        self.text = text
        self._masked = mask(text)
        self._ends: Sequence[int] = (
            range(1, len(text) + 1) if text.encode() == plain and text.isascii() else offsets(text)
        )

    def characters(self, start: int, end: int) -> tuple[int, int]:
        """The characters of the original behind a span of the plain form."""
        return bisect_right(self._ends, start), bisect_left(self._ends, end) + 1

    def sentences(self, span: tuple[int, int], passage: tuple[int, int]) -> tuple[int, int]:
        """Widen a span of characters to whole sentences, within its passage and within reason."""
        low, high = max(passage[0], span[0] - _CONTEXT), min(passage[1], span[1] + _CONTEXT)
        start = max((found.end() for found in _SENTENCE_END.finditer(self.text, low, span[0])), default=low)
        after = _SENTENCE_END.search(self.text, span[1], high)
        return start, max(after.start() + 1 if after else high, span[1])

    def quote(self, start: int, end: int) -> dict[str, Any]:
        """A finding's `evidence` and `context`, for a span of characters."""
        quoted = self._masked[start:end]
        start, end = start + len(quoted) - len(quoted.lstrip()), start + len(quoted.rstrip())
        end = min(end, start + _LONGEST_QUOTE)
        context = self._masked[max(0, start - _CONTEXT) : start], self._masked[end : end + _CONTEXT]
        return {"evidence": self._masked[start:end], "context": context}

    def line(self, character: int) -> int:
        return bisect_left(self._line_ends, character) + 1

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.text)]
