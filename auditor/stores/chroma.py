"""Chroma's persistent store. Each collection is a store of its own, since ids are unique only within one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from auditor.errors import Unreadable
from auditor.model import Record, Skipped
from auditor.stores import documents, rows
from auditor.stores.history import Write, as_past, last_written, past_texts
from auditor.stores.names import file_of, folder_of
from auditor.stores.reader import Found, Item, Search
from auditor.stores.sqlite import Database, as_string

ORDER = 20
FORMAT = "chroma"
CAVEAT = "It keeps no hashes or authors, and its queue forgets deleted and overwritten text every 1,000 writes or so."

_KNOWN_VERSIONS = {"sysdb": 10, "metadb": 6, "embeddings_queue": 2}
_SEGMENT_FILE = re.compile(
    r"(.*/|)[0-9a-f-]{36}/(?:(?:data_level0|header|length|link_lists)\.bin|index_metadata\.pickle)", re.DOTALL
)
_DOCUMENT = "chroma:document"
_ADD, _UPDATE, _UPSERT, _DELETE = range(4)
# Not one of Chroma's operations: it stands for the tables as they are.
_STORED = object()


@dataclass
class _Entry:
    """A row of `embeddings` or of the queue."""

    sequence: int
    time: Any
    metadata: dict[str, Any]
    operation: Any = None


@dataclass
class _Collection:
    name: str = ""
    live: dict[str, _Entry] = field(default_factory=dict)
    queue: dict[str, list[_Entry]] = field(default_factory=lambda: defaultdict(list))
    # The last queued write that has reached the tables.
    applied: int = 0


def find(search: Search) -> Iterator[Found]:
    segments = defaultdict(list)
    for name in search.other_names:
        if segment := _SEGMENT_FILE.fullmatch(name):
            segments[segment[1]].append(name)
    for database in search.databases():
        if not {"embedding_metadata", "embeddings_queue"}.isdisjoint(database.tables):
            root = folder_of(database.name)
            for folder in dict.fromkeys(map(folder_of, segments[root])):
                search.view.skip(folder.rstrip("/"), "a Chroma vector segment, which holds no text", gap=False)
            files = [database.name, *segments[root]]
            collections = [found for found in _collections(database) if found.live or found.queue] or [_Collection()]
            for collection in collections:
                name = f"{database.name}#{collection.name}" if len(collections) > 1 else database.name
                items = _read(collection, file_of(database.name), search.view.label(database.name))
                yield Found(FORMAT, CAVEAT, root, files, items, name)


def _collections(database: Database) -> list[_Collection]:
    for part, version in database.rows("migrations", "dir", "version") if database.has("migrations") else ():
        database.expect_version(f"{part} {version}", _number(version) <= _KNOWN_VERSIONS.get(part, 0))
    collections: dict[Any, _Collection] = defaultdict(_Collection)
    for id, name in database.rows("collections", "id", "name"):
        collections[id].name = as_string(name)[: rows.NAME_LENGTH]
    owners = {
        id: owner
        for id, owner, scope in database.rows("segments", "id", "collection", optional=("scope",))
        if scope != "VECTOR"
    }
    for segment, sequence in database.rows("max_seq_id", "segment_id", "seq_id") if database.has("max_seq_id") else ():
        if segment in owners:
            collections[owners[segment]].applied = _number(sequence)

    metadata = _metadata(database)
    columns = "id", "segment_id", "embedding_id"
    for number, segment, id, sequence, time in database.rows("embeddings", *columns, optional=("seq_id", "created_at")):
        collection = collections[owners.get(segment, segment)]
        collection.live[as_string(id)] = _Entry(_number(sequence), time, metadata.pop(number, {}))
        collection.applied = max(collection.applied, _number(sequence))
    for number, values in metadata.items() if not database.whole else ():
        collections[""].live[f"row {number}"] = _Entry(0, None, values)

    columns_of_queue = "seq_id", "created_at", "operation", "topic", "id", "metadata"
    for sequence, time, operation, topic, id, written in database.rows("embeddings_queue", *columns_of_queue):
        try:
            if not isinstance(values := documents.parse(as_string(written) or "{}") or {}, dict):
                raise Unreadable("its metadata is not an object; restore the database")
        except Unreadable as error:
            database.gap(f"write {sequence} of the queue: {error}")
            values = {_DOCUMENT: as_string(written)}
        entry = _Entry(_number(sequence), time, values, operation)
        collections[file_of(as_string(topic))].queue[as_string(id)].append(entry)
    for id, collection in collections.items():
        collection.name = collection.name or f"unnamed {id}".strip()
    return list(collections.values())


def _metadata(database: Database) -> dict[int, dict[str, Any]]:
    metadata: dict[int, dict[str, Any]] = defaultdict(dict)
    for table in ["embedding_metadata", *({"embedding_metadata_array"} & database.tables.keys())]:
        others = "int_value", "float_value", "bool_value"
        for id, key, text, whole, real, flag in database.rows(table, "id", "key", "string_value", optional=others):
            cells = None if text is None else as_string(text), whole, real, None if flag is None else bool(flag)
            typed = next((cell for cell in cells if cell is not None), None)
            values, key = metadata[id], as_string(key)
            if table == "embedding_metadata":
                values[key] = typed
            elif isinstance(values.setdefault(key, []), list):
                values[key].append(typed)
    return metadata


def _read(collection: _Collection, file: str, label: str) -> Iterator[Item]:
    for id in collection.live | collection.queue:
        try:
            yield from _life_of(id, collection, file)
        except Unreadable as error:
            yield Skipped(label, f"the record {id}: {error}")


def _life_of(id: str, collection: _Collection, file: str) -> Iterator[Item]:
    """The record as Chroma would return it, and what the queue says that it once was."""
    stored, queue = collection.live.get(id), collection.queue.get(id, [])
    live = _record(id, stored, collection, file) if stored else None
    # Chroma applies the rest of the queue when it next opens the store.
    pending = [write for write in queue if write.sequence > collection.applied]
    if live and stored and not pending:
        if all((write.sequence, write.metadata) == (stored.sequence, stored.metadata) for write in queue):
            yield live
            return
        for write in queue:
            if write.sequence == stored.sequence and isinstance(text := write.metadata.get(_DOCUMENT), str):
                yield last_written(id, Write(write.time, rows.record(id, text, {}, file)))
    tables = [_Entry(0, None, {}, _STORED)]
    writes = []
    state: _Entry | None = None
    for write in queue[: len(queue) - len(pending)] + tables + pending:
        if write.operation == _STORED:
            state = stored
        elif write.operation == _DELETE:
            state = None
        elif _is_ignored(write, state, stored, is_pending=write.sequence > collection.applied):
            if (discarded := _record(id, write, collection, file)).data != (live and live.data):
                yield as_past(discarded, "discarded")
            continue
        else:
            state = _Entry(0, (state or write).time, (state.metadata if state else {}) | write.metadata)
        writes.append(Write(write.time, _record(id, state, collection, file) if state else None))
    if writes[-1].record:
        yield writes[-1].record
    yield from past_texts(writes)


def _is_ignored(write: _Entry, state: _Entry | None, stored: _Entry | None, is_pending: bool) -> bool:
    """The queue also takes an add of an id that exists, and an update of one that does not."""
    if write.operation == _ADD and state:
        return True
    if is_pending:
        return write.operation == _UPDATE and not state
    return stored is not None and 0 < stored.sequence < write.sequence


def _record(id: str, entry: _Entry, collection: _Collection, file: str) -> Record:
    metadata = {key: value for key, value in entry.metadata.items() if not _is_boilerplate(key, value)}
    if isinstance(text := metadata.get(_DOCUMENT), str):
        record = rows.record(id, text, rows.without(metadata, _DOCUMENT), file, collection=collection.name)
    else:
        record = rows.from_value(id, metadata, file, collection=collection.name)
    return rows.created_at(record, entry.time)


def _is_boilerplate(key: str, value: Any) -> bool:
    return key == "mime_type" and value in ("MemoryMimeType.TEXT", "MemoryMimeType.JSON", "MemoryMimeType.MARKDOWN")


def _number(cell: Any) -> int:
    """Older versions store sequence numbers as bytes."""
    return int.from_bytes(cell[:8]) if isinstance(cell, bytes) else cell if isinstance(cell, int) else 0
