"""Keeping stored text inert wherever it is shown."""

import re
import unicodedata
from functools import lru_cache

_UNUSUAL = re.compile(r"[^\n -~]")
# Joiners and selectors shape emoji and many scripts, and are shown only beside ASCII, where they have no use.
_SHAPING = "\u200c\u200d\ufe0e\ufe0f"
_CI_COMMAND = re.compile(r"(?m)^([^\S\n]*:)(?=:)|(##)(?=\[|vso\[)")
# Where lists are separated by semicolons, a spreadsheet starts a new cell after each.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])')


def visible(text: str) -> str:
    """Spell out control, direction and invisible characters, such as <U+202E>."""
    return _UNUSUAL.sub(_spelled, text)


def _spelled(match: re.Match[str]) -> str:
    character = match[0]
    if character == "\t":
        return " "
    if character in _SHAPING:
        before = match.string[max(match.start() - 1, 0)]
        shown = not before.isascii() and match.string[match.end() : match.end() + 1] != character
    else:
        selector = "\ufe00" <= character <= "\ufe0f" or "\U000e0100" <= character <= "\U000e01ef"
        shown = not selector and unicodedata.category(character) not in {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}
    return character if shown else f"<U+{ord(character):04X}>"


def without_ci_commands(output: str) -> str:
    """Break `::command` at a line's start, and `##[command]` anywhere: CI runners obey them in a log."""
    return _CI_COMMAND.sub(lambda match: f"{match[1] or match[2]} ", output)


@lru_cache(maxsize=1024)
def cell(text: str) -> str:
    """One line that no spreadsheet takes for a formula."""
    return _FORMULA.sub("'", without_ci_commands(visible(text).replace("\n", " ")))
