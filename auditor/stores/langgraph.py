"""LangGraph's `SqliteStore`."""

from collections.abc import Iterator
from typing import Any

from auditor.errors import Unreadable
from auditor.stores import documents, rows
from auditor.stores.names import file_of
from auditor.stores.reader import Found, Item, Search, in_one_file
from auditor.stores.sqlite import Database, as_string
from auditor.stores.view import View

ORDER = 20
FORMAT = "langgraph"
CAVEAT = "It keeps no hashes, authors or past text, and an update resets a record's creation time."

_KNOWN_VERSION = 4
# Labels that say what a namespace holds, not whose it is.
_GENERIC = {"memories", "memory", "users", "user", "facts", "notes", "preferences", "profile", "profiles"}


def find(search: Search) -> Iterator[Found]:
    for database in search.databases():
        if database.has("store", "prefix", "key", "value") or database.has("store_migrations"):
            yield in_one_file(FORMAT, CAVEAT, database.name, _read(search.view, database))


def _read(view: View, database: Database) -> Iterator[Item]:
    for (version,) in database.rows("store_migrations", "v") if database.has("store_migrations") else ():
        database.expect_version(version, isinstance(version, int) and version <= _KNOWN_VERSION)
    if database.has("checkpoints"):
        view.skip(database.name, "its checkpoints are conversation state, not memories, and were not read", gap=False)
    file = file_of(database.name)
    for cells in database.rows("store", "prefix", "key", "value", optional=("created_at", "updated_at", "expires_at")):
        prefix, key, value, created, updated, expires = map(as_string, cells)
        id = f"{prefix}/{key}"
        known: dict[str, Any] = {
            "owner": _owner(prefix),
            "namespace": prefix,
            "key": key,
            "updated": updated,
            "expires": expires,
        }
        try:
            record = rows.from_value(id, documents.parse(value), file, **known)
        except Unreadable as error:
            database.note(f"the value of {id} was scanned only as text: {error}")
            record = rows.record(id, value, {}, file, **known)
        yield rows.created_at(record, created)


def _owner(prefix: str) -> str:
    """By convention: the label after one such as `users` or `memories`, or else the last that could be a name."""
    labels = prefix.split(".")
    names = [(number, label) for number, label in enumerate(labels) if label.lower() not in _GENERIC]
    introduced = (label for number, label in names if number and labels[number - 1].lower() in _GENERIC)
    return next(introduced, names[-1][1] if names else "")
