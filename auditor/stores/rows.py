"""Rows, objects and payloads as records: what every format but the folders of pages shares."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from auditor import fields, limits
from auditor.errors import Unreadable, too_nested
from auditor.fields import squash
from auditor.model import Record

Role = Literal["memory", "attachment", "past"]

# A name that every record under it repeats is cut to this length, and scanned in full just once.
NAME_LENGTH = 200
# The usual names of a row's text and id. The earliest listed wins.
USUAL = {
    "text": "text memory content claim body page_content document memory_text memory_content note notes fact "
    "observation statement value data message entry summary",
    "id": "id memory_id record_id claim_id note_id uuid key",
}
_RANKS = {kind: {squash(name): n for n, name in enumerate(names.split())} for kind, names in USUAL.items()}
# Objects under these names hold a row's own fields.
_ENVELOPES = ("value", "payload", "data", "content", "memory", "properties", "fields", "record", "metadata")
# Too short to say anything, or a uuid, a hash or a time.
_MUTE = re.compile(r"[!-~]{0,15}|[0-9a-fA-F:.+TZ -]{0,64}")


def record(
    id: str,
    text: str,
    metadata: Mapping[str, Any],
    file: str,
    line: int | None = None,
    role: Role = "memory",
    **known: Any,
) -> Record:
    """`known` are fields that the format itself gives. They win over the metadata, and are not scanned."""
    if len(text) > limits.PAGE_BYTES:
        raise Unreadable(f"a text is larger than the limit of {limits.PAGE_BYTES // limits.MIB} MiB; split it")
    values = fields.canonical(metadata) | fields.canonical(known)
    extras = _extras(metadata, text)
    if len(id) > 30 and id != text and role == "memory" and (id.count(" ") + id.count("_") + id.count("-")) > 4:
        extras += (("id", id),)
    return Record(id, text.encode(), values, file, line, role, extras)


def from_value(id: str, value: Any, file: str, line: int | None = None, role: Role = "memory", **known: Any) -> Record:
    """A value of any shape. Its text is what a usual name holds or, failing that, all of its strings."""
    if isinstance(value, str):
        return record(id, value, {}, file, line, role, **known)
    row = opened(value) if isinstance(value, dict) else {"": value}
    if (key := text_key(row)) is None:
        text = "\n\n".join(text for text in dict.fromkeys(strings(row)) if text not in {id, f"id: {id}"})
        whole = record(id, text, {}, file, line, role, **known)
        return whole._replace(fields={**record(id, "", row, file).fields, **whole.fields})
    # A claim or a summary is a field as well as the text.
    metadata = row if squash(key) in {"claim", "summary"} else without(row, key)
    return record(id, row[key], metadata, file, line, role, **known)


def created_at(record: Record, time: object) -> Record:
    """The time of writing stands in where the record's own metadata gives no date."""
    return record._replace(fields=fields.canonical({"created": time}) | dict(record.fields))


def opened(row: dict[str, Any]) -> dict[str, Any]:
    """The row with the fields of its envelope at the top, as when a payload holds the text."""
    for _ in range(3):
        inner = next((key for key in _ENVELOPES if isinstance(row.get(key), dict)), None)
        if inner is None or text_key(row) is not None:
            break
        row = without(row, inner) | {
            f"{inner}.{key}" if key in row and key != inner else key: item for key, item in row[inner].items()
        }
    return row


def text_key(row: Mapping[str, Any]) -> str | None:
    """The key of the row's text. An empty one counts only if there is no other."""
    keys = [key for key in usual_keys("text", row) if isinstance(row[key], str)]
    return next((key for key in keys if row[key].strip()), keys[0] if keys else None)


def usual_keys(kind: str, row: Mapping[str, Any]) -> list[str]:
    ranks = _RANKS[kind]
    return sorted((key for key in row if squash(key) in ranks), key=lambda key: ranks[squash(key)])


def without(row: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in row.items() if key not in keys}


def strings(value: Any) -> Iterator[str]:
    """Every string in nested data, and every key that could be a sentence."""
    for key, item in _leaves(value):
        if isinstance(item, str) and item.strip():
            yield item if key is None or _MUTE.fullmatch(item) or " " in item else f"{key}: {item}"


def _extras(metadata: Mapping[str, Any], text: str) -> tuple[tuple[str, str], ...]:
    """Prose is scanned under its own key. Single words, which may still be secrets or encoded, go together."""
    prose: dict[tuple[str, str], None] = {}
    words = []
    for key, value in _leaves(metadata):
        if isinstance(value, str) and value != text and not _MUTE.fullmatch(value):
            if " " in value or not value.isascii():
                prose[key or "key", value] = None
            else:
                words.append(f"{key}: {value}")
    return (*prose, ("metadata", "\n\n".join(sorted(words)))) if words else tuple(prose)


def _leaves(value: Any, key: str | None = "", depth: int = 0) -> Iterator[tuple[str | None, Any]]:
    """Scalars by their own key, and keys that could be a sentence by None."""
    if depth > limits.NESTING:
        raise too_nested()
    if isinstance(value, dict):
        for name, item in value.items():
            if len(name) > 30 or name.count(" ") > 1:
                yield None, name
            if isinstance(item, dict | list):
                yield from _leaves(item, name[:40], depth + 1)
            else:
                yield name[:40], item
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item, key, depth + 1)
    else:
        yield key, value
