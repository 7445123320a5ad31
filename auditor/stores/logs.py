"""Retrieval logs that lie among the stores. They are not memory, so the text in them is scanned as past text."""

from collections.abc import Iterator
from typing import Any

from auditor.errors import Unreadable
from auditor.model import Record, Skipped
from auditor.stores import rows
from auditor.stores.documents import Document
from auditor.stores.history import as_past
from auditor.stores.reader import Found, Item, Search, in_one_file

ORDER = 40
FORMAT = "retrieval log"
CAVEAT = "Its recalls were not analysed unless it was given with --log."


def find(search: Search) -> Iterator[Found]:
    for document in search.documents():
        if document.sample and _is_logged(_entries(document.sample[0])[0]):
            yield in_one_file(FORMAT, CAVEAT, document.name, _read(document, search.view.label(document.name)))


def _entries(value: Any) -> list[Any]:
    return value if isinstance(value, list) and value else [value]


def _is_logged(entry: Any) -> bool:
    match entry:
        case {"time": _, "records": list(ids)}:
            return all(isinstance(id, str | int) for id in ids)
        case {"type": str(kind), "source": _}:
            return "models_usage" in entry or kind in {"MemoryQueryEvent", "TextMessage"}
    return False


def _read(document: Document, label: str) -> Iterator[Item]:
    seen: set[str] = set()

    def texts(value: Any, line: int | None) -> Iterator[Record]:
        for entry in _entries(value):
            if not _is_logged(entry):
                raise Unreadable("not an entry of a retrieval log; remove or repair it")
            for text in rows.strings(rows.without(entry, "time", "created_at", "id", "records")):
                if text.count(" ") > 2 and text not in seen:
                    seen.add(text)
                    record = Record(f"line {line or 1}", text.encode(), {}, document.file, line)
                    yield as_past(record, "logged", entry.get("time") or entry.get("created_at"))

    yield Skipped(
        label, "a retrieval log, not a memory store; pass it with --log to check what was recalled", gap=False
    )
    yield from document.read(texts)
