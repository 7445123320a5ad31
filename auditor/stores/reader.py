"""The contract between discovery and the reader of each format.

A reader is a module in this package with `find(search) -> Iterable[Found]`, and optionally an `ORDER`:
lower goes first, and each sees only the files that earlier ones left. Readers never judge.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack
from typing import NamedTuple

from auditor.model import Fact, IndexRow, Recall, Record, Skipped
from auditor.stores import sqlite
from auditor.stores.documents import Document
from auditor.stores.names import file_of, folder_of, folders_above
from auditor.stores.pages import is_page
from auditor.stores.sqlite import Database
from auditor.stores.sqlite_copy import private_copy
from auditor.stores.view import View

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".af")


class Index(NamedTuple):
    """The rows of a store's own index."""

    rows: tuple[IndexRow, ...]


Item = Record | Index | Recall | Fact | Skipped


class Found(NamedTuple):
    """A recognised store."""

    format: str
    caveat: str
    # Its folder in the view: "", or a name that ends in "/".
    root: str
    # The files that it accounts for, by reading them or by listing them as skipped.
    files: Iterable[str]
    # Read lazily. If it raises `Unreadable`, what it gave so far is kept and the rest is a gap.
    items: Iterable[Item]
    # What names it in the view, for a store that is not a whole folder.
    name: str = ""


class Search:
    """The files that no reader has claimed yet. Pages are never opened to recognise a format."""

    def __init__(self, view: View, names: list[str], field_names: Mapping[str, str], cleanup: ExitStack) -> None:
        self.view = view
        self.names = names
        self.field_names = field_names
        self._databases: dict[str, Database] = {}
        self._documents: dict[str, Document] = {}
        self.other_names = [name for name in names if not is_page(name)]
        for name in self.other_names:
            head, lower = view.head(name, 64), name.lower()
            if head.startswith(sqlite.MAGIC):
                self._databases[name] = Database(view, name, private_copy(view, name, cleanup))
            elif _is_json(lower, head):
                self._documents[name] = Document(view, name)

    def databases(self, table: str = "", *columns: str) -> list[Database]:
        """The SQLite databases, whatever they are called, that have this table."""
        return [database for database in self._databases.values() if not table or database.has(table, *columns)]

    def documents(self) -> list[Document]:
        """The JSON and JSON Lines files."""
        return list(self._documents.values())

    def claim(self, names: Collection[str]) -> None:
        """Take these files out of the search, and with a database its sidecars."""
        if names:
            sidecars = (sidecar for name in names if name in self._databases for sidecar in sqlite.with_sidecars(name))
            names = {*names, *sidecars}
            self.names = [name for name in self.names if name not in names]
            self.other_names = [name for name in self.other_names if name not in names]
            self._databases = {name: kept for name, kept in self._databases.items() if name not in names}
            self._documents = {name: kept for name, kept in self._documents.items() if name not in names}

    def under(self, roots: Collection[str]) -> dict[str, list[str]]:
        """The files of each of these folders. One that lies in several belongs to the innermost."""
        files = defaultdict(list)
        for name in self.names if roots else ():
            if (root := next((folder for folder in folders_above(name) if folder in roots), None)) is not None:
                files[root].append(name)
        return files


def in_one_file(format: str, caveat: str, name: str, items: Iterable[Item]) -> Found:
    return Found(format, caveat, folder_of(name), [name], items, name)


def _is_json(name: str, head: bytes) -> bool:
    if name.endswith(_JSON_SUFFIXES):
        return not file_of(name).startswith("._")
    # A writer's unfinished draft is not a second store.
    return head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith((b'{"', b"[{")) and not name.endswith(".tmp")
