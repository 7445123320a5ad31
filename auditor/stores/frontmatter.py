"""A page's YAML frontmatter, as nested text. No tag is resolved and no value is given a type."""

import re
from typing import Any, NamedTuple

import yaml
from yaml import events

from auditor import limits
from auditor.errors import Unreadable

_OPENING = re.compile(r"\s*---[ \t]*\n")
_CLOSING = re.compile(r"\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_KEY_LINE = re.compile(r"^([\w-]+):[ \t]+(.*)", re.MULTILINE)


class Frontmatter(NamedTuple):
    values: dict[str, Any]
    # Where the body starts.
    end: int = 0
    error: str = ""
    # Every key and value that the page may not spell out as it is read: escaped or on several lines.
    encoded: tuple[str, ...] = ()


def parse(text: str) -> Frontmatter:
    if not (opening := _OPENING.match(text)):
        return Frontmatter({})
    if not (closing := _CLOSING.search(text, opening.end() - 1)):
        return Frontmatter({}, error="it is never closed")
    block = text[opening.end() : closing.start() + 1]
    encoded: list[str] = []
    try:
        values = _load(block, encoded)
    except yaml.YAMLError as error:
        problem = getattr(error, "problem", None) or "it has a character that YAML forbids"
        if "nesting depth" in problem:
            # libyaml can reach its own limit while it looks ahead.
            raise _refusal(f"{limits.NESTING} levels of nesting") from None
        # Lenient tools still read `title: a: b`, so its fields are kept.
        values = {key: value.strip().strip("'\"") for key, value in _KEY_LINE.findall(block)}
        return Frontmatter(values, closing.end(), f"it is not YAML ({problem})", tuple(encoded))
    if not isinstance(values, dict):
        return Frontmatter({}, closing.end(), "it is not a mapping" if values else "", tuple(encoded))
    return Frontmatter(values, closing.end(), "", tuple(encoded))


def _load(block: str, encoded: list[str]) -> Any:
    """Build values from parser events, since `yaml.load` has no limit on depth or on aliases."""
    stack: list[list[Any]] = [[]]
    opened: list[tuple[str | None, int, int]] = []
    anchors: dict[str | None, tuple[Any, int, int]] = {}
    aliases = size = characters = 0
    allowance = limits.DECODING_EXPANSION * (len(block) + 1000)
    parser = yaml.CBaseLoader(block)
    while event := parser.get_event():
        if isinstance(event, events.ScalarEvent):
            stack[-1].append(event.value)
            size, characters = size + 1, characters + len(event.value) + 1
            anchors[event.anchor] = event.value, 1, len(event.value) + 1
            if event.style == '"' and "\\" in _spelling(block, event):
                encoded.append(event.value)
        elif isinstance(event, events.CollectionStartEvent):
            stack.append([])
            opened.append((event.anchor, size, characters))
            size += 1
            if len(opened) > limits.NESTING:
                raise _refusal(f"{limits.NESTING} levels of nesting")
        elif isinstance(event, events.CollectionEndEvent):
            value: Any = stack.pop()
            if isinstance(event, events.MappingEndEvent):
                keys = [key if isinstance(key, str) else "?" for key in value[::2]]
                value = dict(zip(keys, value[1::2], strict=True))
            anchor, size_before, characters_before = opened.pop()
            anchors[anchor] = value, size - size_before, characters - characters_before
            stack[-1].append(value)
        elif isinstance(event, events.AliasEvent):
            if event.anchor not in anchors:
                raise yaml.MarkedYAMLError(problem="an alias has no anchor")
            value, more_values, more_characters = anchors[event.anchor]
            stack[-1].append(value)
            size, characters = size + more_values, characters + more_characters
            if (aliases := aliases + 1) > limits.YAML_ALIASES:
                raise _refusal(f"{limits.YAML_ALIASES} aliases")
            if characters > allowance:
                raise _refusal(f"{limits.DECODING_EXPANSION} times its size, counting what aliases repeat")
        if size > limits.YAML_VALUES:
            raise _refusal(f"{limits.YAML_VALUES:,} values, counting what aliases repeat")
    return stack[0][0] if stack[0] else None


def _spelling(block: str, event: Any) -> str:
    return block[event.start_mark.index : event.end_mark.index + 1]


def _refusal(limit: str) -> Unreadable:
    return Unreadable(f"its frontmatter is past the limit of {limit}, and was scanned only as text; simplify it")
