"""Finding the stores under a path, and reading them."""

import io
import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from auditor import limits
from auditor.errors import Unreadable, UsageError
from auditor.files import path_as_text
from auditor.model import Fact, Input, Recall, Record, Skipped, Store
from auditor.plugins import modules_with
from auditor.stores import checksum, mem0
from auditor.stores.archive import APPLE_DOUBLE, SUFFIXES, Allowance, ArchiveView, is_mac_debris
from auditor.stores.reader import Found, Index, Search
from auditor.stores.view import FileView, FolderView, View

OnRecord = Callable[[str, Record], None]

_OFFICE = (".xlsx", ".docx", ".pptx", ".ods", ".odt")


class _Waiting(NamedTuple):
    view: View
    found: Found
    facts: Sequence[Fact]
    contents: mem0.Contents


class Evidence:
    """Everything read from the given paths. `on_record` gets each record, with its store's name, as it is read."""

    def __init__(self, field_names: Mapping[str, str] | None = None, on_record: OnRecord | None = None) -> None:
        self.skipped: list[Skipped] = []
        self.inputs: list[Input] = []
        self._field_names = field_names or {}
        self._on_record = on_record
        self._names: Counter[str] = Counter()
        self._stores: list[Store] = []
        self._waiting: list[_Waiting] = []

    @property
    def stores(self) -> list[Store]:
        """Ask once every path has been read: mem0's parts lie apart, so its stores wait for the last path."""
        joined: list[_Waiting] = []
        for one in sorted(self._waiting, key=lambda one: (one.contents.rank, one.view.path)):
            if not any(home.view is not one.view and home.contents.absorb(one.contents) for home in joined):
                joined.append(one)
        self._waiting = []
        for view, found, facts, _ in joined:
            self._read_store(view, found, facts)
        return self._stores

    def read(self, location: Path) -> None:
        if not os.path.exists(location):
            raise UsageError(f"{location} does not exist.")
        path = path_as_text(location)
        stores, waiting, skipped = len(self._stores), len(self._waiting), len(self.skipped)
        view = FolderView(path, location) if location.is_dir() else FileView(path, location)
        self._read_view(view, depth=0)
        self.inputs.append(Input(path, view.sha256()))
        found = any(store.records for store in self._stores[stores:])
        found = found or any(part.has_live_text for one in self._waiting[waiting:] for part in one.contents.parts)
        if not found and not any(item.gap for item in self.skipped[skipped:]):
            self.skipped.append(Skipped(path, "holds no memory records; check that this is the right path"))

    def _read_view(self, view: View, depth: int, facts: Sequence[Fact] = ()) -> None:
        archives = [name for name in view.names if _is_archive(view, name)]
        claimed = {*archives, *(name + checksum.SUFFIX for name in archives)}
        with ExitStack() as private_copies:
            names = [name for name in view.names if name not in claimed]
            search = Search(view, names, self._field_names, private_copies)
            for reader in modules_with(__name__, "find"):
                found = list(reader.find(search)) if search.names else []
                search.claim({name for store in found for name in store.files})
                for store in found:
                    if isinstance(store.items, mem0.Contents):
                        self._waiting.append(_Waiting(view, store, facts, store.items))
                    else:
                        self._read_store(view, store, facts)
        for name in archives:
            try:
                self._read_archive(view, name, depth)
            except Unreadable as error:
                view.skip(name, str(error))
        self.skipped += view.skipped

    def _read_archive(self, view: View, name: str, depth: int) -> None:
        if depth > limits.ARCHIVE_NESTING:
            raise Unreadable(f"archives nested past the limit of {limits.ARCHIVE_NESTING}; unpack this one")
        facts = checksum.facts(view, name)
        if isinstance(view, ArchiveView):
            inner = ArchiveView(view.label(name), view.location, io.BytesIO(view.read(name)), view.allowance)
            self._read_view(inner, depth + 1, facts)
            return
        with view.open(name) as file:
            allowance = Allowance(os.fstat(file.fileno()).st_size)
            self._read_view(ArchiveView(view.label(name), view.location / name, file, allowance), depth + 1, facts)
        view.note_change(name)

    def _read_store(self, view: View, found: Found, known_facts: Sequence[Fact]) -> None:
        name = view.label(found.name or found.root.rstrip("/"))
        self._names[name] += 1
        if self._names[name] > 1:
            name = f"{name} ({found.format} {self._names[name]})"
        entries: list[Record] = []
        recalls: list[Recall] = []
        facts: list[Fact] = []
        index = None
        seen: Counter[str] = Counter()
        try:
            for item in found.items:
                if isinstance(item, Record):
                    if item.role != "past":
                        while (count := seen[item.id]) > 0:
                            seen[item.id] += 1
                            item = item._replace(id=f"{item.id} (copy {count + 1})")
                        seen[item.id] = 1
                    entries.append(item)
                    if self._on_record:
                        self._on_record(name, item)
                elif isinstance(item, Index):
                    index = (index or ()) + item.rows
                elif isinstance(item, Recall):
                    recalls.append(item)
                elif isinstance(item, Fact):
                    facts.append(item)
                else:
                    self.skipped.append(item)
        except Unreadable as error:
            self.skipped.append(Skipped(name, str(error)))
        if entries or index or recalls or facts:
            location = view.location if view.archived else view.location / found.root
            contents = tuple(entries), index, tuple(recalls), (*facts, *known_facts)
            self._stores.append(Store(name, found.format, found.caveat, location, view.archived, *contents))


def _is_archive(view: View, name: str) -> bool:
    if name.lower().endswith(SUFFIXES):
        return not (is_mac_debris(name) and view.head(name, 4) == APPLE_DOUBLE)
    # Office documents are zips too.
    return view.single_file and view.head(name, 4) == b"PK\3\4" and not name.lower().endswith(_OFFICE)
