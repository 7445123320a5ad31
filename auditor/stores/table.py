"""CSV as people save it: any usual separator, and titles or empty rows around the header."""

import csv
import io
from collections.abc import Iterator, Mapping
from itertools import chain, count, islice
from typing import TYPE_CHECKING, NamedTuple

from auditor import fields, limits
from auditor.fields import squash
from auditor.model import Record, Skipped, as_text
from auditor.stores import rows
from auditor.stores.names import file_of
from auditor.stores.pages import NOT_UTF8, is_garbled
from auditor.stores.view import View

if TYPE_CHECKING:
    from _csv import Reader

SUFFIXES = (".csv", ".tsv")

_SEPARATORS = ",;\t|"
_HEAD_BYTES = 1 << 16
_HEAD_LINES = 30
_KNOWN = {squash(name) for pair in (*fields.SPELLINGS.items(), *rows.USUAL.items()) for name in " ".join(pair).split()}


class Header(NamedTuple):
    separator: str
    # From 0.
    line: int


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def find_header(view: View, name: str, field_names: Mapping[str, str]) -> Header | None:
    """The first line with a column for the text, split so that most columns are known. One word may be a title."""
    lines = list(islice(_lines(as_text(view.head(name, _HEAD_BYTES))), _HEAD_LINES))
    named_text = squash(field_names.get("text", "text"))
    candidates = []
    for separator in _SEPARATORS:
        for number, line in enumerate(lines):
            cells = [cell for cell in next(_reader(iter([line]), separator, strict=False), []) if cell.strip()]
            names = set(map(squash, cells))
            if named_text in names or rows.usual_keys("text", dict.fromkeys(cells)):
                candidates.append(((len(cells) > 1, -number, len(names & _KNOWN)), Header(separator, number)))
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None


def read(view: View, name: str, header: Header) -> Iterator[Row | Record | Skipped]:
    label, file = view.label(name), file_of(name)
    data = view.read(name)
    view.note_change(name)
    if is_garbled(data, text := as_text(data)):
        yield Skipped(label, NOT_UTF8)
    lines = list(_lines(text))
    names = next(_reader(iter([lines[header.line]]), header.separator, strict=False))
    too_long = [name for name in names if len(name) > rows.NAME_LENGTH]
    if (title := "".join(lines[: header.line] + too_long)).strip(_SEPARATORS + '" \r\n'):
        yield rows.record("title rows", title, {}, file, 1, "attachment")
    columns = _distinct(names)
    reader = _reader(iter(lines[header.line + 1 :]), header.separator, strict=True)
    while (start := header.line + 1 + reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error as error:
            yield Skipped(label, f"line {start + 1}: not valid CSV ({error}); check its quotes")
            damaged = "".join(lines[start : header.line + 1 + reader.line_num]).encode()[: limits.PAGE_BYTES]
            yield Record(f"line {start + 1}", damaged, {}, file, start + 1, "attachment")
            continue
        if any(map(str.strip, cells[len(columns) :])):
            yield Skipped(label, f"line {start + 1}: more cells than the header has; quote text that holds a separator")
        if cells != names and any(map(str.strip, cells)):
            extra = (f"column {number}" for number in count(len(columns) + 1))
            yield Row(start + 1, dict(zip(chain(columns, extra), map(str.strip, cells), strict=False)))


def _lines(text: str) -> io.StringIO:
    return io.StringIO(text, newline="")


def _reader(lines: Iterator[str], separator: str, strict: bool) -> "Reader":
    csv.field_size_limit(max(csv.field_size_limit(), limits.PAGE_BYTES))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _distinct(names: list[str]) -> list[str]:
    columns: dict[str, None] = {}
    for number, name in enumerate((name.strip()[: rows.NAME_LENGTH] for name in names), 1):
        columns[name if name and name not in columns else f"{name} column {number}".strip()] = None
    return list(columns)
