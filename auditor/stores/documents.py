"""JSON and JSON Lines files, told apart by their content."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from auditor import limits
from auditor.errors import Unreadable, too_nested
from auditor.model import Record, Skipped, as_text
from auditor.stores.names import file_of
from auditor.stores.pages import NOT_UTF8, is_garbled
from auditor.stores.view import View

T = TypeVar("T")

_SAMPLE_LINES = 20
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_BLANK = b"\xef\xbb\xbf \t\r"


def parse(text: str) -> Any:
    """The standard library's parser, because real tools write NaN and halves of emoji, which stricter ones refuse."""
    try:
        value = json.loads(text, strict=False)
        if _ESCAPED_SURROGATE.search(text):
            # No output can hold half of a pair.
            value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    except RecursionError:
        raise too_nested() from None
    except ValueError as error:
        raise Unreadable(f"not valid JSON ({error}); repair it or export it again") from None
    return value


class Value(NamedTuple):
    """A line of a JSON Lines file or, with no line number, a whole JSON file."""

    line: int | None
    data: bytes
    parsed: Any = None
    problem: str = ""


class Document:
    def __init__(self, view: View, name: str) -> None:
        self.name = name
        self.file = file_of(name)
        self._view = view

    @cached_property
    def sample(self) -> list[Any]:
        """The first few values, for recognising the format."""
        return [value.parsed for value in self._start if not value.problem]

    @property
    def problem(self) -> str:
        return next((value.problem for value in self._start if value.problem), "")

    @property
    def is_memaudit_output(self) -> bool:
        match self.sample:
            case [{"format": "memaudit-baseline" | "memaudit-snapshot"} | {"schema_version": _, "store_findings": _}]:
                return True
        return False

    def read(self, items_of: Callable[[Any, int | None], Iterable[T]]) -> Iterator[T | Record | Skipped]:
        """What `items_of(value, line)` makes of each value. One that is damaged is a gap, and is scanned as text."""
        label = self._view.label(self.name)
        garbled = False
        for value in self._start if len(self._start) < _SAMPLE_LINES else self._values():
            garbled = garbled or (not value.data.isascii() and is_garbled(value.data, as_text(value.data)))
            try:
                if value.problem:
                    raise Unreadable(value.problem)
                yield from items_of(value.parsed, value.line)
            except Unreadable as error:
                yield Skipped(label, f"line {value.line}: {error}" if value.line else str(error))
                id = f"line {value.line}" if value.line else self.file
                yield Record(id, value.data[: limits.PAGE_BYTES], {}, self.file, value.line, "attachment")
        if garbled:
            yield Skipped(label, NOT_UTF8)
        self._view.note_change(self.name)

    @cached_property
    def _start(self) -> list[Value]:
        return list(islice(self._values(), _SAMPLE_LINES))

    def _values(self) -> Iterator[Value]:
        try:
            numbered = enumerate(self._view.lines(self.name), 1)
            values = (_value(number, line) for number, line in numbered if line.strip(_BLANK))
            start = list(islice(values, _SAMPLE_LINES))
            if start and start[0].problem:
                whole = _value(None, self._view.read(self.name))
                # Otherwise it is JSON Lines whose first line is damaged.
                if not (whole.problem and any(isinstance(value.parsed, dict) for value in start)):
                    yield whole
                    return
            yield from start
            yield from values
        except Unreadable as error:
            yield Value(None, b"", problem=str(error))


def _value(line: int | None, data: bytes) -> Value:
    try:
        return Value(line, data, parse(as_text(data)))
    except Unreadable as error:
        return Value(line, data, problem=NOT_UTF8 if is_garbled(data, as_text(data)) else str(error))
