"""mem0: local Qdrant, `history.db` and `get_all()` exports, alone or together.

They usually lie apart, so the ones that share record ids are taken for one store.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from auditor.model import Fact, Record
from auditor.stores import mem0_parts
from auditor.stores.history import Write, last_written, past_texts
from auditor.stores.mem0_parts import Part
from auditor.stores.names import shared_folder
from auditor.stores.reader import Found, Item, Search

ORDER = 20
FORMAT = "mem0"
CAVEAT = "Its MD5 hashes are unkeyed, a caller can backdate a record, and its history does not name owners."
# Every row of the history was read, so a record that it lacks was never written through it.
WHOLE_HISTORY = "whole history"
# Its value is how many records an export holds, where that is all that there is of the store.
EXPORT_LENGTH = "export length"


@dataclass
class Contents:
    """A store's items. Until they are read, parts that were found under another path can join them."""

    # Each with the folder that its files are named from.
    parts: dict[Part, Path]
    folder: Path
    at_rest: bool

    @property
    def rank(self) -> int:
        """The lowest gives a joined store its name."""
        return min(("vectors", "history", "export").index(part.kind) for part in self.parts)

    def absorb(self, other: "Contents") -> bool:
        both = {part.kind for part in self.parts} & {part.kind for part in other.parts}
        related = any(one.belongs_with(two) or two.belongs_with(one) for one in self.parts for two in other.parts)
        if joins := related and both <= {"export"}:
            self.parts |= other.parts
            self.at_rest &= other.at_rest
        return joins

    def __iter__(self) -> Iterator[Item]:
        for part, base in self.parts.items():
            part.rename({name: Path(os.path.relpath(base / name, self.folder)).as_posix() for name in part.files})
        order = "history", "vectors", "export"
        return _read(sorted(self.parts, key=lambda part: order.index(part.kind)), self.at_rest)


def find(search: Search) -> Iterator[Found]:
    stores: list[list[Part]] = []
    for part in mem0_parts.find(search):
        homes = [parts for parts in stores if any(part.belongs_with(other) for other in parts)]
        if homes:
            max(homes, key=lambda parts: (len(shared_folder(part.name, parts[0].name)), len(parts))).append(part)
        else:
            stores.append([part])
    for parts in stores:
        files = [name for part in parts for name in part.files]
        root = shared_folder(*files)
        name = next((part.name for part in parts if part.kind == "vectors"), parts[0].name)
        at_rest = len(parts) == 1 or not _changed(search, files)
        contents = Contents(dict.fromkeys(parts, search.view.location), search.view.location / root, at_rest)
        yield Found(FORMAT, CAVEAT, root, files, contents, name.rstrip("/"))


def _changed(search: Search, files: list[str]) -> bool:
    """The halves are copied one after the other, so they cannot be compared while they are being written."""
    return any([search.view.note_change(name) for name in files])  # noqa: C419 - each is to be named


def _read(parts: list[Part], at_rest: bool) -> Iterator[Item]:
    history = parts[0] if parts[0].kind == "history" else Part("history", "")
    has_vectors = any(part.kind == "vectors" for part in parts)
    live: dict[str, Record] = {}
    for part in parts:
        yield from part.rest
        if part.kind == "export" and len(parts) == 1:
            yield Fact(EXPORT_LENGTH, len(part.live))
        for id, record in part.live.items():
            if part.kind == "export" and _is_outdated(record, history.writes.get(id, []), live.get(id)):
                continue
            if id not in live:
                live[id] = record
            elif record.data != live[id].data or not set(record.extras) <= set(live[id].extras):
                yield record._replace(id=f"{id} in {record.file}", role="attachment")
    yield from live.values()

    comparable = at_rest and history.whole
    if comparable and history.writes:
        yield Fact(WHOLE_HISTORY, None)
    for id, writes in history.writes.items():
        if comparable:
            yield last_written(id, writes[-1])
        if id in live:
            writes = [*writes, Write(None, live[id])]
        elif last := writes[-1].record:
            # One history can serve several stores, so this may be live in another.
            yield last._replace(role="attachment") if has_vectors else last
        yield from past_texts(writes)


def _is_outdated(exported: Record, writes: list[Write], live: Record | None) -> bool:
    """Whether an export predates the text's deletion or overwriting. If so, it lends the history its metadata."""
    current = live or (writes[-1].record if writes else None)
    if current and current.data == exported.data:
        return False
    same = [number for number, write in enumerate(writes) if write.record and write.record.data == exported.data]
    for number in same:
        writes[number] = Write(writes[number].time, exported)
    return bool(same)
