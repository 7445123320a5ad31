"""Streaming one log file. Whatever cannot be read becomes a named gap."""

import gzip
import hashlib
import io
import os
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import orjson

from auditor import limits
from auditor.errors import Unreadable, UsageError
from auditor.files import path_as_text
from auditor.incident.entries import Entry, Interpreter
from auditor.model import Skipped
from auditor.stores.documents import parse

_BLANK = b"\xef\xbb\xbf \t\r\n"
_GAPS_NAMED = 20
# With this many bad lines and no good one, the file is something else.
_PATIENCE = 200


class LogFile:
    """Iterate for its recalls. After that, `gaps` and `sha256` are complete."""

    def __init__(self, path: Path) -> None:
        if os.path.isdir(path):
            raise UsageError(f"{path} is a folder. Give --log once for each file in it.")
        if not os.path.exists(path):
            raise UsageError(f"the log {path} does not exist.")
        self.path = path
        self.name = path_as_text(path)
        self.gaps: list[Skipped] = []
        self._hash = hashlib.sha256()
        self._damaged = self._understood = self._last_damaged = 0

    @property
    def sha256(self) -> str:
        """Of the text that was read, after any decompression."""
        return self._hash.hexdigest()

    def __iter__(self) -> Iterator[Entry]:
        try:
            with open(self.path, "rb") as file:
                entries = self._entries(file)
                if first := next(entries, None):
                    yield first
                    yield from entries
                elif not self.gaps:
                    self._gap("holds no recalls; check that this is the right log")
        except OSError as error:
            self._gap(f"cannot be read ({error.strerror}); check its permissions")

    def _entries(self, file: io.BufferedReader) -> Iterator[Entry]:
        interpreter = Interpreter()
        try:
            for line, value in self._values(self._lines(file)):
                if isinstance(value, dict) and "messages" in value and "records" not in value:
                    # AutoGen's TaskResult.
                    value = value["messages"]
                for item in value if isinstance(value, list) else (value,):
                    try:
                        yield from interpreter.entries(item, line)
                        self._understood += 1
                    except Unreadable as error:
                        self._damage(line, f"{error}; repair or remove it")
        except Unreadable as error:
            self._gap(str(error))
        except (EOFError, zlib.error, gzip.BadGzipFile):
            self._gap("the compressed data is damaged or cut short, so the rest was not read; restore it")
        yield from interpreter.rest()
        if self._damaged and not self._understood:
            first = self.gaps[0].reason.partition(";")[0]
            self.gaps = []
            self._gap(f"not a retrieval log ({first}); give JSON Lines with `time` and `records`, or AutoGen's events")
        elif self._damaged > _GAPS_NAMED:
            self._gap(f"damaged lines not listed: {self._damaged - _GAPS_NAMED:,}, up to line {self._last_damaged}")

    def _values(self, lines: Iterator[tuple[int, bytes]]) -> Iterator[tuple[int, Any]]:
        if (first := next(lines, None)) is None:
            return
        lines = chain([first], lines)
        if first[1].strip(_BLANK) in {b"[", b"{", b"[{"}:
            start = list(_up_to(limits.LOG_DOCUMENT_BYTES, lines))
            try:
                whole = _parsed(b"".join(line for _, line in start))
            except Unreadable:
                # Too large to be read whole, or JSON Lines whose first line was cut short.
                lines = chain(start, lines)
            else:
                yield first[0], whole
        for number, line in lines:
            try:
                value = _parsed(line)
            except Unreadable as error:
                self._damage(number, str(error))
            else:
                yield number, value

    def _lines(self, file: io.BufferedReader) -> Iterator[tuple[int, bytes]]:
        """Those that are not blank, numbered."""
        compressed = file.peek(2).startswith(b"\x1f\x8b")
        source = io.BufferedReader(gzip.GzipFile(fileobj=file)) if compressed else file
        if source.peek(2).startswith((b"\xff\xfe", b"\xfe\xff")):
            raise Unreadable("UTF-16, not UTF-8; save it as UTF-8")
        most = max(limits.ARCHIVE_EXPANSION_FLOOR, limits.LOG_EXPANSION * os.path.getsize(self.path))
        number, size, overlong = 1, 0, False
        while line := source.readline(limits.LOG_LINE_BYTES):
            self._hash.update(line)
            if compressed and (size := size + len(line)) > most:
                raise Unreadable(f"expands past the limit of {limits.LOG_EXPANSION} times its size; unpack it first")
            whole = len(line) < limits.LOG_LINE_BYTES or line.endswith(b"\n")
            if not whole and not overlong:
                longest = limits.LOG_LINE_BYTES // limits.MIB
                self._damage(number, f"longer than the limit of {longest} MiB; write one recall a line")
            elif not overlong and (line[0] == ord("{") or line.strip(_BLANK)):
                yield number, line
            overlong = not whole
            number += whole

    def _damage(self, line: int, reason: str) -> None:
        self._damaged += 1
        self._last_damaged = line
        if self._damaged <= _GAPS_NAMED:
            self._gap(f"line {line}: {reason}")
        if self._damaged >= _PATIENCE and not self._understood:
            raise Unreadable("no line could be read")

    def _gap(self, reason: str) -> None:
        self.gaps.append(Skipped(self.name, reason))


def _parsed(data: bytes) -> Any:
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError:
        if b"}\r{" in data:
            raise Unreadable("its lines end in CR alone; save it with LF or CRLF") from None
        # The slower parser takes what real tools write and the standard forbids.
        try:
            return parse(data.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise Unreadable("not UTF-8; save it as UTF-8") from None


def _up_to(size: int, lines: Iterable[tuple[int, bytes]]) -> Iterator[tuple[int, bytes]]:
    for item in lines:
        yield item
        if (size := size - len(item[1])) < 0:
            return
