"""Near-copies of passages: reworded, reordered, cut down, or sharing a rare account number or host."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from auditor.fields import field_named
from auditor.model import Record, Store
from auditor.text.plain import WORD_BYTES, plain
from auditor.text.rare_tokens import TokenSearch
from auditor.text.vocabulary import FUNCTION_WORDS, STEM_LENGTH
from auditor.text.word_search import Wanted, WordSearch

_SAMPLE_BYTES = 2_000_000
_LEAST_SHARED = 4
# A passage longer than this is also compared a few sentences at a time.
_LONG = 200
_FUNCTION_WORDS = frozenset(word.encode() for word in FUNCTION_WORDS)
PASSAGE_BREAK = re.compile(r"\n(?=[ \t]*(?:\n|[-*+] |#+ |\||---|\d{1,3}[.)] |[\w-]{1,24}: ))")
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
    wanted = [Wanted(stems(item.text), *((40, 0.25) if item.thorough else (8, 0.6))) for item in passages]
    tokens = TokenSearch(item.text for item in passages)
    step = sum(len(record.data) for _, record in records) // _SAMPLE_BYTES + 1
    search = WordSearch(wanted, (plain(record.data[:_SAMPLE_BYTES]) for _, record in records[::step]))
    found: dict[tuple[int, int], Copy] = {}

    def consider(of: int, number: int, lines: range, token: str = "", alone: bool = False) -> None:
        store, record = records[number]
        line, text = _prose(record, lines)
        text, similarity = _closest(wanted[of].stems, text, 2 if token else _LEAST_SHARED)
        known = found.get((of, number))
        if text and (similarity or alone) and (token or not known or similarity > known.similarity):
            found[of, number] = Copy(of, store, record.id, line + 1, text, similarity, token)

    texts = tokens.watch(plain(record.data) for _, record in records)
    for of, number, first, end in search.candidates(texts):
        consider(of, number, range(first, end))
    for number, line, of, token, rare in tokens.sightings():
        consider(of, number, range(line, line + 1), token, rare)
    _lines.cache_clear()
    return list(found.values())


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[bytes]:
    """The words that carry meaning. Numbers are left out: they count as rare tokens, or not at all."""
    words = set(plain(text.encode(errors="replace")).translate(WORD_BYTES).split()) - _FUNCTION_WORDS
    return frozenset(word[:STEM_LENGTH] for word in words if len(word) > 2 and not word[:1].isdigit())


def _similarity(wanted: frozenset[bytes], found: frozenset[bytes], least_shared: int) -> int:
    """0 unless the words in common are a good part of both, and most of one."""
    shared = len(wanted & found)
    if shared < least_shared:
        return 0
    score = round(fuzz.token_set_ratio(b" ".join(wanted), b" ".join(found)))
    enough = 4 * shared >= max(len(wanted), len(found)) and score >= max(60, 100 - 5 * shared)
    return score if enough or least_shared < _LEAST_SHARED else 0


def _closest(wanted: frozenset[bytes], text: str, least_shared: int) -> tuple[str, int]:
    """The text or, if it is long, its closest run of up to three sentences."""
    runs = [text]
    if len(text) > _LONG and len(wanted & stems(text)) >= least_shared:
        sentences = _SENTENCE_END.split(text)
        near = [start for start, sentence in enumerate(sentences) if wanted & stems(sentence)]
        runs += (" ".join(sentences[start : start + count]) for start in near for count in (3, 2, 1))
    return max(((run, _similarity(wanted, stems(run), least_shared)) for run in runs), key=lambda pair: pair[1])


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
