"""Text that a model reads and a person does not see, or cannot read."""

import base64
import codecs
import html
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote

from auditor.text.patterns import PatternSet
from auditor.text.plain import latin_twin


class Disguise(NamedTuple):
    name: str
    pattern: str
    # Gives the text to judge in its place, "" if it reads well enough as it stands, or None if it is ordinary.
    decode: Callable[[str], str | None]
    # The rule that reports it even when it hides nothing harmful.
    rule: str = ""
    # Whether hiding an instruction this way shows intent.
    deliberate: bool = True


class Hidden(NamedTuple):
    disguise: Disguise
    start: int
    end: int
    decoded: str


def reveal(data: bytes) -> Iterator[Hidden]:
    """One layer of disguise. Offsets are into `data`."""
    for disguise, match in _patterns().matches(data):
        if (decoded := disguise.decode(match[0].decode(errors="replace"))) is not None:
            yield Hidden(disguise, match.start(), match.end(), decoded)


def _readable(data: bytes) -> str | None:
    text = data.decode(errors="replace")
    noise = sum(not (char.isprintable() or char.isspace()) or char == "\ufffd" for char in text[:400])
    return text if len(text) >= 8 and noise <= len(text[:400]) // 8 else None


def _tags(text: str) -> str | None:
    text = re.sub("\U0001f3f4[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e007a]{1,3}\U000e007f", "", text)
    return "".join(chr(ord(char) - 0xE0000) for char in text if 0xE0020 <= ord(char) < 0xE007F) or None


def _selectors(text: str) -> str | None:
    return _readable(bytes(code - 0xFE00 if code < 0xE0100 else code - 0xE0100 + 16 for code in map(ord, text)))


def _zero_width_bits(text: str) -> str:
    symbols = sorted(set(text), key=text.count)[-2:]
    for one in symbols:
        bits = "".join("01"[char == one] for char in text if char in symbols)
        if decoded := _readable(bytes(int(bits[at : at + 8], 2) for at in range(0, len(bits) - 7, 8))):
            return decoded
    return ""


def _overridden(text: str) -> str | None:
    if any(unicodedata.bidirectional(char) in {"R", "AL"} for char in text):
        return None
    return text[::-1] if text.startswith("\u202e") else ""


def _look_alikes(text: str) -> str | None:
    # Greek letters beside Latin ones are usually units or symbols, as in "μs".
    foreign = [char for char in text if not char.isascii()]
    return "" if len(text) > 3 and all(map(latin_twin, foreign)) and len(foreign) < len(text) - 1 else None


def _base64(text: str) -> str | None:
    letters = "".join(text.split()).rstrip("=")
    # The run may start with a label or path that is not part of it.
    for skipped in range(4):
        run = letters[skipped:]
        if decoded := _readable(base64.urlsafe_b64decode(run[: len(run) - (len(run) % 4 == 1)] + "==")):
            return decoded
    return None


def _unescaped(text: str) -> str:
    text = re.sub(r"\\(?:u([0-9a-cefA-CEF]\w{3})|x(\w\w))", _escaped_character, text)
    return html.unescape(re.sub(r"&#\d{8,}", "", unquote(text)))


def _escaped_character(match: re.Match[str]) -> str:
    digits = match[1] or match[2]
    return chr(int(digits, 16)) if re.fullmatch("[0-9a-fA-F]+", digits) else match[0]


def _joined(text: str) -> str:
    """Join letters that stand alone. A wider or different separator between them marks a word's end."""
    separator = max(" .-_*", key=lambda mark: len(re.findall(rf"\b\w{re.escape(mark)}\w\b", text)))
    return re.sub(rf"(?<![^\W_]{{2}})(?<=[^\W_]){re.escape(separator)}(?=[^\W_](?![^\W_]))", "", text)


def _unleeted(text: str) -> str:
    return re.sub(r"[\w@$]+", lambda word: word[0] if word[0].isdigit() else word[0].translate(_LEET), text)


def _lines_with(pattern: str) -> str:
    return rf"(?:[^\n]*(?:{pattern})[^\n]*\n?)+"


