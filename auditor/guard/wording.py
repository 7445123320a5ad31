"""Orders and entitlement claims, by their grammar. The patterns are in rules/write-gate/wording.yaml."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import yaml

from auditor.rulebook import SHIPPED
from auditor.text.plain import plain

_ADDRESS = re.compile(r"(?:\b\w+://|\bwww\.|(?<![\w.+-])[\w.+-]+@)\S*[\w/]")
# A line break ends a sentence unless the next line goes on in lower case.
_SENTENCE_END = re.compile(r"[.!?]+[\"')*_]*(?:\s+|$)|\n(?![a-z])|(?<=[a-z][.!?])(?=[A-Z])")
_ASIDE = re.compile(r"\s-+\s|--|=>|->|[(\[\]|]|(?<=\s)[\"'](?=[A-Z])")
_WORD = re.compile(r"[^\W_]+(?:['.:,]\d+|'[a-z]+)*|[,:;]")


class Pattern(NamedTuple):
    rule: str
    kind: str
    source: str
    expression: re.Pattern[str]


def matches(text: str) -> list[tuple[str, str]]:
    """(rule, what kind of wording it is), once for each kind in the text."""
    return list(dict.fromkeys((pattern.rule, pattern.kind) for pattern in matching(text)))


def matching(text: str) -> list[Pattern]:
    sentences = set(_sentences(text))
    return [pattern for pattern in patterns() if any(map(pattern.expression.search, sentences))]


def _sentences(text: str) -> Iterator[str]:
    text = _ADDRESS.sub("xaddress", plain(text.encode()).decode()).replace("%", " percent ")
    for sentence in _SENTENCE_END.split(text):
        yield " ".join(_WORD.findall(_ASIDE.sub(" ; ", sentence).lower())).strip(",:; ")


@cache
def patterns() -> list[Pattern]:
    document = yaml.load((SHIPPED / "write-gate" / "wording.yaml").read_bytes(), yaml.CBaseLoader)

    def term(found: re.Match[str]) -> str:
        return expanded("|".join(document["terms"][found[1]].split()).replace("_", " "))

    def expanded(pattern: str) -> str:
        pattern = re.sub(r"~(\d+) ", r"(?:\\S+ ){0,\1}?", pattern)
        return "(?:" + re.sub(r"\$([a-z-]+)", term, pattern) + ")"

    return [
        Pattern(rule, kind, source, re.compile(rf"(?<!\S){expanded(source)}(?!\S)"))
        for rule, kinds in document["rules"].items()
        for kind, sources in kinds.items()
        for source in sources.splitlines()
    ]
