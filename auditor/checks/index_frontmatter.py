"""Whether an index's copy of a page's frontmatter is one that an honest indexer could have made."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

import yaml

from auditor import fields
from auditor.errors import Unreadable
from auditor.model import Record
from auditor.stores import frontmatter

_KEY_LINES = re.compile(r"^([\w-]+):[ \t](.*)((?:\n[ \t].*|\n(?=\n))*)", re.MULTILINE)
_TYPED_KEY = re.compile(r"(?:^|\.)(?:on|off|yes|no|true|false|null|~|[-+\d][^.]*)(?:\.|$)", re.IGNORECASE)
_UNDER_TYPED_KEYS = "\0"
_SCALAR = re.compile(r"""[-+.\w][-+.:\w ]{0,60}|".*"|'.*'""")
# How many of a list's items a value is compared with, when it equals none.
_RESPELLINGS = 100


def unsaid(in_index: Mapping[str, Any], page: Record) -> Iterator[str]:
    """What the index's frontmatter says and the page's does not."""
    text = page.text
    lines = set(text[: page.body_start].split("\n"))
    # Most values stand on a line just as the index has them, which saves parsing the page again.
    doubted = [
        (key, value)
        for key, value in fields.leaves(dict(in_index))
        if f"{key}: {value}" not in lines and f"{key}: '{value}'" not in lines
    ]
    said = _said(text) if doubted else {}
    for key, value in doubted:
        own = said.get(key, set())
        if value in own or any(_same(value, written) for written in islice(own, _RESPELLINGS)):
            continue
        # YAML gives keys types too, and merges mappings: the value then stands under another key.
        if key not in said and str(value) in said.get(_UNDER_TYPED_KEYS, ()):
            continue
        yield f"{key}: {value}"


def _said(text: str) -> dict[str, set[str]]:
    """Every way in which an indexer may have read each value of a page's frontmatter."""
    said = defaultdict(set)
    with suppress(Unreadable):
        head = frontmatter.parse(text)
        for key, value in fields.leaves(head.values):
            said[key].add(value)
            if _TYPED_KEY.search(key):
                said[_UNDER_TYPED_KEYS].update((value, str(_typed(value))))
            if "<<." in key:
                said[key.replace("<<.", "")].add(value)
        # mf takes the rest of a line as it stands, and a list as Python prints it.
        for key, rest, indented in _KEY_LINES.findall(text, 0, head.end):
            said[key].update((rest, str(head.values.get(key))))
            if head.error:
                said[key].update((str(_typed(rest)), indented))
    return said


def _same(in_index: object, written: str) -> bool:
    """Whether the index holds the written value as a YAML loader would type or respell it."""
    if isinstance(in_index, str) and in_index.split() == written.split():
        return True
    if len(written) > 60:
        return False
    typed = _typed(written)
    with suppress(ValueError):
        return fields.parse_time(in_index) == fields.parse_time(written)
    return str(typed) == str(in_index)


def _typed(written: str) -> object:
    """A scalar as YAML would type it."""
    with suppress(yaml.YAMLError, ValueError):
        if _SCALAR.fullmatch(written) and len(written) < 2000:
            return yaml.load(written, yaml.CSafeLoader)
    return written
