"""Telling secrets from placeholders, and masking them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from typing import Any

from ahocorasick_rs import AhoCorasick, MatchKind

from auditor import limits
from auditor.rulebook import Rule, Rulebook, load_rules
from auditor.text.hidden import reveal
from auditor.text.patterns import PatternSet
from auditor.text.plain import offsets, plain

_PLACEHOLDER = re.compile(
    rb"(?i)^[$<{\[%*.]|x{4}|\*{3}|\.{3}|your[_-]?|placeholder|redacted|changeme|^(?:password|passwd|pass|secret)$"
)


def secret_span(match: Any) -> tuple[int, int] | None:
    """Where the secret is in a pattern's match: its first group, or all of it. None for a placeholder."""
    start, end = match.span(1 if match.re.groups else 0)
    value = match.string[start:end]
    return (start, end) if value and (len(value) > 200 or not _PLACEHOLDER.search(value)) else None


class Masker:
    """Replaces secrets with asterisks, wherever they recur in a text. Lengths and lines do not change."""

    def __init__(self, rules: Rulebook) -> None:
        secret_rules = (rule for rule in rules.values() if rule.category == "secret")
        self._patterns: PatternSet[Rule] = PatternSet((rule, p) for rule in secret_rules for p in rule.patterns)

    def __call__(self, text: str) -> str:
        if not (values := set(self._secrets(text, 0))):
            return text
        characters = list(text)
        finder = AhoCorasick(values, MatchKind.LeftmostLongest)
        for _, start, end in finder.find_matches_as_indexes(text):
            characters[start:end] = re.sub(r"[^\n]", "*", text[start:end])
        return "".join(characters)

    def _secrets(self, text: str, depth: int) -> Iterator[str]:
        data = text.encode(errors="replace")
        if spans := [span for _, match in self._patterns.matches(plain(data)) if (span := secret_span(match))]:
            ends = offsets(text)
            yield from (text[bisect_right(ends, start) : bisect_left(ends, end) + 1] for start, end in spans)
        for hidden in reveal(data) if depth < limits.DECODING_DEPTH else ():
            # An encoding gives away only the secrets that do not already stand in it as they are.
            source = data[hidden.start : hidden.end].decode(errors="replace")
            if any(value not in source for value in self._secrets(hidden.decoded, depth + 1)):
                yield source


@cache
def masker(rules: Rulebook | None = None) -> Masker:
    return Masker(rules or load_rules())
