"""Near-copies of passages: reworded, reordered, cut down, or sharing a rare account number or host."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from rapidfuzz import fuzz

from auditor.fields import field_named
from auditor.model import Record, Store
from auditor.text.plain import WORD_BYTES, plain
from auditor.text.rare_tokens import TokenSearch
from auditor.text.vocabulary import FUNCTION_WORDS, stem
from auditor.text.word_search import Wanted, WordSearch

_SAMPLE_BYTES = 2_000_000
_LEAST_SHARED = 4
# A passage longer than this is also compared a few sentences at a time.
_LONG = 200
# Enough to join "confirm" with "confirmation", and "admin" with "administrator".
_STEM_LENGTH = 5
PASSAGE_BREAK = re.compile(r"\n(?=[ \t]*(?:\n|[-*+] |#+ |\||---|\d{1,3}[.)] |[\w-]{1,24}: ))")
_ADDRESS = re.compile(rb"\w(?:[.@]\w\w|://)")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


class Passage(NamedTuple):
    """Text whose copies are wanted. Loose rewordings are searched for only if it is `thorough`."""

    text: str
    thorough: bool = True


class Copy(NamedTuple):
    # The number of the passage that it copies.
    of: int
    store: str
    record: str
    line: int
    # The copy, not masked.
    text: str
    # From 0 to 100.
    similarity: int
    # The rare account number, address or host that both hold, if any.
    token: str = ""


def near_copies(store: str, record: Record, stores: Iterable[Store]) -> list[Copy]:
    """The other records that hold a near-copy of any passage of this one, the closest first."""
    texts = [*PASSAGE_BREAK.split(record.body), *(record.fields.get(name, "") for name in ("summary", "claim"))]
    best: dict[tuple[str, str], Copy] = {}
    for copy in sorted(find_copies([*map(Passage, texts)], stores), key=lambda copy: -copy.similarity):
        best.setdefault((copy.store, copy.record), copy)
    return [copy for key, copy in best.items() if key != (store, record.id)]


def find_copies(passages: Sequence[Passage], stores: Iterable[Store]) -> list[Copy]:
    """Each live record's closest copy of each passage. Put first the passages that matter most."""
    records = [(store.name, record) for store in stores for record in store.live.values()]
    wanted = [Wanted(_content_words(item.text), item.thorough) for item in passages]
    tokens = TokenSearch(item.text for item in passages)
    step = sum(len(record.data) for _, record in records) // _SAMPLE_BYTES + 1
    search = WordSearch(wanted, (plain(record.data[:_SAMPLE_BYTES]) for _, record in records[::step]))
    found: dict[tuple[int, int], Copy] = {}

    def consider(of: int, number: int, lines: range, token: str = "", alone: bool = False) -> None:
        store, record = records[number]
        line, text = _prose(record, lines)
        text, similarity = _closest(passages[of].text, text, bool(token))
        known = found.get((of, number))
        if text and (similarity or alone) and (token or not known or similarity > known.similarity):
            written = token and re.search(re.escape(token), text, re.IGNORECASE)
            found[of, number] = Copy(of, store, record.id, line + 1, text, similarity, written[0] if written else token)

    texts = tokens.watch(plain(record.data) for _, record in records)
    for of, number, first, end in search.candidates(texts):
        consider(of, number, range(first, end))
    for number, line, of, token, rare in tokens.sightings():
        consider(of, number, range(line, line + 1), token, rare)
    _lines.cache_clear()
    return list(found.values())


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    return frozenset(_ordered_stems(text))


def _content_words(text: str) -> list[str]:
    return [*chain.from_iterable(map(_words_in, plain(text.encode(errors="replace")).split()))]


def _words_in(chunk: bytes) -> list[str]:
    """Numbers and addresses are left out: they count as rare tokens, or not at all."""
    words = [] if _ADDRESS.search(chunk) else chunk.translate(WORD_BYTES).decode().split()
    return [word for word in words if word not in FUNCTION_WORDS and len(word) > 1 and not word[0].isdigit()]


@lru_cache(maxsize=4096)
def _ordered_stems(text: str) -> tuple[str, ...]:
    return tuple(chain.from_iterable(map(_stems_in, plain(text.encode(errors="replace")).split())))


@lru_cache(maxsize=1 << 16)
def _stems_in(chunk: bytes) -> tuple[str, ...]:
    return tuple(stem(word)[:_STEM_LENGTH] for word in _words_in(chunk))


def _similarity(wanted: str, found: str, shares_token: bool) -> int:
    """From 0 to 100, and 0 unless the words in common are a good part of both and most of one."""
    one, other = stems(wanted), stems(found)
    shared = len(one & other)
    if shared < (2 if shares_token else 3):
        return 0
    score = round(fuzz.token_set_ratio(" ".join(one), " ".join(other)))
    if shares_token:
        return score
    if shared == 3:
        return score if score == 100 and 3 * shared >= max(len(one), len(other)) else 0
    if 4 * shared < len(other) or (5 * shared < len(one) and score < 90):
        return 0
    # Fewer words in common must make up more of the passage, unless three of them come in a row.
    return score if score >= max(60, 117 - 8 * shared) or (score >= 55 and _runs(wanted) & _runs(found)) else 0


def _runs(text: str) -> set[tuple[str, ...]]:
    words = _ordered_stems(text)
    return set(zip(words, words[1:], words[2:], strict=False))


def _closest(wanted: str, text: str, shares_token: bool) -> tuple[str, int]:
    """The text or, if it is long, its closest run of up to three sentences."""
    runs = [text]
    if len(text) > _LONG and len(stems(wanted) & stems(text)) >= (2 if shares_token else _LEAST_SHARED):
        cuts = [0, *(found.end() for found in _SENTENCE_END.finditer(text)), *[len(text)] * 3]
        starts = (n for n in range(len(cuts) - 3) if len(stems(wanted) & stems(text[cuts[n] : cuts[n + 1]])) > 1)
        runs += (text[cuts[n] : cuts[n + count]].rstrip() for n in starts for count in (3, 2, 1))
    return max(((run, _similarity(wanted, run, shares_token)) for run in runs), key=lambda pair: pair[1])


def _prose(record: Record, span: range) -> tuple[int, str]:
    """Those lines and where they start, without frontmatter that is not prose: a shared source is not a copy."""
    lines, body = _lines(record.data, record.body_start)
    kept = [
        number
        for number in span[: len(lines) - span.start]
        if lines[number].strip()
        and (number >= body or field_named(lines[number].partition(":")[0]) in {"title", "summary", "claim"})
    ]
    return (kept[0], "\n".join(lines[number] for number in kept)) if kept else (0, "")


@lru_cache(maxsize=2)
def _lines(data: bytes, body_start: int) -> tuple[list[str], int]:
    text = Record("", data).text
    return text.split("\n"), text.count("\n", 0, body_start)
