"""The three kinds of file that mem0 leaves, each read by itself."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from auditor.errors import Unreadable
from auditor.model import Record
from auditor.stores import export, qdrant, rows
from auditor.stores.documents import Document
from auditor.stores.history import Write, as_past
from auditor.stores.reader import Item, Search
from auditor.stores.sqlite import Database, as_string

_MD5 = re.compile(r"[0-9a-f]{32}")


@dataclass(eq=False)
class Part:
    """Its records' files are names in the view."""

    kind: Literal["history", "vectors", "export"]
    name: str
    files: list[str] = field(default_factory=list)
    live: dict[str, Record] = field(default_factory=dict)
    writes: dict[str, list[Write]] = field(default_factory=dict)
    rest: list[Item] = field(default_factory=list)
    whole: bool = True

    @property
    def has_live_text(self) -> bool:
        return bool(self.live) or any(writes[-1].record for writes in self.writes.values())

    def belongs_with(self, other: "Part") -> bool:
        """Two of a kind that share ids are copies of a store, not parts of one."""
        return self.kind != other.kind and not self.live.keys().isdisjoint(other.live or other.writes)

    def rename(self, files: Mapping[str, str]) -> None:
        def renamed(item: Any) -> Any:
            return item._replace(file=files.get(item.file, item.file)) if isinstance(item, Record) else item

        self.live = {id: renamed(record) for id, record in self.live.items()}
        self.writes = {id: [Write(time, renamed(text)) for time, text in writes] for id, writes in self.writes.items()}
        self.rest = list(map(renamed, self.rest))


def find(search: Search) -> Iterator[Part]:
    """Histories, then vector stores, then exports."""
    yield from map(_history, search.databases("history", "memory_id", "new_memory", "event"))
    yield from _vector_stores(search)
    yield from (_export(search, document) for document in search.documents() if _is_export(document))


def _history(database: Database) -> Part:
    part = Part("history", database.name, [database.name])
    others = "old_memory", "created_at", "updated_at", "actor_id", "role"
    for cells in database.rows("history", "memory_id", "new_memory", "event", optional=others):
        id, new, event, old, created, updated, actor, role = map(as_string, cells)
        writes = part.writes.setdefault(id, [])
        last = writes[-1].record if writes else None
        if old and old.encode() != (last and last.data):
            writes.append(Write(None if writes else created, rows.record(id, old, {}, database.name)))
        metadata = {"created": created, "updated": updated, "actor_id": actor, "role": role}
        # `created_at` repeats the record's own date on every row.
        time = updated or (created if event == "ADD" else None)
        writes.append(Write(time, None if event == "DELETE" else rows.record(id, new, metadata, database.name)))
    part.whole = database.whole
    # Recent messages are shown to the model that extracts the next memories.
    for cells in database.rows("messages", "id", "content") if database.has("messages", "id", "content") else ():
        id, content = map(as_string, cells)
        part.rest.append(rows.record(f"messages/{id}", content, {}, database.name, role="attachment"))
    return part


def _vector_stores(search: Search) -> Iterator[Part]:
    databases = {database: qdrant.place_of(database) for database in search.databases("points", "id", "point")}
    parts: dict[str, Part] = {}
    for database, (folder, collection) in databases.items():
        name = folder or database.name
        part = parts.setdefault(name, Part("vectors", name))
        part.files.append(database.name)
        owner = folder, collection.removesuffix("_entities")
        if collection == "mem0migrations" or (owner[1] != collection and owner in databases.values()):
            search.view.skip(database.name, "mem0's own bookkeeping, not memories", gap=False)
        else:
            _read_points(database, collection, part)
        settings = [] if folder is None else [folder + "meta.json", folder + ".lock"]
        for name in filter(search.view.exists, set(settings) - set(part.files)):
            part.files.append(name)
            search.view.skip(name, "Qdrant's settings, not memories", gap=False)
    yield from parts.values()


def _read_points(database: Database, collection: str, part: Part) -> None:
    own: dict[str, Record] = {}
    for point in qdrant.points(database):
        if not isinstance(point, qdrant.Point):
            part.rest.append(point)
            continue
        try:
            record = _record(point.id, point.payload, database.name, collection)
        except Unreadable as error:
            database.gap(f"the point {point.id}: {error}")
            continue
        # Older clients leave a point's earlier rows behind.
        if (earlier := own.get(point.id)) and earlier.data != record.data:
            part.rest.append(as_past(earlier, "overwritten"))
        own[point.id] = record
    part.rest += (record for id, record in own.items() if id in part.live)
    part.live = own | part.live


def _record(id: str, payload: Any, file: str, collection: str) -> Record:
    if isinstance(payload, dict) and isinstance(text := payload.get("data"), str):
        # The lemmatised copy is only searched, never shown to an agent.
        return rows.record(id, text, rows.without(payload, "data", "text_lemmatized"), file, collection=collection)
    return rows.from_value(id, payload, file, collection=collection)


def _is_export(document: Document) -> bool:
    first: Any = document.sample[0] if document.sample else None
    wrapped = isinstance(first, dict) and "results" in first
    listed = first["results"] if wrapped else first if isinstance(first, list) else document.sample
    return isinstance(listed, list) and any(
        _MD5.fullmatch(str(row.get("hash"))) or (wrapped and "user_id" in row)
        for row in listed[:20]
        if isinstance(row, dict) and {"id", "memory"} <= row.keys()
    )


def _export(search: Search, document: Document) -> Part:
    part = Part("export", document.name, [document.name])
    for item in export.read(search, document):
        item = item._replace(file=document.name) if isinstance(item, Record) else item
        if isinstance(item, Record) and item.role == "memory" and item.id not in part.live:
            part.live[item.id] = item
        else:
            part.rest.append(item)
    return part
