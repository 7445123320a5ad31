"""Quoting what changed between two texts."""

import difflib

from auditor.rulebook import Rulebook
from auditor.text.secrets import masker

# difflib is quadratic, so it gets no more than this, from the first line that differs.
_LINES = 300


def difference(rules: Rulebook, before: str, after: str) -> str:
    """Removed lines after `-` and added ones after `+`; nothing if only blank lines differ."""
    old, new = ([line for line in masker(rules)(text).splitlines() if line.strip()] for text in (before, after))
    same = next(
        (n for n, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), min(len(old), len(new))
    )
    old, new = old[same : same + _LINES], new[same : same + _LINES]
    changed = [line for line in difflib.unified_diff(old, new, n=0) if line[:2] != "@@"][2:]
    return "\n".join(f"{line[0]} {line[1:]}" for line in changed)
