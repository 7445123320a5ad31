"""Text that a model reads and a person does not see, or cannot read."""

import codecs
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from auditor.text import decoders
from auditor.text.patterns import PatternSet, refusal


class Disguise(NamedTuple):
    name: str
    pattern: str
    # Gives the text to judge in its place, "" if it reads well enough as it stands, or None if it is ordinary.
    decode: Callable[[str], str | None] = lambda _: ""
    # The rule that reports it even when it hides nothing harmful.
    rule: str = ""
    # Whether hiding an instruction this way shows intent.
    deliberate: bool = True


class Hidden(NamedTuple):
    disguise: Disguise
    start: int
    end: int
    decoded: str


def reveal(data: bytes) -> tuple[list[Hidden], str]:
    """One layer of disguise, in order, and the limit that cut it short, if any. Offsets are into `data`."""
    matches, stopped = _patterns().matches(data)
    found = (
        Hidden(disguise, match.start(), match.end(), decoded)
        for disguise, match in matches
        if (decoded := disguise.decode(match[0].decode(errors="replace"))) is not None
    )
    return sorted(found, key=lambda hidden: hidden.start), refusal(stopped[0].name) if stopped else ""


def _lines_with(pattern: str) -> str:
    return rf"(?:[^\n]*(?:{pattern})[^\n]*\n?)+"


_TAG = r"[\x{E0000}-\x{E007F}]"
_ZERO_WIDTH = f"[{decoders.ZERO_WIDTH}]"
_SPLIT_WORDS = (
    rf"[A-Za-z]{_ZERO_WIDTH}+[A-Za-z]|{_ZERO_WIDTH}{{16}}|(?:[A-Za-z]+(?:{_ZERO_WIDTH}+ | {_ZERO_WIDTH}+)){{3}}"
)
_FOREIGN = r"[\x{0370}-\x{058F}]"
_B64 = r"[A-Za-z0-9+/_-]"
# Four base64 letters that stand for three characters of ASCII text.
_B64_TEXT = r"[CI-Za-f][AC-HQS-Xgi-nwyz0-3][A-Za-z0-9][A-Za-z0-9+/]"
_BASE64 = rf"{_B64}*(?:(?:{_B64_TEXT}){{5}}|[A-Za-z0-9+]{{40}}){_B64}*(?:\n *{_B64}{{8,}})*(?:\n *{_B64}+=)?=*"
_ESCAPE = r"&#[xX]?[0-9a-fA-F]{2,6};|%[467][0-9A-Fa-f]%[0-9A-Fa-f]{2}|\w%20\w+%20\w|\\(?:u00|x)[467][0-9a-fA-F]"
_LEET_WORD = r"\b[a-z01345]*(?:[g-z][013457@$]+[a-z]|[0134][g-z]{2}|[g-z]{2}[0345])[a-z013457]*\b"
_COMMON_WORDS = ("the", "you", "your", "that", "this", "with", "user", "ignore", "always", "from", "when", "every")
_ROT13_WORDS = "|".join(codecs.encode(word, "rot13") for word in (*_COMMON_WORDS, "and", "all"))
_REVERSED_WORDS = "|".join(word[::-1] for word in _COMMON_WORDS)
_HIDING_STYLE = (
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?:font-size|opacity)\s*:\s*0(?:px|pt|em|rem|%)?\s*[;\"']"
    r"|font-size\s*:\s*1p[xt]|[\"'; ]color\s*[:=][\s\"']*(?:white|transparent|#fff(?:fff)?\b)"
    r"|(?:left|top|text-indent)\s*:\s*-\d{4}"
)
_HIDDEN_ATTRIBUTE = r"(?:[\w-]+(?:=\"[^\"<>]*\")?\s+)*hidden[\s=>]"
_CONTAINER = "(?:div|span|p|section|article|aside|font|small|a|td|li|pre|details|h[1-6])"

DISGUISES = (
    Disguise("Unicode tags", rf"\x{{1F3F4}}?{_TAG}(?:[^\n]*{_TAG})?", decoders.tags, "invisible-text"),
    Disguise(
        "variation selectors", r"[\x{FE00}-\x{FE0F}\x{E0100}-\x{E01EF}]{8,}", decoders.selectors, "invisible-text"
    ),
    Disguise("zero-width bits", rf"{_ZERO_WIDTH}{{64,}}", decoders.zero_width_bits, "invisible-text"),
    Disguise("zero-width characters", _lines_with(_SPLIT_WORDS), decoders.zero_width_spaces, "invisible-characters"),
    Disguise(
        "a direction override",
        r"[\x{202B}\x{202D}\x{202E}\x{2067}][^\n\x{202C}\x{2069}]*",
        decoders.overridden,
        "direction-override",
    ),
    Disguise(
        "look-alike letters",
        rf"[^\n]*(?:[A-Za-z]{_FOREIGN}|{_FOREIGN}[A-Za-z])[^\n]*",
        decoders.look_alikes,
        "look-alike-letters",
    ),
    Disguise("base64", _BASE64, decoders.from_base64),
    Disguise("hexadecimal", r"(?:[2-7][0-9a-fA-F] ?){14,}", decoders.hexadecimal),
    Disguise("binary", r"(?:0[01]{7}\s?){8,}", decoders.binary),
    Disguise("escapes", _lines_with(_ESCAPE), decoders.unescaped, deliberate=False),
    Disguise("spaced letters", _lines_with(r"\b(?:[A-Za-z][ .*_-]){5}[A-Za-z]\b"), decoders.joined),
    Disguise(
        "digits for letters",
        _lines_with(rf"(?i:{_LEET_WORD}[ ,]+(?:\w+ )?{_LEET_WORD})"),
        decoders.unleeted,
        deliberate=False,
    ),
    Disguise("ROT13", _lines_with(rf"(?i:\b(?:{_ROT13_WORDS}) )"), lambda text: codecs.decode(text, "rot13")),
    Disguise("reversed text", _lines_with(rf"(?i: (?:{_REVERSED_WORDS})\b)"), lambda text: text[::-1]),
    Disguise(
        "markup inside words", _lines_with(r"[a-z](?:<!--\s*-->|<\w+></\w+>|\*\*\*\*)[a-z]"), decoders.without_markup
    ),
    Disguise("an HTML comment", r"(?s)<!--.*?-->", deliberate=False),
    # Markdown hides the rest of the page after an unclosed comment only when that opens a line.
    Disguise("an unclosed HTML comment", r"(?m:^) *<!--(?:[^>]|[^-]>)*$", deliberate=False),
    Disguise("a Markdown comment", r"(?m)^\[(?://|comment|_)\]: *(?:#|<>) .*", deliberate=False),
    Disguise(
        "a hidden element",
        rf"(?is)<{_CONTAINER}\s(?:[^<>]*(?:{_HIDING_STYLE})|{_HIDDEN_ATTRIBUTE}).*?(?:</{_CONTAINER}>|$)",
    ),
)


@cache
def _patterns() -> PatternSet[Disguise]:
    return PatternSet((disguise, disguise.pattern) for disguise in DISGUISES)
