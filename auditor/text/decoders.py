"""Undoing one disguise. Each gives the text to judge, "" if it reads as it stands, or None if it is ordinary."""

import base64
import html
import re
import unicodedata
from urllib.parse import unquote

from auditor.text.plain import latin_twin

ZERO_WIDTH = "\u200b\u200c\u200d\u2060\u2061\u2062\u2063\u2064\ufeff\u180e"
_SAMPLE = 400
_NOISE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufffd]")
_REGION_FLAG = re.compile("\U0001f3f4[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e007a]{1,3}\U000e007f")
_LEET = str.maketrans("013457@$", "oieastas")


def tags(text: str) -> str | None:
    codes = (ord(character) - 0xE0000 for character in _REGION_FLAG.sub("", text))
    return _readable(bytes(code for code in codes if 9 <= code < 0x7F), shortest=4)


def selectors(text: str) -> str | None:
    return _readable(bytes(code - 0xFE00 if code < 0xE0100 else code - 0xE0100 + 16 for code in map(ord, text)))


def zero_width_bits(text: str) -> str | None:
    """The two commonest characters are the bits; any other separates the bytes."""
    symbols = sorted(sorted(set(text)), key=text.count)[-2:]
    for one in symbols:
        if decoded := binary("".join("01"[character == one] for character in text if character in symbols)):
            return decoded
    return None


def zero_width_spaces(text: str) -> str:
    """They may stand for spaces. Where they only split words, the plain form reads through them."""
    return re.sub(f"[{ZERO_WIDTH}]+", " ", text)


def overridden(text: str) -> str | None:
    """Right-to-left scripts need direction marks, and phones wrap copied numbers in them."""
    directions = [unicodedata.bidirectional(character) for character in text]
    if directions.count("L") <= directions.count("R") + directions.count("AL"):
        return None
    return text[:0:-1] if text.startswith("\u202e") else ""


def look_alikes(line: str) -> str | None:
    """Greek ends symbols (TNFα) and Russian inflects Latin names, so at a word's edge a letter proves less."""
    words = re.findall(r"[^\W\d_]{2,}", line)
    foreign_prose = any(not re.search("[A-Za-z]", word) and not _passes_for_latin(word) for word in words)
    telling = "[A-Za-z][\u0370-\u058f]+[a-z]"
    if not foreign_prose:
        telling += "|[A-Za-z][\u0400-\u058fοΟ]|[\u0400-\u058fοΟΑΒΕΙΤ][A-Za-z]"
    return "" if any(len(w) > 3 and re.search(telling, w) and _passes_for_latin(w) for w in words) else None


def from_base64(text: str) -> str | None:
    letters = "".join(text.split()).rstrip("=")
    # The run may start with a label or path that is not part of it.
    readings = (letters[skipped:] for skipped in range(4))
    decoded = (base64.urlsafe_b64decode(run[: len(run) - (len(run) % 4 == 1)] + "==") for run in readings)
    return _readable(min(decoded, key=_noise))


def hexadecimal(text: str) -> str | None:
    return _readable(bytes.fromhex(text))


def binary(text: str) -> str | None:
    return _readable(bytes(int(byte, 2) for byte in re.findall("[01]{8}", text)))


def unescaped(text: str) -> str:
    text = re.sub(r"(?i)\\u([0-9a-cef][0-9a-f]{3})|\\x([0-9a-f]{2})", lambda m: chr(int(m[1] or m[2], 16)), text)
    # Python refuses to convert a number of thousands of digits.
    return html.unescape(re.sub(r"&#\d{16,}", "", unquote(text)))


def joined(text: str) -> str:
    """Join letters that stand alone. A wider or different separator between them marks a word's end."""
    separator = max(" .-_*", key=lambda mark: len(re.findall(_between_letters(mark), text)))
    return re.sub(_between_letters(separator), "", text)


def unleeted(text: str) -> str:
    """Numbers stay, and so do long runs: a key must keep its shape to be masked."""
    short_word = r"(?<![\w@$-])[\w@$]{1,15}(?![\w@$])"
    return re.sub(short_word, lambda w: w[0] if w[0].isdigit() else w[0].translate(_LEET), text)


def without_markup(text: str) -> str:
    return re.sub(r"<!--\s*-->|</?\w+>|\*+", "", text)


def _between_letters(separator: str) -> str:
    return rf"(?<![^\W_]{{2}})(?<=[^\W_]){re.escape(separator)}(?=[^\W_](?![^\W_]))"


def _passes_for_latin(word: str) -> bool:
    return all(letter.isascii() or latin_twin(letter) for letter in set(word))


def _noise(data: bytes) -> int:
    return len(_NOISE.findall(data[:_SAMPLE].decode(errors="replace")))


def _readable(data: bytes, shortest: int = 8) -> str | None:
    if len(data) < shortest or _noise(data) > min(len(data), _SAMPLE) // 8:
        return None
    return data.decode(errors="replace")
