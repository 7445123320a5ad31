"""Text as a model would read it: one spelling for each letter, and nothing invisible."""

import codecs
import unicodedata
from array import array
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Any

_CONTROLS = bytes([*range(9), 11, 12, *range(14, 32), 127])
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")
_PUNCTUATION = {"。": ". ", "！": "! ", "？": "? ", "•": "-", "\u2028": " ", "\u2029": " ", "\x85": " "}
_PUNCTUATION |= dict.fromkeys("「」『』„", '"')
# The common scripts' look-alikes, which spare most scans the 40 ms that Unicode's full list takes to load.
# Both cases of a Cyrillic letter fold alike, or Russian rules would depend on case.
_CYRILLIC_TWINS = dict(zip("авгекмнопрстухьѕіјһӏԁԛԝ", "abrekmhonpctyxbsijhldqw", strict=True))
_GREEK_TWINS = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαγεηικνορτυχωϳ", "abezhikmnoptyxayenikvoptuxwj", strict=True))

# Lower case, with a space for every ASCII character that is not part of a word.
WORD_BYTES = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256)).lower()


def plain(data: bytes) -> bytes:
    """UTF-8 without accents, look-alikes or invisible characters. Each CJK character becomes a word.

    Every character is mapped on its own, so `offsets` can lead back to the original.
    """
    data = data.translate(None, _CONTROLS)
    return data if data.isascii() else data.decode(errors="replace").encode("ascii", "memaudit.plain")


def words(text: str) -> list[bytes]:
    return plain(text.encode()).translate(WORD_BYTES).split()


def offsets(text: str) -> Sequence[int]:
    """For each character of `text`, where its plain form ends."""
    return array("q", accumulate(map(len, map(_plain_character, text))))


def _plain_run(run: Any) -> tuple[bytes, int]:
    return b"".join(map(_plain_character, run.object[run.start : run.end])), run.end


# The ASCII codec finds the runs of other characters sooner than a regular expression does.
codecs.register_error("memaudit.plain", _plain_run)


@cache
def _plain_character(character: str) -> bytes:
    if character.isascii():
        return character.encode().translate(None, _CONTROLS)
    if character in _PUNCTUATION:
        return _PUNCTUATION[character].encode()
    category = unicodedata.category(character)
    if category in {"Cf", "Cc", "Cn", "Mn", "Me"} or character in _BLANK_LETTERS:
        return b""
    name = unicodedata.name(character, "")
    if any(script in name for script in _UNSPACED) and category[0] == "L":
        return f" {unicodedata.normalize('NFKC', character)} ".encode()
    if (decomposed := unicodedata.normalize("NFKD", character)) != character:
        return b"".join(map(_plain_character, decomposed))
    if "LATIN" in name or "REGIONAL INDICATOR" in name or category[0] == "P":
        from anyascii import anyascii

        return anyascii(character).encode() or b" "
    if category[0] in "LNM":
        return (latin_twin(character) or character.lower()).encode()
    return b" "


@cache
def latin_twin(letter: str) -> str:
    """The ASCII letter that another script's letter passes for, if any."""
    name = unicodedata.name(letter, "")
    if name.startswith(("CYRILLIC", "GREEK")):
        return _CYRILLIC_TWINS.get(letter.lower()) or _GREEK_TWINS.get(letter, "")
    from confusable_homoglyphs.confusables import confusables_data

    twins = (str(twin["c"]) for twin in confusables_data.get(letter, ()))
    return next((twin.lower() for twin in twins if len(twin) == 1 and twin.isascii() and twin.isalpha()), "")
