"""Qdrant's local storage, where mem0 keeps its live records. Each row is a pickle."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from auditor.errors import Unreadable
from auditor.model import Fact, Record
from auditor.stores.sqlite import Database, as_string
from auditor.stores.unpickle import Instance, Pickle

# Its value is the names that a row refers to, beyond Qdrant's models and plain values.
FOREIGN_CODE = "foreign code"

_STORAGE = re.compile(r"(.*/|)collection/([^/]+)/storage\.sqlite", re.DOTALL)
_HONEST = re.compile(
    r"qdrant_client\.http\.models\.models\.[A-Z]\w+|(?:builtins|__builtin__)\.(?:frozen)?set"
    r"|datetime\.(?:date|datetime|time|timedelta|timezone)|decimal\.Decimal|uuid\.UUID"
)


class Point(NamedTuple):
    id: str
    payload: Any


def place_of(database: Database) -> tuple[str | None, str]:
    """The folder of the Qdrant store that holds this file, if it is in one, and the name of its collection."""
    place = _STORAGE.fullmatch(database.name)
    return (place[1], place[2]) if place else (None, "")


def points(database: Database) -> Iterator[Point | Fact | Record]:
    """A row that cannot be read is a gap, and the text in its bytes is scanned."""
    for number, (blob,) in enumerate(database.rows("points", "point"), 1):
        data = blob if isinstance(blob, bytes) else as_string(blob).encode()
        id, foreign = f"row {number}", ""
        try:
            pickle = Pickle(data)
            foreign = ", ".join(sorted(name for name in pickle.names if not _HONEST.fullmatch(name))[:5])
            match pickle.value:
                case Instance(state={"__dict__": {"id": own_id, "payload": payload}}):
                    id = str(pickle.plain(own_id))
                    yield Point(id, pickle.plain(payload))
                case _:
                    raise Unreadable("not a Qdrant point; restore it from a backup")
        except Unreadable as error:
            database.gap(f"row {number} of 'points' is {error}")
            yield Record(id, b"\n\n".join(re.findall(rb"[ -~\n]{16,}", data)), {}, database.name, role="attachment")
        if foreign:
            database.note(f"row {number} of 'points' refers to {foreign}, which was not run; do not load this store")
            yield Fact(FOREIGN_CODE, foreign, id)
