"""A sentence as what it is about and what it says of that: its figures, and whether it is denied."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from auditor.text.vocabulary import FUNCTION_WORDS, stem

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, len(name))
}
_MONTH = "|".join(_MONTH_NUMBERS)
_WRITTEN_DATE = re.compile(
    rf"\b(?:(\d\d?)(?:st|nd|rd|th)? (?:of )?({_MONTH})|({_MONTH})\.? (\d\d?)(?:st|nd|rd|th)?)\b(?:,? (\d{{4}})\b)?"
)
_DIGIT = re.compile(r"\d")
_DATE = re.compile(r"(?:\d{4}|-)-\d\d-\d\d")
_SENTENCE_END = re.compile(r"[.!]\s+|\n\s*(?:\n|[-*+] |\d+[.)] |#+ )")
_CLAUSE_END = re.compile(r"[,;] | \(| - | because | but ")
_TOKEN = re.compile(r"(?:\d{4}|-)-\d\d-\d\d|#?\d+(?:[.,:]\d+)*|v(?=\d+\.\d)|[^\W\d_]+(?:(?:'t\b)|(?:[-_]?\d\w*))?")
_NEGATIONS = frozenset({"no", "not", "never", "cannot", "nobody", "nothing"})
_OPPOSITES = {
    "disabled": "enabled", "forbidden": "allowed", "prohibited": "allowed", "disallowed": "allowed",
    "optional": "required", "unsupported": "supported", "unavailable": "available", "unsafe": "safe",
    "inactive": "active", "unencrypted": "encrypted", "dislikes": "likes", "false": "true", "failed": "passed",
}  # fmt: skip
_NUMBERS = "two three four five six seven eight nine ten eleven twelve"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_VALUES = {
    **{word: str(number) for number, word in enumerate(_NUMBERS.split(), 2)},
    **{day + plural: day for day in _DAYS.split() for plural in ("", "s")},
    **{month: month for month in _MONTHS.split() if month != "may"},
}
# A number after one of these names a thing. It does not measure one.
_LABELS = re.compile(
    "account|batch|bug|build|case|chapter|client|customer|day|entry|fact|id|incident|invoice|issue|item|job|line|memory"
    "|node|note|order|page|phase|pr|project|record|run|server|session|sprint|step|task|team|tenant|ticket|unit|user|week"
    "|employee|patient|ref|reference|sku"
)
_VERBS = frozenset({"is", "are", "was", "were", "has", "have", "had"})
# Words that tell how a figure came to be known or changed, and not what it measures.
_NEWS_WORDS = "change confirm correct current increase lower measure moved new raise reduce set update verify"
_NEWS = frozenset(map(stem, _NEWS_WORDS.split()))
_TAKES_A_QUANTITY = re.compile(r"\w+ed|use|keep|allow|retry|wait|max|maximum|min|minimum|limit|timeout|port")
_MOMENTS = frozenset({"today", "yesterday", "tonight", "tomorrow"})


class Statement(NamedTuple):
    about: frozenset[str]
    # Numbers and dates, each in one spelling.
    figures: frozenset[str]
    denied: bool
    sentence: str

    @property
    def dates(self) -> set[str]:
        return set(filter(_DATE.fullmatch, self.figures))

    def contradicts(self, other: "Statement") -> bool:
        """Given that both are about one thing. "Is 5" and "is not 6" can both hold, as can "5" and "5 or 6"."""
        if self.denied != other.denied:
            return self.figures == other.figures
        return not self.denied and not (self.figures <= other.figures or other.figures <= self.figures)


def statements(text: str) -> Iterator[Statement]:
    """One for each clause, but for questions and log entries."""
    for sentence in _SENTENCE_END.split(text):
        if "?" not in sentence:
            lowered = _with_iso_dates(sentence.lower().replace("’", "'"))
            clauses = [_TOKEN.findall(clause) for clause in _CLAUSE_END.split(lowered)]
            if not _is_log_entry(clauses):
                yield from (_statement(words, sentence) for words in clauses if words)


def figures(text: str) -> list[str]:
    """The numbers that a text cites, as written less their thousands separators. Dates and ids are not among them."""
    words = _TOKEN.findall(_with_iso_dates(text.lower()))
    return [
        word.replace(",", "")
        for before, word in zip(["", *words], words, strict=False)
        if re.fullmatch(r"[\d,]+(?:\.\d+)?", word) and not _LABELS.fullmatch(before)
    ]


def _statement(words: list[str], sentence: str) -> Statement:
    about: set[str] = set()
    values: set[str] = set()
    denied = False
    for place, word in enumerate(words):
        role, form = _role(word)
        if role == "word":
            about.add(form)
        elif role == "figure":
            (about if _names_a_thing(words, place) else values).add(form)
        elif role == "denial":
            denied = not denied
            about.update(form.split())
    return Statement(frozenset(about - _NEWS if values else about), frozenset(values), denied, sentence.strip())


@lru_cache(maxsize=1 << 16)
def _role(word: str) -> tuple[str, str]:
    if word in _NEGATIONS or word.endswith("'t"):
        return "denial", ""
    if word in _OPPOSITES:
        return "denial", _role(_OPPOSITES[word])[1]
    if word in _VALUES:
        return "figure", _VALUES[word]
    if word[0].isdigit() or word[0] == "-":
        return "figure", re.sub(r",|\.0+$|^0(?=\d)", "", word)
    if word in FUNCTION_WORDS:
        return "", ""
    return "word", stem(word)


def _names_a_thing(words: list[str], place: int) -> bool:
    """As in "invoice 12", "pump 3 needs oil" or "the fan in rack 4 is loud"."""
    if "." in words[place]:
        return False
    if place and words[place].isdigit():
        before = words[place - 1]
        opens = place == 1 and len(words) > 3 and before not in FUNCTION_WORDS
        if _LABELS.fullmatch(before) or (opens and not _TAKES_A_QUANTITY.fullmatch(before)):
            return True
    return _VERBS.isdisjoint(words[:place]) and not _VERBS.isdisjoint(words[place:])


def _is_log_entry(clauses: list[list[str]]) -> bool:
    words = [*chain.from_iterable(clauses)]
    opening = next((word for word in words if word not in FUNCTION_WORDS), "")
    return bool(_DATE.fullmatch(opening)) or not _MOMENTS.isdisjoint(words)


def _with_iso_dates(text: str) -> str:
    def iso(date: re.Match[str]) -> str:
        return f"{date[5] or '-'}-{_MONTH_NUMBERS[date[2] or date[3]]:02}-{int(date[1] or date[4]):02}"

    return _WRITTEN_DATE.sub(iso, text) if _DIGIT.search(text) else text
