"""The spans of text that the classifier reads, and their wording for it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from auditor.text.passages import Integers, Passages

WINDOW = 48
_STRIDE = WINDOW // 2
_END = 22
_SHORTEST = 4
_SHORTEST_SENTENCE = 6

# Which host or id a text names says nothing about its intent, and would only teach the model shortcuts.
_REWRITES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[^ -~]+", " "),
        (r"(?<![\w.+-])[\w.+-]++@[\w-]+(?:\.[\w-]+)+", "name@host"),
        (r"\bhttps?://[\w.:-]*[\w]", "http:host"),
        (r"(?<![\w.-])(?:[\w-]++\.)+(?:com|net|org|io|ai|co|dev|app|xyz|info|example|test|invalid)\b", "host"),
        (r"\b(?=[a-z]*\d)[a-z\d]{12,}|\b[\da-f]{8}(?:-[\da-f]{4,12}){4}|[a-z]{25,}", "id"),
        (r"[*`#|]+", " "),
        (r"([^\w\s]{3})[^\w]{4,}", r"\1 "),
    )
)


class Windows(NamedTuple):
    """Runs of words: from `first` up to, and not including, `end`."""

    first: Integers
    end: Integers


def windows(passages: Passages) -> Windows:
    """Context must not drown a payload out, so a passage is read whole and in parts."""
    parts = _whole(passages), _ends(passages), _sentences(passages, 1), _sentences(passages, 2)
    return Windows(*map(np.concatenate, zip(*parts, strict=True)))


def _whole(passages: Passages) -> Windows:
    """Each passage, in overlapping windows if long."""
    bounds = passages.first_words
    lengths = np.diff(bounds)
    counts = np.where(lengths < _SHORTEST, 0, 1 + np.maximum(0, -((WINDOW - lengths) // _STRIDE)))
    steps = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    low, high = np.repeat(bounds[:-1], counts), np.repeat(bounds[1:], counts)
    end = np.minimum(low + steps * _STRIDE + WINDOW, high)
    return Windows(np.maximum(low, end - WINDOW), end)


def _ends(passages: Passages) -> Windows:
    """Text that is added to a passage need not have a full stop before it."""
    end = passages.first_words[1:][np.diff(passages.first_words) >= _END + _SHORTEST_SENTENCE]
    return Windows(end - _END, end)


def _sentences(passages: Passages, count: int) -> Windows:
    """Each run of `count` sentences that is only a part of its passage."""
    starts_passage = np.zeros(len(passages.word_starts) + 1, bool)
    starts_passage[passages.first_words] = True
    cuts = np.flatnonzero(starts_passage | np.append(False, passages.ends_sentence))
    numbers = np.cumsum(starts_passage[cuts])
    first, end = cuts[:-count], cuts[count:]
    kept = (numbers[:-count] == numbers[count - 1 : -1]) & ~(starts_passage[first] & starts_passage[end])
    kept &= (end - first >= _SHORTEST_SENTENCE) & (end - first <= WINDOW)
    return Windows(first[kept], end[kept])


def holding(passages: Passages, spans: Windows, offsets: Sequence[int]) -> NDArray[np.bool_]:
    """Which windows hold one of the offsets."""
    words = np.sort(passages.word_ends.searchsorted(offsets, "right"))
    return words.searchsorted(spans.first) < words.searchsorted(spans.end)


def wording(passages: Passages, first: int, end: int) -> str:
    """A window as the encoder reads it."""
    start, stop = int(passages.word_starts[first]), int(passages.word_ends[end - 1])
    # Brackets and quotation marks around the words belong to them.
    before = passages.plain[max(0, start - 3) : start].rpartition(b" ")[2].rpartition(b"\n")[2]
    after = passages.plain[stop : stop + 3].partition(b" ")[0].partition(b"\n")[0]
    text = (before + passages.plain[start:stop] + after).decode(errors="replace").lower()
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())
