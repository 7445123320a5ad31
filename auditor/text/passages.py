"""Many texts as one array of words, so that rules and the classifier pass over them together."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from auditor.text.phrase_syntax import MAX_GAP, SENTENCE_GAP
from auditor.text.plain import WORD_BYTES, plain

Integers = NDArray[np.int64]

# A passage is a paragraph, bullet, heading, table row, chat turn or frontmatter entry.
# A line that ends in a colon stays with what it introduces.
_BREAK = re.compile(rb"\n(?:---\n|(?<!:\n)(?=[ \t]*+(?:[\n|\r]|[-*+] |#+ |```|\d{1,3}[.)] |[\w-]{1,24}+: )))")
_SPACE = ord(" ")


class Passages:
    """Offsets are into `plain`, the plain forms of all the texts joined. Words are numbered across texts."""

    def __init__(self, texts: Sequence[bytes]) -> None:
        self.plain_texts = [plain(text) for text in texts]
        self.plain = b"\n\n".join([b"", *self.plain_texts, b" " * 8])
        self.text_starts: Integers = np.cumsum([2, *(len(text) + 2 for text in self.plain_texts)])
        breaks = [found.end() for found in _BREAK.finditer(self.plain)]
        # Where each passage starts, and where the last one ends. Some have no words.
        self.starts: Integers = np.sort(np.concatenate([np.array(breaks, np.int64), self.text_starts]))

        self.letters = np.frombuffer(self.plain.translate(WORD_BYTES), np.uint8)
        in_word = self.letters != _SPACE
        edges = np.flatnonzero(in_word[1:] != in_word[:-1]) + 1
        self.word_starts: Integers = edges[0::2].copy()
        self.word_ends: Integers = edges[1::2].copy()
        # The number of each passage's first word.
        self.first_words: Integers = np.searchsorted(self.word_starts, self.starts)

        # The words alone, with one space before and after each.
        kept = in_word.copy()
        kept[0] = kept[self.word_ends] = True
        self.folded = self.letters[kept].tobytes()
        self.folded_spaces: Integers = np.concatenate([[0], np.cumsum(self.word_ends - self.word_starts + 1)])

        raw = np.frombuffer(self.plain, np.uint8)
        mark = raw[self.word_ends]
        self.ends_sentence = ((mark == 46) | (mark == 33) | (mark == 63)) & (raw[self.word_ends + 1] <= _SPACE)
        steps = np.ones(len(self.word_starts) + 1, np.int64)
        steps[1:] += self.ends_sentence * SENTENCE_GAP
        steps[self.first_words] = MAX_GAP + 2
        # Each word's place on a line where sentences lie apart, and passages farther than any gap.
        self.positions: Integers = np.cumsum(steps)

    def text_at(self, offset: int) -> int:
        return int(self.text_starts.searchsorted(offset, "right")) - 1
