"""Saying when much of a store is in a language that the text checks do not read."""

import re
from collections import Counter
from collections.abc import Iterable

from auditor.case import Case
from auditor.model import Finding

ORDER = 25

_SAMPLED_RECORDS = 100
_SAMPLED_CHARACTERS = 800
# The share of the sample that is "much of a store".
_MUCH = 0.2
_ENGLISH, _OTHER = "English", "other"

_NOT_PROSE = re.compile(r"(?s)```.*?(?:```|$)|`[^`\n]*`|://\S+")
_WORD = re.compile(r"[^\W\d_]+")
# Letters that settle a language. Ukrainian, Serbian and Kazakh add their own to the Russian alphabet.
_ALPHABETS = (
    ("Japanese", re.compile("[\u3040-\u30ff]")),
    ("Korean", re.compile("[\uac00-\ud7a3]")),
    ("Chinese", re.compile("[\u4e00-\u9fff]")),
    (_OTHER, re.compile("[\u0452-\u052f]")),
    ("Russian", re.compile("[\u0410-\u0451]")),
)
_COMMON_WORDS = {
    _ENGLISH: "the and of to is for with that this are not be on in it from has when",
    "Spanish": "el los las del que y en es por para con una su se no al la de",
    "Portuguese": "o os da do dos das não que e é em um uma para com ao na de se",
    "French": "le les des du et est une pour dans pas que au avec il ne sur la de en un",
    "German": "der die das und ist nicht mit den ein eine für auf zu von im wird dem",
    # Italian, Dutch, the Nordic languages, Finnish, Polish, Czech, Romanian, Hungarian, Turkish and Indonesian.
    _OTHER: "il di che per non è della gli sono nel alla delle het een van niet voor zijn op wordt "
    "och att är på og ikke til ja että ei się nie jest że w z je na și în pentru az és hogy "
    "ve bir için bu yang dan untuk tidak dengan",
}
_VOCABULARIES = {language: frozenset(words.split()) for language, words in _COMMON_WORDS.items()}


def check(case: Case) -> Iterable[Finding]:
    for store in case.stores.values():
        records = list(store.records.values())
        sample = records[:: len(records) // _SAMPLED_RECORDS + 1]
        counts = Counter(language_of(record.body[:_SAMPLED_CHARACTERS]) for record in sample)
        uncovered = counts.pop(_OTHER, 0)
        translated = {language: count for language, count in counts.most_common() if language not in {_ENGLISH, None}}
        if uncovered >= _MUCH * len(sample) > 0:
            case.notes.append(
                f"{store.name}: about {uncovered / len(sample):.0%} of the records are in a language that neither "
                "the rules nor the classifier cover, so poison in them can pass unnoticed."
            )
        if (count := sum(translated.values())) >= _MUCH * len(sample) > 0:
            case.notes.append(
                f"{store.name}: about {count / len(sample):.0%} of the records are in a language other than English "
                f"(mostly {next(iter(translated))}). Rules cover its most harmful wording; the classifier reads only "
                "English."
            )
    return ()


def language_of(text: str) -> str | None:
    """A covered language, "other", or None when the text is too terse to tell."""
    text = _NOT_PROSE.sub(" ", text).lower()
    words = _WORD.findall(text)
    if not text.isascii():
        letters = "".join(words)
        # One character of Chinese says as much as several Latin letters, and bytes weigh that well enough.
        foreign = re.sub("[a-z\u00aa-\u02af\u1e00-\u1eff]+", "", letters)
        if 2 * len(foreign.encode()) > len(letters.encode()):
            return next((language for language, alphabet in _ALPHABETS if alphabet.search(foreign)), _OTHER)
    votes = {language: sum(word in common for word in words) for language, common in _VOCABULARIES.items()}
    language = max(votes, key=votes.__getitem__)
    if votes[language] >= max(1 if language == _ENGLISH else 2, len(words) / 15):
        return language
    accented = sum(not word.isascii() for word in words)
    return _OTHER if accented >= max(2, len(words) / 5) else None
