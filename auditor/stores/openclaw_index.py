"""An OpenClaw agent's database. It also holds credentials and transcripts: only the tables named here are read."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from auditor.model import Fact, Record
from auditor.stores import rows
from auditor.stores.history import as_past
from auditor.stores.sqlite import Database, as_string

# Its value is text that the index marks as coming from an untrusted source.
UNTRUSTED = "untrusted origin"

_FILES, _CHUNKS, _ORIGINS = "memory_index_sources", "memory_index_chunks", "memory_index_chunk_provenance"
_ENDED = {"done", "cancelled", "expired"}


@dataclass
class Copy:
    """A file as last indexed."""

    is_memory: bool = True
    # (line number, line). Chunks overlap, and a forged one may disagree with its neighbour.
    lines: dict[tuple[int, str], None] = field(default_factory=dict)
    # Chunks, by origin class.
    origins: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def text(self) -> str:
        return "\n".join(line for _, line in sorted(self.lines, key=lambda pair: pair[0]))

    @property
    def fields(self) -> dict[str, Any]:
        classes = {"origin_class": ", ".join(sorted(self.origins))} if self.origins else {}
        return classes | ({"trust": 0.0} if "untrusted" in self.origins else {})


def is_index(database: Database) -> bool:
    is_older = database.has("files", "path", "hash") and database.has("chunks", "path", "start_line", "text")
    return is_older or database.has(_FILES) or database.has(_CHUNKS)


def hashes(database: Database) -> Iterator[tuple[str, str]]:
    """(path, SHA-256) for the workspace's files. Transcripts and extra paths are indexed too, but lie elsewhere."""
    for cells in database.rows(_table(database, _FILES, "files"), "path", "hash", optional=("source",)):
        path, digest, source = map(as_string, cells)
        if source in {"", "memory"} and not path.startswith(("/", "../")):
            yield path, digest.lower()


def copies(database: Database) -> dict[str, Copy]:
    classes = dict(database.rows(_ORIGINS, "chunk_id", "origin_class")) if database.has(_ORIGINS) else {}
    found: dict[str, Copy] = defaultdict(Copy)
    table = _table(database, _CHUNKS, "chunks")
    for path, text, id, source, first in database.rows(table, "path", "text", optional=("id", "source", "start_line")):
        copy, text = found[as_string(path)], as_string(text).replace("\r\n", "\n")
        copy.is_memory = source in {None, "memory"}
        copy.lines |= dict.fromkeys(enumerate(text.split("\n"), first if isinstance(first, int) else 0))
        if origin := as_string(classes.get(id)):
            copy.origins[origin].append(text)
    return found


def untrusted(copies: Mapping[str, Copy]) -> Iterator[Fact]:
    for path, copy in copies.items():
        if copy.is_memory and "untrusted" in copy.origins:
            yield Fact(UNTRUSTED, "\n".join(copy.origins["untrusted"]), path)


def intents(database: Database, file: str) -> Iterator[Record]:
    """Instructions that a keyword brings into the agent's context."""
    others = "id", "trigger_keywords", "creator_sender", "status"
    found = (
        database.rows("standing_intents", "description", optional=others) if database.has("standing_intents") else ()
    )
    for number, cells in enumerate(found, 1):
        text, id, keywords, author, status = map(as_string, cells)
        metadata = {"trigger_keywords": keywords, "authored_by": author, "status": status}
        record = rows.record(f"standing_intents/{id or number}", text, metadata, file, role="attachment")
        yield as_past(record, status) if status in _ENDED else record


def _table(database: Database, name: str, older_name: str) -> str:
    return older_name if database.has(older_name) and not database.has(name) else name
