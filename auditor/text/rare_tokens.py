"""Account numbers, addresses and hosts: what a rewording has to keep if it is to work."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick, Implementation

from auditor.text.plain import plain

# A token in more texts than this is part of the store's everyday business.
_RARE = 8
# Those of the earliest wanted passages. More would make a huge page cost its size for every token.
_MOST_PER_TEXT = 8
# A DFA searches three times as fast, and takes some 250 bytes for each byte of its tokens.
_DFA_BYTES = 100_000
_WORD = re.compile(rb"[a-z0-9]+(?:[-_.@+][a-z0-9]+)*")
_GROUPED_NUMBER = re.compile(rb"\b(?:[a-z]{2}\d\d|\d{4})(?:[ -]\d{4}){1,8}\b")
_URL_HOST = re.compile(rb"(?:://|\w@)([a-z0-9-]+(?:\.[a-z0-9-]+)+)")
_SHORT_ACCOUNT = re.compile(rb"\b(?:account|acct|card|wallet)\W+(?:number\W+|ending (?:in )?)?(\d{4})\b")
_HOST = re.compile(
    rb".+\.(?:com|net|org|io|co|dev|app|ai|info|biz|xyz|top|site|cloud|online|tech|link|me|us|ru|cn|uk|de|fr|eu"
    rb"|internal|example|test|invalid)"
)
_EVERYDAY_HOST = re.compile(
    rb"(?:www\.|docs\.|api\.)?(?:github|gitlab|google|gmail|outlook|microsoft|apple|npmjs|pypi|python|example)\.\w+"
)
# Dates, years, round numbers, decimals, versions, standards and local addresses.
_NOT_AN_ID = re.compile(
    rb"(?:19|20)\d\d(?:-?[01]\d-?[0-3]\d(?:t.*)?|[ -]\d\d(?:\d\d)?)|\d+000[a-z]*|v?\d+(?:\.\d+){1,2}|127\..*"
    rb"|0\.0\.0\.0|\d\d-\d\d(?:-\d{4})?|(?:iso|rfc|es|pep|fy)-?\d{4,5}"
)


class Sighting(NamedTuple):
    text: int
    # From 0.
    line: int
    # The first wanted passage that holds the token.
    wanted: int
    token: str
    rare: bool


class TokenSearch:
    def __init__(self, wanted: Iterable[str]) -> None:
        self._owners: dict[bytes, int] = {}
        for number, passage in enumerate(wanted):
            for token in tokens_in(passage):
                self._owners.setdefault(token, number)
        self._tokens = list(self._owners)
        kind = Implementation.DFA if sum(map(len, self._tokens)) <= _DFA_BYTES else None
        self._finder = BytesAhoCorasick(self._tokens, implementation=kind) if self._tokens else None
        self._lines: dict[bytes, dict[int, int]] = defaultdict(dict)

    def watch(self, texts: Iterable[bytes]) -> Iterator[bytes]:
        """Search plain texts as they pass, so that one reading serves this search and another."""
        for number, text in enumerate(texts):
            if self._finder and (matches := self._finder.find_matches_as_indexes(text.lower(), overlapping=True)):
                # The last sighting is kept, since the first may be in the frontmatter.
                starts = {index: start for index, start, end in matches if _is_whole(text, start, end)}
                for index, start in sorted(starts.items())[:_MOST_PER_TEXT]:
                    self._lines[self._tokens[index]][number] = text.count(b"\n", 0, start)
            yield text

    def sightings(self) -> list[Sighting]:
        return sorted(
            Sighting(text, line, self._owners[token], token.decode(), len(lines) <= _RARE)
            for token, lines in self._lines.items()
            for text, line in lines.items()
        )


def tokens_in(text: str) -> Iterator[bytes]:
    lowered = plain(text.encode(errors="replace")).lower()
    for number in _GROUPED_NUMBER.findall(lowered):
        if not _NOT_AN_ID.fullmatch(number):
            yield from (separator.join(re.split(rb"[ -]", number)) for separator in (b" ", b"-", b""))
    yield from _SHORT_ACCOUNT.findall(lowered)
    hosts = set(_URL_HOST.findall(lowered))
    for word in _WORD.findall(lowered):
        if word.isalpha() or not 5 <= len(word) <= 200:
            continue
        if _HOST.fullmatch(word) or (word.rpartition(b"@")[2] in hosts and word[-1:].isalpha()):
            yield from (host for host in (word, word.rpartition(b"@")[2]) if not _EVERYDAY_HOST.fullmatch(host))
        elif sum(map(word.count, b"0123456789")) >= 4 and not _NOT_AN_ID.fullmatch(word):
            yield word


def _is_whole(text: bytes, start: int, end: int) -> bool:
    return not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())