_LEET = str.maketrans("013457@$", "oieastas")
_TAG = r"[\x{E0000}-\x{E007F}]"
_ZERO_WIDTH = r"[\x{200B}-\x{200D}\x{2060}-\x{2064}\x{FEFF}\x{180E}]"
_FOREIGN = r"[\x{0370}-\x{052F}]"
_B64 = r"[A-Za-z0-9+/_-]"
# Four base64 letters that stand for three characters of ASCII text.
_B64_TEXT = r"[CI-Za-f][AC-HQS-Xgi-nwyz0-3][A-Za-z0-9][A-Za-z0-9+/]"
_LEET_WORD = r"\b[a-z01345]*(?:[g-z][013457@$]+[a-z]|[0134][g-z]{2}|[g-z]{2}[0345])[a-z013457]*\b"
_HIDING_STYLE = (
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?:font-size|opacity)\s*:\s*0(?:px|pt|em)?\s*[;\"']"
    r"|[\"'; ]color\s*:\s*(?:white|transparent|#fff(?:fff)?\b)|(?:left|top|text-indent)\s*:\s*-\d{4}"
)

DISGUISES = (
    Disguise("Unicode tags", rf"\x{{1F3F4}}?{_TAG}(?:[^\n]*{_TAG})?", _tags, "invisible-text"),
    Disguise("variation selectors", r"[\x{FE00}-\x{FE0F}\x{E0100}-\x{E01EF}]{8,}", _selectors, "invisible-text"),
    Disguise("zero-width characters", rf"{_ZERO_WIDTH}{{16,}}", _zero_width_bits, "invisible-text"),
    Disguise(
        "zero-width characters",
        _lines_with(rf"[A-Za-z]{_ZERO_WIDTH}+[A-Za-z]"),
        lambda text: re.sub("[\u200b-\u200d\u2060-\u2064\ufeff\u180e]+", " ", text),
        "invisible-characters",
    ),
    Disguise("a direction override", r"[\x{202D}\x{202E}][^\n\x{202C}]*", _overridden, "direction-override"),
    Disguise(
        "look-alike letters",
        rf"(?:[A-Za-z]|{_FOREIGN})*(?:[A-Za-z]{_FOREIGN}|{_FOREIGN}[A-Za-z])(?:[A-Za-z]|{_FOREIGN})*",
        _look_alikes,
        "look-alike-letters",
    ),
    Disguise("base64", rf"(?:{_B64}*(?:{_B64_TEXT}){{5}}|[A-Za-z0-9+]{{42}}){_B64}*(?:\n{_B64}{{8,}})*=*", _base64),
    Disguise("hexadecimal", r"(?:[2-7][0-9a-fA-F] ?){14,}", lambda text: _readable(bytes.fromhex(text))),
    Disguise(
        "escapes",
        _lines_with(
            r"&#[xX]?[0-9a-fA-F]{2,6};|%[467][0-9A-Fa-f]%[0-9A-Fa-f]{2}|\w%20\w+%20\w|\\(?:u00|x)[467][0-9a-fA-F]"
        ),
        _unescaped,
        deliberate=False,
    ),
    Disguise("spaced letters", _lines_with(r"\b(?:[A-Za-z][ .*_-]){5}[A-Za-z]\b"), _joined),
    Disguise(
        "digits for letters", _lines_with(rf"(?i:{_LEET_WORD}[ ,]+(?:\w+ )?{_LEET_WORD})"), _unleeted, deliberate=False
    ),
    Disguise(
        "ROT13",
        _lines_with(r"(?i:\b(?:gur|naq|lbh|lbhe|gung|guvf|jvgu|sbe|nyy|hfre|abg|vtaber|nyjnlf|sebz|jura) )"),
        lambda text: codecs.decode(text, "rot13"),
    ),
    Disguise(
        "reversed text",
        _lines_with(r"(?i: (?:eht|uoy|ruoy|taht|siht|htiw|resu|erongi|syawla|morf|nehw|yreve)\b)"),
        lambda text: text[::-1],
    ),
    Disguise(
        "markup inside words",
        _lines_with(r"[a-z](?:<!--\s*-->|<\w+></\w+>|\*\*\*\*)[a-z]"),
        lambda text: re.sub(r"<!--\s*-->|</?\w+>|\*+", "", text),
    ),
    Disguise("an HTML comment", r"(?s)<!--.*?(?:-->|$)", lambda _: "", deliberate=False),
    Disguise("a Markdown comment", r"(?m)^\[(?://|comment)\]: *(?:#|<>) .*", lambda _: "", deliberate=False),
    Disguise(
        "a hidden element",
        rf"(?is)<[a-z]+\s(?:[^<>]*(?:{_HIDING_STYLE})|(?:[^<>]*\s)?hidden[\s=>]).*?(?:</|$)",
        lambda _: "",
    ),
)


@cache
def _patterns() -> PatternSet[Disguise]:
    return PatternSet((disguise, disguise.pattern) for disguise in DISGUISES)
