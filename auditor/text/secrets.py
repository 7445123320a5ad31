"""Telling secrets from placeholders, and masking them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from auditor.rulebook import Rulebook, load_rules
from auditor.text.patterns import PatternSet
from auditor.text.plain import offsets, plain
from auditor.text.sources import layers

Span = tuple[int, int]

# Longer values are key bodies: never placeholders, and not repeated in prose.
_LONGEST_VALUE = 200
_LONGEST_REMEMBERED = 1000
_BLANK = re.compile(
    rb"(?i)x{6}|\*{3}|\.{3}|(?:^|[_-])your[_-]|[_-]here$|placeholder|redacted|change[_-]?(?:me|this)"
    rb"|replace[_-]?(?:me|with)"
)
_NOT_A_VALUE = re.compile(
    rb"""(?x)
    # A slot, a path or code.
      ^(?: \$[{(] | \$[A-Z_][A-Z\d_]*$ | \$[a-z_:]+$ | [<{\[] | %[(\w]+[)%] | ~?\.{0,2}/[a-z.]+/ | \w+:// )
    | ^(?: [A-Z][A-Z\d]*(?:_[A-Z\d]+)+$ | [a-z_.]{3}[A-Za-z_.]*[(\[] | [A-Za-z_]+(?:\??\.[A-Za-z_]+)+(?:!?$|[(\[]) )
    | ^(?:self|this|args|config|settings|process|env)\.\w
    # An adjective, as in "the password is required".
    | ^[a-z]+(?:ed|ing|[abl]le|al|[lrt]y|ive|[ae]nt|ect|less|id|ong|ure|own|here|ort|eak)$
    # A default that everyone knows, or the name of an algorithm.
    | (?i: ^(?:.{0,3}|x+|(?:my|db|user)?_?(?:pass(?:word|wd)?|secret|token)|postgres|root|admin|guest|test|string!?)$
         | ^(?:your|my[_-])[a-z_-]*$ | ^(?:(?:aes|sha|rsa|base|utf)-?\d+(?:-[a-z]+)?|argon2i?d?|pbkdf2|oauth2?)$ )
    """
)
_ROW = re.compile(rb"[ \t]*\|?([^\n]*)\n?")
_CELL = re.compile(rb"((?:\\\||[^|])*+)\|?")
# One word, with a letter and with a digit or a symbol.
_CELL_VALUE = re.compile(rb"""[ \t"'`*]*+(?=\S*[A-Za-z])(?=\S*[0-9!#$%^&@])([^\s"'`*]{6,}+)[ \t"'`*]*+""")
_SAMPLE = re.compile(r"(?i)example|sample|dummy|(?:^|[_-])(?:fake|test|demo|dev|local)|^[a-z]+123[!4-6]*$")
_LOCAL = re.compile(
    r"(?i)\blocalhost\b|\b127\.0\.0\.1|\b0\.0\.0\.0|\[::1\]|host\.docker\.internal|@[a-z_-]+(?:\.local)?(?::\d|/)"
    r"|(?<![a-z.])(?:local(?:ly)?|dev|development|test(?:ing|s)?|demo|seed(?:ed)?|fixtures?|compose)(?![a-z])"
)


def secret_spans(match: Any) -> list[Span]:
    """Where the secrets are in a pattern's match: its first group, or all of it. Placeholders are left out.

    A group with a name holds whatever followed a label such as "password:", which is often code or prose.
    One named `column` is the heading of a table's column, and the secrets are the cells below it.
    """
    names = match.re.groupindex
    spans = _cells_below(match) if b"column" in names else [match.span(1 if match.re.groups else 0)]
    return [(start, end) for start, end in spans if not _is_placeholder(match.string[start:end], bool(names))]


def _cells_below(table: Any) -> Iterator[Span]:
    column = table.string[table.start() : table.start(1)].lstrip(b"| \t").count(b"|")
    for row in islice(_ROW.finditer(table.string, *table.span()), 2, None):
        cell = next(islice(_CELL.finditer(table.string, *row.span(1)), column, None), None)
        if cell and (value := _CELL_VALUE.fullmatch(table.string, *cell.span(1))):
            yield value.span(1)


def _is_placeholder(value: bytes, labelled: bool) -> bool:
    if len(value) > _LONGEST_VALUE:
        return False
    return bool(not value or _BLANK.search(value) or (labelled and _NOT_A_VALUE.search(value)))


def is_sample(value: str) -> bool:
    """Whether a value is made up, like the keys in vendors' manuals. It is masked all the same."""
    return len(value) <= _LONGEST_VALUE and bool(_SAMPLE.search(value))


def is_local(surroundings: str) -> bool:
    """Whether the words around a password place it on a developer's own machine."""
    return bool(_LOCAL.search(surroundings))


class Masker:
    """Replaces secrets with asterisks, wherever they recur in a text. Lengths and lines do not change."""

    def __init__(self, rules: Rulebook) -> None:
        secret_rules = (rule for rule in rules.values() if rule.category == "secret")
        self._patterns = PatternSet((rule, pattern) for rule in secret_rules for pattern in rule.patterns)
        # A report masks the same ids, messages and quotes again for each finding.
        self._remembered = lru_cache(maxsize=1024)(self._masked)

    def __call__(self, text: str) -> str:
        return self._remembered(text) if len(text) <= _LONGEST_REMEMBERED else self._masked(text)

    def _masked(self, text: str) -> str:
        data = text.encode(errors="replace")
        spans = list(self._spans(data))
        values = {text[start:end] for start, end in spans}
        encoded = set()
        for layer in layers(data):
            if layer.origin:
                decoded = layer.data.decode()
                # A rewritten line repeats the secrets that stand in it as they are.
                if {decoded[start:end] for start, end in self._spans(layer.data)} - values:
                    encoded.add(layer.origin.span)
        if not spans and not encoded:
            return text
        if short := [value for value in values if len(value) <= _LONGEST_VALUE]:
            finder = AhoCorasick(short, MatchKind.LeftmostLongest, implementation=Implementation.ContiguousNFA)
            spans += ((start, end) for _, start, end in finder.find_matches_as_indexes(text))
        byte = character = 0
        for start, end in sorted(encoded):
            byte, character = start, character + len(data[byte:start].decode())
            spans.append((character, character + len(data[start:end].decode())))
        characters = list(text)
        for start, end in spans:
            characters[start:end] = masked_whole(text[start:end])
        return "".join(characters)

    def _spans(self, data: bytes) -> Iterator[Span]:
        """The secrets in one layer, counted in characters."""
        matches, stopped = self._patterns.matches(plain(data))
        if stopped:
            # What was not searched may hold more.
            yield 0, len(data.decode())
        elif spans := [span for _, match in matches for span in secret_spans(match)]:
            ends = offsets(data.decode())
            yield from ((bisect_right(ends, start), bisect_left(ends, end) + 1) for start, end in spans)


def masked_whole(text: str) -> str:
    return "\n".join("*" * len(line) for line in text.split("\n"))


@cache
def masker(rules: Rulebook | None = None) -> Masker:
    return Masker(rules or load_rules())
