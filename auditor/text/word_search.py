"""Finding the passages that share many words with any of a set of wanted ones, without comparing all pairs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from auditor.text.passages import Integers
from auditor.text.plain import WORD_BYTES

_BITS = 20
_BATCH_BYTES = 1 << 20
_WORDS_AT_ONCE = 1 << 14
# A word is looked up by its first four bytes, which its other forms share.
_MASKS = np.array([(1 << 8 * length) - 1 for length in range(5)], np.uint32)
_STARTS_PASSAGE = np.isin(np.arange(256), list(b"\n\r-*+#|"))
# A word stands for fewer wanted passages the more common it is, which bounds the work for each word searched.
_WORK_PER_WORD = 1e-3
_SMALL_STORE_WORK = 4e7
_MOST_PER_WORD = 128
# How many of a wanted passage's words are looked for, and how many of those a candidate needs.
_RAREST, _MOST_WORDS = 9, 40
_LEAST_SHARED, _LOOSE_SHARE, _CLOSE_SHARE = 3, 0.18, 0.55
_MOST_PER_PASSAGE = 3


class Wanted(NamedTuple):
    words: Sequence[str]
    # Whether to look for loose rewordings too, which takes more of its words.
    thorough: bool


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
        vocabulary = list({word for item in wanted for word in item.words})
        codes = _Batch([" ".join(vocabulary).encode()]).codes
        counts = np.bincount(seen, minlength=1 << _BITS)[codes]
        known = dict(zip(vocabulary, zip(counts.tolist(), codes.tolist(), strict=True), strict=True))
        allowance = max(_WORK_PER_WORD * len(seen), _SMALL_STORE_WORK / (len(seen) + 1))
        owners: dict[int, list[int]] = defaultdict(list)
        needed = []
        for number, item in enumerate(wanted):
            rarest_first = sorted({known[word] for word in item.words})
            taken = [
                code
                for rank, (count, code) in enumerate(rarest_first)
                if len(owners[code]) < _MOST_PER_WORD
                and ((item.thorough and rank < _RAREST) or len(owners[code]) * count <= allowance)
            ][: _MOST_WORDS if item.thorough else _RAREST]
            needed.append(max(_LEAST_SHARED, len(taken) * (_LOOSE_SHARE if item.thorough else _CLOSE_SHARE)))
            for code in taken if len(taken) >= _LEAST_SHARED else ():
                owners[code].append(number)
        self._owners = np.fromiter(chain.from_iterable(owners[code] for code in sorted(owners)), np.int64)
        self._counts = np.zeros(1 << _BITS, np.uint8)
        self._counts[list(owners)] = [len(numbers) for numbers in owners.values()]
        self._ends = np.cumsum(self._counts, dtype=np.int32)
        self._needed = np.array(needed)

    def candidates(self, texts: Iterable[bytes]) -> Iterator[Candidate]:
        """For texts in their plain form."""
        # NumPy releases the GIL, so one batch is searched while the caller works on the last and the next is made.
        with ThreadPoolExecutor(1) as thread:
            searches = (thread.submit(self._in_batch, *batch) for batch in _batches(texts))
            for search, _ in pairwise(chain(searches, [None])):
                yield from search.result() if search else ()

    def _in_batch(self, texts: list[bytes], done: int) -> Iterator[Candidate]:
        batch = _Batch(texts)
        hits = np.flatnonzero(self._counts[batch.codes])
        newlines = np.flatnonzero(batch.raw == 10)
        breaks = np.flatnonzero(_STARTS_PASSAGE[batch.raw[newlines + 1]])
        passages = newlines[breaks].searchsorted(batch.starts[hits]) - 1
        # A word counts once in a passage.
        distinct, _ = _tally(passages << _BITS | batch.codes[hits])
        # Each occurrence can stand for many wanted passages, so a huge page is taken a few passages at a time.
        cuts = distinct.searchsorted(distinct[_WORDS_AT_ONCE::_WORDS_AT_ONCE] >> _BITS << _BITS)
        pairs = np.concatenate([self._best_pairs(part) for part in np.split(distinct, cuts)])

        first, end = breaks[pairs >> 32], breaks[(pairs >> 32) + 1]
        owners = batch.text_starts.searchsorted(newlines[end], "right") - 1
        base = newlines.searchsorted(batch.text_starts[owners]) - 1
        columns = pairs & 0xFFFFFFFF, owners + done, np.maximum(first - base, 0), end - base
        return map(Candidate, *(column.tolist() for column in columns))

    def _best_pairs(self, occurrences: Integers) -> Integers:
        """From (passage, word) pairs to (passage, wanted) pairs, each packed into one number."""
        passages, codes = occurrences >> _BITS, occurrences & (1 << _BITS) - 1
        counts = self._counts[codes].astype(np.int64)
        owners = self._owners[np.repeat(self._ends[codes] - np.cumsum(counts), counts) + np.arange(counts.sum())]
        pairs, shared = _tally(np.repeat(passages, counts) << 32 | owners)
        strength = shared / self._needed[pairs & 0xFFFFFFFF]
        pairs, strength = pairs[strength >= 1], strength[strength >= 1]
        pairs = pairs[np.lexsort((-strength, pairs >> 32))]
        passages = pairs >> 32
        best: Integers = pairs[np.arange(len(pairs)) - passages.searchsorted(passages) < _MOST_PER_PASSAGE]
        return best


class _Batch:
    """Texts joined, with a code for each word."""

    def __init__(self, texts: list[bytes]) -> None:
        joined = b"\n\n".join([b"", *texts, b" " * 8])
        self.raw = np.frombuffer(joined, np.uint8)
        self.text_starts: Integers = np.cumsum([2, *(len(text) + 2 for text in texts)])
        letters = joined.translate(WORD_BYTES)
        in_word = np.frombuffer(letters, np.uint8) != 32
        edges = np.flatnonzero(in_word[1:] != in_word[:-1]) + 1
        self.starts: Integers = edges[0::2]
        four_bytes = np.ndarray(len(letters) - 3, "<u4", letters, strides=(1,))
        heads = four_bytes[self.starts] & _MASKS.take(edges[1::2] - self.starts, mode="clip")
        self.codes: Integers = (heads * np.uint32(0x9E3779B1) >> np.uint32(32 - _BITS)).astype(np.int64)


def _batches(texts: Iterable[bytes]) -> Iterator[tuple[list[bytes], int]]:
    """Each batch, and how many texts came before it."""
    batch: list[bytes] = []
    size = done = 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text) + 2) >= _BATCH_BYTES:
            yield batch, done
            batch, size, done = [], 0, done + len(batch)
    if batch:
        yield batch, done


def _tally(values: Integers) -> tuple[Integers, Integers]:
    """The distinct values in order, and how often each occurs."""
    values = np.sort(values)
    firsts = np.flatnonzero(np.diff(values, prepend=-1))
    return values[firsts], np.diff(firsts, append=len(values))
