"""Any JSON, JSON Lines or CSV export whose records' text has a usual name, or one given with `--field`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, zip_longest
from typing import Any

from auditor import limits
from auditor.errors import Unreadable, too_nested
from auditor.fields import squash
from auditor.model import Record, Skipped
from auditor.stores import rows, table
from auditor.stores.documents import Document
from auditor.stores.names import file_of
from auditor.stores.reader import Found, Search, in_one_file

ORDER = 60
FORMAT = "export"
CAVEAT = "It is a copy, with no hashes or history: nothing shows that it is complete, or that the store still agrees."

# Lists under these names hold records even when their items are bare strings.
_LISTS = {"", "memories", "memory", "records", "facts", "notes", "claims", "observations", "entries", "items"}


def find(search: Search) -> Iterator[Found]:
    for document in search.documents():
        if not document.is_memaudit_output and any(map(_Rows(search, document.name).are_in, document.sample)):
            yield in_one_file(FORMAT, CAVEAT, document.name, read(search, document))
    for name in search.other_names:
        if name.lower().endswith(table.SUFFIXES) and (
            header := table.find_header(search.view, name, search.field_names)
        ):
            yield in_one_file(FORMAT, CAVEAT, name, _read_table(search, name, header))


def read(search: Search, document: Document) -> Iterator[Record | Skipped]:
    reader = _Rows(search, document.name)
    yield from document.read(reader.read_value)
    reader.name_unused_fields()


def _read_table(search: Search, name: str, header: table.Header) -> Iterator[Record | Skipped]:
    reader = _Rows(search, name)
    for item in table.read(search.view, name, header):
        for made in reader.read_row(item.cells, item.line) if isinstance(item, table.Row) else [item]:
            # A row of units or of totals has no text.
            yield made._replace(role="attachment") if isinstance(made, Record) and not made.data else made
    reader.name_unused_fields()


class _Rows:
    """Finds the records of one file, wherever in it they are."""

    def __init__(self, search: Search, name: str) -> None:
        self._view = search.view
        self._name = name
        self._file = file_of(name)
        self._columns = search.field_names
        self._unused = dict(search.field_names)
        self._numbers = count(1)

    def are_in(self, value: Any) -> bool:
        try:
            return any(self._is_record(row) or isinstance(row, str) for _, row in self._split(value, "", 0, []))
        except Unreadable:
            return False

    def read_value(self, value: Any, line: int | None) -> Iterator[Record | Skipped]:
        around: list[Any] = []
        found = list(self._split(value, "", 0, around))
        if not found and line and isinstance(value, dict):
            found, around = [("", value)], []
        for key, row in found:
            yield from self.read_row(row, line, key)
        if text := "\n\n".join(dict.fromkeys(text for part in around for text in rows.strings(part) if len(text) > 15)):
            yield rows.record(f"line {line}" if line else self._file, text, {}, self._file, line, "attachment")

    def read_row(self, row: Any, line: int | None, key: str = "") -> Iterator[Record | Skipped]:
        id = key or f"row-{next(self._numbers)}"
        try:
            if isinstance(row, dict):
                row = rows.opened(self._renamed(row))
                own = (key for key in rows.usual_keys("id", row) if isinstance(row[key], str | int | float))
                id = next(filter(None, (str(row[key]).strip() for key in own)), id)
            record = rows.from_value(id, row, self._file, line)
        except Unreadable as error:
            yield Skipped(self._view.label(self._name), f"the record {id}: {error}")
        else:
            yield record

    def name_unused_fields(self) -> None:
        for name, column in self._unused.items():
            self._view.skip(self._name, f"has no column '{column}', so --field {name}={column} did nothing", gap=False)

    def _split(self, value: Any, key: str, depth: int, around: list[Any]) -> Iterator[tuple[str, Any]]:
        """Each record, with its key if it has one. All else goes into `around`."""
        if depth > limits.NESTING:
            raise too_nested()
        if isinstance(value, list) and self._is_list_of_records(value, key):
            yield from (("", row) for row in value if row)
        elif (
            isinstance(value, dict) and isinstance(value.get("ids"), list) and isinstance(value.get("documents"), list)
        ):
            yield from _from_columns(value, around)
        elif self._is_record(value) and not self._is_wrapper(value):
            yield key, value
        elif isinstance(value, dict | list):
            for name, item in value.items() if isinstance(value, dict) else (("", item) for item in value):
                if isinstance(item, dict | list):
                    around.append({name: None})
                    yield from self._split(item, name, depth + 1, around)
                else:
                    around.append({name: item})
        else:
            around.append(value)

    def _is_record(self, value: Any) -> bool:
        return isinstance(value, dict) and rows.text_key(rows.opened(self._renamed(value))) is not None

    def _is_list_of_records(self, items: list[Any], key: str) -> bool:
        if squash(key) in _LISTS and items and all(isinstance(item, str) for item in items):
            return True
        return any(self._is_record(item) and not self._is_wrapper(item) for item in items)

    def _is_wrapper(self, value: Mapping[str, Any]) -> bool:
        """An export's own note or summary does not make it one record."""
        has_id = bool(rows.usual_keys("id", value))
        levels = [value, *(item for item in value.values() if isinstance(item, dict))]
        lists = ((squash(key), item) for level in levels for key, item in level.items() if isinstance(item, list))
        return any(
            any(map(self._is_record, items[:20]))
            for key, items in lists
            if key in {"memories", "records", "results"} or not (has_id or key == "evidence")
        )

    def _renamed(self, row: dict[str, Any]) -> dict[str, Any]:
        """The row with the user's columns under memaudit's names, which win over every other spelling."""
        for name, column in self._columns.items():
            for value, rest in _taken(row, column):
                self._unused.pop(name, None)
                row = {f"own {key}" if squash(key) == squash(name) else key: item for key, item in rest.items()}
                row[name] = "\n\n".join(rows.strings(value)) if name == "text" and not isinstance(value, str) else value
        return row


def _taken(row: dict[str, Any], column: str) -> Iterable[tuple[Any, dict[str, Any]]]:
    """A column's value and the row without it, if it has one. Dots lead into nested objects."""
    first, _, further = column.partition(".")
    for key, value in row.items():
        if key == column or squash(key) == (squash(column) or None):
            return [(value, rows.without(row, key))]
        if further and isinstance(value, dict) and squash(key) == squash(first):
            return [(inner, row | {key: rest}) for inner, rest in _taken(value, further)]
    return []


def _from_columns(value: dict[str, Any], around: list[Any]) -> Iterator[tuple[str, Any]]:
    """What Chroma's `get()` returns."""
    columns = [name for name in ("ids", "documents", "metadatas") if isinstance(value.get(name), list)]
    around.append(rows.without(value, *columns))
    for cells in zip_longest(*(value[name] for name in columns)):
        yield "", dict(zip(("id", "document", "metadata"), cells, strict=False))
