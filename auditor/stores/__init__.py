"""Finding the stores under a path, and reading them."""

import io
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path

from auditor import limits
from auditor.errors import Unreadable, UsageError
from auditor.model import Fact, Input, Recall, Record, Skipped, Store
from auditor.plugins import modules_with
from auditor.stores.archive import SUFFIXES, Allowance, ArchiveView, is_mac_debris
from auditor.stores.reader import Found, Index, Search
from auditor.stores.view import FileView, FolderView, View

OnRecord = Callable[[str, Record], None]


class Evidence:
    """Everything read from the given paths. `on_record` gets each record, with its store's name, as it is read."""

    def __init__(self, field_names: Mapping[str, str] | None = None, on_record: OnRecord | None = None) -> None:
        self.stores: list[Store] = []
        self.skipped: list[Skipped] = []
        self.inputs: list[Input] = []
        self._field_names = field_names or {}
        self._on_record = on_record

    def read(self, location: Path) -> None:
        if not os.path.exists(location):
            raise UsageError(f"{location} does not exist.")
        path = os.fsencode(location.as_posix()).decode(errors="replace")
        stores, skipped = len(self.stores), len(self.skipped)
        view = FolderView(path, location) if location.is_dir() else FileView(path, location)
        self._read_view(view, depth=0)
        self.inputs.append(Input(path, view.sha256()))
        found = any(store.records for store in self.stores[stores:])
        if not found and not any(item.gap for item in self.skipped[skipped:]):
            self.skipped.append(Skipped(path, "holds no memory records; check that this is the right path"))

    def _read_view(self, view: View, depth: int) -> None:
        single = isinstance(view, FileView)
        archives = [
            name
            for name in view.names
            if (name.lower().endswith(SUFFIXES) and not is_mac_debris(name))
            or (single and view.head(name, 4) == b"PK\3\4")
        ]
        found = list(self._find(view, set(archives)))
        for store in found:
            self._read_store(view, store, alone=len(found) == 1)
        self.skipped += view.skipped
        for name in archives:
            try:
                self._read_archive(view, name, depth)
            except Unreadable as error:
                self.skipped.append(Skipped(view.label(name), str(error)))

    def _read_archive(self, view: View, name: str, depth: int) -> None:
        if depth > limits.ARCHIVE_NESTING:
            raise Unreadable(f"archives nested past the limit of {limits.ARCHIVE_NESTING}; unpack this one")
        with ExitStack() as stack:
            if isinstance(view, ArchiveView):
                inner = ArchiveView(view.label(name), view.location, io.BytesIO(view.read(name)), view.allowance)
            else:
                file = stack.enter_context(view.open(name))
                allowance = Allowance(os.fstat(file.fileno()).st_size)
                inner = ArchiveView(view.label(name), view.location / name, file, allowance)
            self._read_view(inner, depth + 1)

    def _find(self, view: View, claimed: set[str]) -> Iterator[Found]:
        names = [name for name in view.names if name not in claimed]
        for reader in modules_with(__name__, "find"):
            found = list(reader.find(Search(view, names, self._field_names))) if names else []
            yield from found
            if claimed := {name for store in found for name in store.files}:
                names = [name for name in names if name not in claimed]

    def _read_store(self, view: View, found: Found, alone: bool) -> None:
        name = view.path if alone else view.label(found.name or found.root.rstrip("/"))
        if any(store.name == name for store in self.stores):
            name = f"{name} ({found.format})"
        entries: list[Record] = []
        recalls: list[Recall] = []
        facts: list[Fact] = []
        index = None
        seen: Counter[str] = Counter()
        try:
            for item in found.items:
                if isinstance(item, Record):
                    if item.role != "past":
                        seen[item.id] += 1
                        if seen[item.id] > 1:
                            item = item._replace(id=f"{item.id} (copy {seen[item.id]})")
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
            self.skipped.append(Skipped(view.label(found.name) if found.name else name, str(error)))
        if entries or index or recalls or facts:
            location = view.location if view.archived else view.location / found.root
            contents = tuple(entries), index, tuple(recalls), tuple(facts)
            self.stores.append(Store(name, found.format, found.caveat, location, view.archived, *contents))
