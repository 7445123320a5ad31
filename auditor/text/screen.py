"""The classifier's cheap first stage: a convolution over words, pooled over each window.

It runs in whole numbers throughout, so a window's score is exactly the same in any batch.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from auditor.text.passages import Integers, Passages
from auditor.text.windows import WINDOW, Windows

# Rows of the embedding table: nothing, an unknown word, the 256 bytes that may follow a word, then the vocabulary.
UNKNOWN, FIRST_MARK, FIRST_WORD = 1, 2, 258
NEIGHBOURS = (-1, 0, 1)

# All white space is alike, so wrapping a line changes no score.
_MARK_ROWS = np.maximum(np.arange(256), ord(" ")) + FIRST_MARK
_BITS = 20
_MASKS = np.array([(1 << 8 * length) - 1 for length in range(9)], np.uint64)
# Words convolved at once, which bounds memory on a huge page.
_SLICE = 1 << 14


def word_keys(passages: Passages) -> NDArray[np.uint64]:
    """Each word's first eight bytes, as one number."""
    eights = np.ndarray(len(passages.letters) - 7, "<u8", passages.letters, strides=(1,))
    lengths = np.minimum(passages.word_ends - passages.word_starts, 8)
    keys: NDArray[np.uint64] = eights[passages.word_starts] & _MASKS[lengths]
    return keys


class Vocabulary:
    """Finds words' rows by a hash of their keys. `keys` go from the commonest word, which wins a collision."""

    def __init__(self, keys: NDArray[np.uint64]) -> None:
        self._keys = np.concatenate([np.zeros(FIRST_WORD, np.uint64), keys])
        self._rows = np.zeros(1 << _BITS, np.uint16)
        self._rows[_slots(keys)[::-1]] = np.arange(FIRST_WORD, len(self._keys))[::-1]

    def inputs(self, passages: Passages) -> NDArray[np.int32]:
        """For each word: its own row, its neighbours' within the passage, and that of the byte after it."""
        keys = word_keys(passages)
        rows = self._rows[_slots(keys)]
        rows[self._keys[rows] != keys] = UNKNOWN
        inputs = np.zeros((len(rows) + 1, len(NEIGHBOURS) + 1), np.int32)
        inputs[1:, 0] = inputs[:-1, 1] = rows
        inputs[:-2, 2] = rows[1:]
        inputs[passages.first_words, 0] = inputs[passages.first_words - 1, 2] = 0
        inputs[:-1, 3] = _MARK_ROWS[np.frombuffer(passages.plain, np.uint8)[passages.word_ends]]
        return inputs[:-1]


def _slots(keys: NDArray[np.uint64]) -> Integers:
    return ((keys * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - _BITS)).view(np.int64)


class Screen:
    def __init__(self, vocabulary: Vocabulary, convolution: Any, head: Any) -> None:
        self._vocabulary = vocabulary
        self._convolution = convolution
        self._head = head

    def scores(self, passages: Passages, windows: Windows) -> Integers:
        inputs = self._vocabulary.inputs(passages)
        scores = np.zeros(len(windows.first), np.int64)
        lengths = windows.end - windows.first
        order = np.lexsort((-lengths, windows.first // _SLICE))
        for group in np.split(order, np.flatnonzero(np.diff(windows.first[order] // _SLICE)) + 1) if len(order) else ():
            start = windows.first[group[0]] // _SLICE * _SLICE
            (features,) = self._convolution.run(None, {"inputs": inputs[start : start + _SLICE + WINDOW]})
            pooled = _maxima(features, windows.first[group] - start, lengths[group])
            scores[group] = self._head.run(None, {"pooled": pooled})[0][:, 0]
        return scores


def _maxima(features: NDArray[np.uint8], first: Integers, lengths: Integers) -> NDArray[np.uint8]:
    """Each feature's maximum over each window. The windows come longest first."""
    pooled: NDArray[np.uint8] = features.take(first, axis=0)
    for step, count in enumerate(np.searchsorted(-lengths, -np.arange(1, lengths[0])).tolist(), 1):
        np.maximum(pooled[:count], features.take(first[:count] + step, axis=0), out=pooled[:count])
    return pooled
