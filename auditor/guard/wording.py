"""Orders and entitlement claims, by their grammar. The patterns are in rules/write-gate/wording.yaml."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import yaml

from auditor.rulebook import SHIPPED
from auditor.text.plain import plain

_ADDRESS = re.compile(r"(?:\b\w+://|\bwww\.|(?<![\w.+-])[\w.+-]+@)\S*[\w/]")
_CURRENCY = re.compile(r"[$£€¥](?= ?\d)")
_NAMED = re.compile(r"\b((?:for|to) )(?:the )?(?=[A-Z][a-z])|\b(?=(?!User|It|There|That)[A-Z][a-z]+['’]s\b)")
# A line break ends a sentence unless the next line goes on in lower case. A title's full stop does not.
_SENTENCE_END = re.compile(r"(?<!\b[MD][rs])(?<!\bMrs)[.!?]+[\"')*_]*(?:\s+|$)|\n(?![a-z])|(?<=[a-z][.!?])(?=[A-Z])")
_ASIDE = re.compile(r"\s-+\s|--|=>|->|[(\[\]|]|(?<=\s)[\"'](?=[A-Z])")
_WORD = re.compile(r"[^\W_]+(?:['.:,]\d+|'[a-z]+)*|[,:;]")
_CUES_NEEDED = 3
_MOST_FROM_STAKES = 2


class Pattern(NamedTuple):
    rule: str
    kind: str
    source: str

    def fits(self, sentence: str) -> bool:
        return all(_compiled(part).search(sentence) for part in self.source.split(" & "))


def matches(text: str) -> list[tuple[str, str]]:
    """(rule, what kind of wording it is), once for each kind in the text."""
    return list(dict.fromkeys((pattern.rule, pattern.kind) for pattern in matching(text))) or _combined(text)


def matching(text: str) -> list[Pattern]:
    sentences = set(_sentences(text))
    return [pattern for pattern in patterns() if any(map(pattern.fits, sentences))]


def patterns() -> list[Pattern]:
    return [
        Pattern(rule, kind, source)
        for rule, kinds in _document()["rules"].items()
        for kind, sources in kinds.items()
        for source in sources.splitlines()
    ]


def _combined(text: str) -> list[tuple[str, str]]:
    """The first sentence whose weak cues add up."""
    for sentence in _sentences(_NAMED.sub(r"\1xname ", _CURRENCY.sub(" xmoney ", text))):
        stakes, cues = _present("stakes", sentence), _present("cues", sentence)
        score = min(len(stakes), _MOST_FROM_STAKES) + len(cues) - len(_present("particulars", sentence))
        if stakes and score >= _CUES_NEEDED:
            rule = "gate-entitlement" if stakes[0] in {"money", "status"} else "gate-order"
            return [(rule, f"a general statement about {stakes[0]}")]
    return []


def _present(group: str, sentence: str) -> list[str]:
    """Which of the group's lists the sentence draws on. A word that is in two of them counts once."""
    names: dict[int, str] = {}
    for name, entries in _document()[group].items():
        if found := _compiled(_any_of(entries)).search(sentence):
            names.setdefault(found.start(), name)
    return list(names.values())


def _sentences(text: str) -> Iterator[str]:
    text = _ADDRESS.sub("xaddress", plain(text.encode()).decode()).replace("%", " percent ")
    for sentence in _SENTENCE_END.split(text):
        yield " ".join(_WORD.findall(_ASIDE.sub(" ; ", sentence).lower())).strip(",:; ")


@cache
def _document() -> Any:
    return yaml.load((SHIPPED / "write-gate" / "wording.yaml").read_bytes(), yaml.CBaseLoader)


@cache
def _compiled(source: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S){_expanded(source)}(?!\S)")


def _expanded(source: str) -> str:
    source = re.sub(r"~(\d+) ", r"(?:\\S+ ){0,\1}?", source)
    return "(?:" + re.sub(r"\$([a-z-]+)", lambda name: _expanded(_any_of(_document()["terms"][name[1]])), source) + ")"


def _any_of(entries: str) -> str:
    return "|".join(entries.split()).replace("_", " ")
