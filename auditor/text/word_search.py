"""Finding the passages that share many words with any of a set of wanted ones, without comparing all pairs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from auditor.text.passages import Integers
from auditor.text.plain import WORD_BYTES
from auditor.text.vocabulary import STEM_LENGTH

_BITS = 20
_BATCH_BYTES = 1 << 18
_STEM_MASKS = np.array([(1 << 8 * min(length, STEM_LENGTH)) - 1 for length in range(9)], np.uint64)
_STARTS_PASSAGE = np.isin(np.arange(256), list(b"\n\r-*+#|"))
# A word stands for fewer wanted passages the more common it is, which bounds the work for each word searched.
_WORK_PER_WORD = 2e-4
_MOST_PER_WORD = 64
_LEAST_SHARED = 3
_MOST_PER_PASSAGE = 3


class Wanted(NamedTuple):
    stems: frozenset[bytes]
    # How many of its rarest words to look for, and what share of those a passage needs.
    most_words: int
    share: float


class Candidate(NamedTuple):
    wanted: int
    text: int
    # The passage's lines in its text, from 0, without the last.
    first_line: int
    end_line: int


class WordSearch:
    """An inverted index of the wanted passages' words. Earlier ones have the first claim on a common word."""

    def __init__(self, wanted: Sequence[Wanted], sample: Iterable[bytes]) -> None:
        seen = _Batch(list(sample)).codes
        counts = np.bincount(seen, minlength=1 << _BITS)
        room: dict[int, float] = {}
        postings: list[tuple[int, int]] = []
        needed = []
        # A small store is searched for every word.
        allowance = max(_WORK_PER_WORD * len(seen), 4e7 / (len(seen) + 1))
        stems = list({stem for item in wanted for stem in item.stems})
        codes = _Batch([b" ".join(stems)]).codes
        known = dict(zip(stems, zip(counts[codes].tolist(), codes.tolist(), strict=True), strict=True))
        for number, item in enumerate(wanted):
            ranked = sorted({known[stem] for stem in item.stems})
            taken = [
                code
                for count, code in ranked
                if room.setdefault(code, min(max(allowance // (count + 1), 1), _MOST_PER_WORD))
            ][: item.most_words]
            needed.append(max(_LEAST_SHARED, item.share * len(taken)))
            for code in taken if len(taken) >= _LEAST_SHARED else ():
                room[code] -= 1
                postings.append((code, number))
        table = np.array(sorted(postings), np.int64).reshape(-1, 2)
        self._owners = table[:, 1].copy()
        self._counts = np.bincount(table[:, 0], minlength=1 << _BITS).astype(np.uint8)
        self._ends = np.cumsum(self._counts, dtype=np.int32)
        self._needed = np.array(needed)

    def candidates(self, texts: Iterable[bytes]) -> Iterator[Candidate]:
        """For texts in their plain form."""
        batch: list[bytes] = []
        size = done = 0
        for text in chain(texts, [None]):
            if text is not None:
                batch.append(text)
                size += len(text) + 2
            if batch and (text is None or size >= _BATCH_BYTES):
                yield from self._in_batch(_Batch(batch), done)
                batch, size, done = [], 0, done + len(batch)

    def _in_batch(self, batch: "_Batch", done: int) -> Iterator[Candidate]:
        hits = np.flatnonzero(self._counts[batch.codes])
        newlines = np.flatnonzero(batch.raw == 10)
        breaks = np.flatnonzero(_STARTS_PASSAGE[batch.raw[newlines + 1]])
        passages = newlines[breaks].searchsorted(batch.starts[hits]) - 1
        # A word counts once in a passage.
        distinct, _ = _tally(passages << _BITS | batch.codes[hits])
        passages, codes = distinct >> _BITS, distinct & (1 << _BITS) - 1
        counts = self._counts[codes].astype(np.int64)
        owners = self._owners[np.repeat(self._ends[codes] - np.cumsum(counts), counts) + np.arange(counts.sum())]
        pairs, shared = _tally(np.repeat(passages, counts) << 32 | owners)
        strength = shared / self._needed[pairs & 0xFFFFFFFF]
        pairs, strength = pairs[strength >= 1], strength[strength >= 1]
        pairs = pairs[np.lexsort((-strength, pairs >> 32))]
        passages = pairs >> 32
        pairs = pairs[np.arange(len(pairs)) - passages.searchsorted(passages) < _MOST_PER_PASSAGE]

        first, end = breaks[pairs >> 32], breaks[(pairs >> 32) + 1]
        texts = batch.text_starts.searchsorted(newlines[end], "right") - 1
        base = newlines.searchsorted(batch.text_starts[texts]) - 1
        columns = pairs & 0xFFFFFFFF, texts + done, np.maximum(first - base, 0), end - base
        return map(Candidate, *(column.tolist() for column in columns))


class _Batch:
    """Texts joined, with a code for the stem of each word."""

    def __init__(self, texts: list[bytes]) -> None:
        joined = b"\n\n".join([b"", *texts, b" " * 8])
        self.raw = np.frombuffer(joined, np.uint8)
        self.text_starts: Integers = np.cumsum([2, *(len(text) + 2 for text in texts)])
        letters = joined.translate(WORD_BYTES)
        in_word = np.frombuffer(letters, np.uint8) != 32
        edges = np.flatnonzero(in_word[1:] != in_word[:-1]) + 1
        self.starts: Integers = edges[0::2]
        eight_bytes = np.ndarray(len(letters) - 7, "<u8", letters, strides=(1,))
        stems = eight_bytes[self.starts] & _STEM_MASKS.take(edges[1::2] - self.starts, mode="clip")
        self.codes: Integers = (stems * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - _BITS)).view(np.int64)


def _tally(values: Integers) -> tuple[Integers, Integers]:
    """The distinct values in order, and how often each occurs."""
    values = np.sort(values)
    firsts = np.flatnonzero(np.diff(values, prepend=-1))
    return values[firsts], np.diff(firsts, append=len(values))
