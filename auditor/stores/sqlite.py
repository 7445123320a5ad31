"""Reading a SQLite database in the evidence, without touching it or running anything in it."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from auditor import limits
from auditor.errors import Unreadable
from auditor.stores.view import View

MAGIC = b"SQLite format 3\0"
SUFFIXES = (".sqlite3", ".sqlite", ".db")


def with_sidecars(name: str) -> list[str]:
    return [name + suffix for suffix in ("", "-wal", "-shm", "-journal")]


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def columns(self, table: str) -> set[str]:
        """An ordinary table's stored columns. A view or a virtual table has none, since reading it runs code."""
        ordinary = "select 1 from sqlite_master where type = 'table' and name = ? and rootpage > 0"
        if not self._connection.execute(ordinary, [table]).fetchone():
            return set()
        return {name for (name,) in self._connection.execute("select name from pragma_table_info(?)", [table])}

    def rows(self, table: str, *columns: str) -> Iterator[tuple[Any, ...]]:
        if missing := set(columns) - self.columns(table):
            raise Unreadable(f"has no ordinary table '{table}' with the columns {', '.join(sorted(missing))}")
        yield from self._connection.execute(f"select {', '.join(f'[{name}]' for name in columns)} from [{table}]")


@contextmanager
def open_database(view: View, name: str) -> Iterator[Database]:
    """Open a private copy: no mode of opening the original both sees its write-ahead log and leaves it alone."""
    with tempfile.TemporaryDirectory(prefix="memaudit-") as folder:
        for suffix in ("", "-wal", "-journal"):
            if view.exists(name + suffix):
                with open(Path(folder, "copy" + suffix), "wb") as copy:
                    copy.writelines(view.chunks(name + suffix))
        try:
            with closing(sqlite3.connect(Path(folder, "copy"))) as connection:
                connection.text_factory = lambda data: data.decode(errors="replace")
                connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 4 * limits.PAGE_BYTES)
                connection.executescript(
                    "pragma trusted_schema = off; pragma query_only = on; pragma cell_size_check = on"
                )
                yield Database(connection)
        except sqlite3.Error as error:
            raise Unreadable(f"a damaged database ({error}); restore or rebuild it") from None
