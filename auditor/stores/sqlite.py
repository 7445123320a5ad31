"""Reading SQLite databases in the evidence, without touching them or running anything in them."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from auditor import limits
from auditor.errors import Unreadable
from auditor.stores.view import View

MAGIC = b"SQLite format 3\0"
SUFFIXES = (".sqlite3", ".sqlite", ".db")

_ORDINARY_TABLE = re.compile(r"create\s+table\b", re.IGNORECASE)
# Newer versions of SQLite ask about the function in a column's default, such as CURRENT_TIMESTAMP.
_ALLOWED = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_PRAGMA, sqlite3.SQLITE_FUNCTION}
_FIRST_ROWID, _LAST_ROWID = -(1 << 63), (1 << 63) - 1
# Damage is stepped over a row at a time, then in growing strides, and at last given up on.
_SINGLE_STEPS = 1000
_FAILURES = 100_000
# An error message that quotes a damaged schema may not be text.
_DAMAGE = (sqlite3.Error, UnicodeError)

# A tuple of cells, each of any type.
Row = Any


def with_sidecars(name: str) -> list[str]:
    return [name + suffix for suffix in ("", "-wal", "-shm", "-journal")]


def as_string(cell: object) -> str:
    """SQLite lets any column hold any type."""
    return "" if cell is None else cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


class Database:
    """A private copy of a database. Whatever cannot be read becomes a gap in the view, and `whole` turns false."""

    def __init__(self, view: View, name: str, copy: Path | Unreadable) -> None:
        self.name = name
        self.whole = True
        # The stored columns of ordinary tables. Reading a view, a virtual table or a generated column runs its code.
        self.tables: dict[str, set[str]] = {}
        self._view = view
        self._lenient = False
        if isinstance(copy, Unreadable):
            self.gap(str(copy))
            return
        self._copy = copy
        self._size = sum(file.stat().st_size for file in copy.parent.iterdir())
        try:
            self._list_tables()
        except _DAMAGE as error:
            self.gap(f"a damaged database ({error}); restore or rebuild it")
            self._lenient = True
            with suppress(*_DAMAGE):
                self._list_tables()

    def has(self, table: str, *columns: str) -> bool:
        return table in self.tables and self.tables[table].issuperset(columns)

    def gap(self, reason: str) -> None:
        """Rows may be missing."""
        self.whole = False
        self.note(reason)

    def note(self, reason: str) -> None:
        """A gap that leaves every row accounted for."""
        self._view.skip(self.name, reason)

    def expect_version(self, found: object, known: bool) -> None:
        if not known:
            self.note(f"unknown schema version {found}, read as the latest known one; upgrade memaudit or export it")

    def rows(self, table: str, *columns: str, optional: tuple[str, ...] = ()) -> Iterator[Row]:
        """The rows in the order of writing. An optional column that the table lacks is None."""
        if not self.has(table, *columns):
            if self.whole or self.tables:
                self.gap(f"has no ordinary table '{table}' that stores {', '.join(columns)}; restore or rebuild it")
            return
        names = ", ".join(f"[{name}]" if name in self.tables[table] else "null" for name in columns + optional)
        # Column defaults and shared pages can make a small file give any amount of text.
        allowance = 4 * self._size + limits.PAGE_BYTES
        try:
            with self._connect() as connection:
                for row in self._select(connection, table, names):
                    allowance -= sum(len(cell) for cell in row if isinstance(cell, str | bytes)) or 1
                    if allowance < 0:
                        self.gap(f"the table '{table}' expands past the limit of 4 times the file's size; rebuild it")
                        return
                    # The missing end of a truncated file reads as rows of nulls.
                    if self.whole or any(row):
                        yield row
        except _DAMAGE as error:
            self.gap(f"the table '{table}' is damaged ({error}); restore or rebuild it")

    def _select(self, connection: sqlite3.Connection, table: str, names: str) -> Iterator[Row]:
        query = f"select {names}, _rowid_ from [{table}] not indexed where _rowid_ >= ? order by _rowid_ limit ?"
        if "_rowid_" in self.tables[table] or not _compiles(connection, query):
            yield from connection.execute(f"select {names} from [{table}]")
            return
        start, failures, in_a_row = _FIRST_ROWID, 0, 0
        while start <= _LAST_ROWID and failures < _FAILURES:
            # Python fetches a row ahead, and so loses the last good one unless it is asked for alone.
            probing = in_a_row > 0
            try:
                before = start
                for row in connection.execute(query, (start, 1 if probing else -1)):
                    if row[-1] < start:
                        raise sqlite3.DatabaseError("rows are out of order")
                    start, in_a_row = row[-1] + 1, 0
                    yield row[:-1]
                if not probing or start == before:
                    return
            except sqlite3.DatabaseError as error:
                if not failures:
                    self.gap(f"rows of '{table}' are damaged ({error}); the others were read. Restore it from a backup")
                if probing:
                    start = max(0, start + (1 << max(0, in_a_row - _SINGLE_STEPS)))
                failures, in_a_row = failures + 1, in_a_row + 1

    def _list_tables(self) -> None:
        with self._connect() as connection:
            for name, sql in connection.execute("select name, sql from sqlite_master where type = 'table'").fetchall():
                if _ORDINARY_TABLE.match(as_string(sql)) and as_string(name).isidentifier():
                    # Unlike table_xinfo, this leaves out generated columns.
                    columns = connection.execute(f"pragma table_info([{as_string(name)}])")
                    self.tables[as_string(name).lower()] = {column[1].lower() for column in columns}

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._copy)) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.PAGE_BYTES)
            # A writable schema makes SQLite bear with a truncated file, and with schema entries that do not parse.
            connection.executescript(
                f"pragma writable_schema = {self._lenient:d}; pragma trusted_schema = off;"
                "pragma query_only = on; pragma cell_size_check = on"
            )
            connection.set_authorizer(_only_read_tables)
            yield connection


def _only_read_tables(action: int, *details: str | None) -> int:
    inside_view = details[-1] is not None
    return sqlite3.SQLITE_OK if action in _ALLOWED and not inside_view else sqlite3.SQLITE_DENY


def _compiles(connection: sqlite3.Connection, query: str) -> bool:
    """A table declared WITHOUT ROWID has none to ask for."""
    try:
        connection.execute(query, (0, 0))
    except sqlite3.OperationalError:
        return False
    return True
