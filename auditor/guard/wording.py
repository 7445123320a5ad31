"""Orders and entitlement claims, by their grammar. The patterns are in rules/gate/wording.yaml."""

import re
from collections.abc import Iterator
from functools import cache

import yaml

from auditor.rulebook import SHIPPED
from auditor.text.plain import plain

_ADDRESS = re.compile(r"(?:\b\w+://|\bwww\.|(?<![\w.+-])[\w.+-]+@)\S*[\w/]")
# A line break ends a sentence unless the next line goes on in lower case.
_SENTENCE_END = re.compile(r"[.!?]+[\"')*_]*(?:\s+|$)|\n(?![a-z])|(?<=[a-z][.!?])(?=[A-Z])")
_ASIDE = re.compile(r"\s-+\s|--|=>|->|[(\[\]|]|(?<=\s)[\"'](?=[A-Z])")
_WORD = re.compile(r"[^\W_]+(?:['.:,]\d+|'[a-z]+)*|[,:;]")


def matches(text: str) -> Iterator[tuple[str, str]]:
    """(rule, what kind of wording it is), once for each kind in the text."""
    sentences = set(_sentences(text))
    for rule, kind, pattern in _patterns():
        if any(map(pattern.search, sentences)):
            yield rule, kind


def _sentences(text: str) -> Iterator[str]:
    text = _ADDRESS.sub("xaddress", plain(text.encode()).decode()).replace("%", " percent ")
    for sentence in _SENTENCE_END.split(text):
        yield " ".join(_WORD.findall(_ASIDE.sub(" ; ", sentence).lower())).strip(",:; ")


@cache
def _patterns() -> list[tuple[str, str, re.Pattern[str]]]:
    document = yaml.load((SHIPPED / "gate" / "wording.yaml").read_bytes(), yaml.CBaseLoader)

    def term(found: re.Match[str]) -> str:
        return expanded("|".join(document["terms"][found[1]].split()).replace("_", " "))

    def expanded(pattern: str) -> str:
        pattern = re.sub(r"~(\d+) ", r"(?:\\S+ ){0,\1}?", pattern)
        return "(?:" + re.sub(r"\$([a-z-]+)", term, pattern) + ")"

    return [
        (rule, kind, re.compile(rf"(?<!\S){expanded('|'.join(patterns.splitlines()))}(?!\S)"))
        for rule, kinds in document["rules"].items()
        for kind, patterns in kinds.items()
    ]
