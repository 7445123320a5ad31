"""A baseline or snapshot kept in the scanned folder. It holds no memories, but an agent could read its prose."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from auditor.model import Skipped
from auditor.stores import rows
from auditor.stores.reader import Found, Item, Search, in_one_file

# Just before exports, so that the marker cannot take a real store away from its reader.
ORDER = 59
FORMAT = "memaudit file"
CAVEAT = "A baseline or snapshot counts only when it is named with --baseline or --snapshot."

_KEYS = {"format", "version", "paths", "entries"}
# A hash, a date or a plain name, under its key.
_MUTE = re.compile(r"\w+: [\w./#*-]{0,64}", re.ASCII)


def find(search: Search) -> Iterator[Found]:
    for document in search.documents():
        match document.sample:
            case [{"format": "memaudit-baseline" | "memaudit-snapshot"} as value] if value.keys() == _KEYS:
                read = partial(_read, document.file, search.view.label(document.name))
                yield in_one_file(FORMAT, CAVEAT, document.name, document.read(read))


def _read(file: str, label: str, value: Any, line: int | None) -> Iterator[Item]:
    yield Skipped(label, "memaudit's own file, scanned only as text", gap=False)
    prose = (text for text in rows.strings(value) if " " in text and not _MUTE.fullmatch(text))
    if text := "\n\n".join(dict.fromkeys(prose)):
        yield rows.record(file, text, {}, file, line, "attachment")
