"""Knowing which of a store's records changed, without reading the ones that did not."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from auditor.guard import folder, foreign, indexes
from auditor.model import IndexRow, Record
from auditor.stores.pages import is_page

# A page that is edited in place leaves its folder's time alone, so every file's own is compared this often.
SWEEP_SECONDS = 60
# A folder that changed this recently could change again and keep the same modified time.
_SETTLED_SECONDS = 2


class _Listing(NamedTuple):
    # None until it can be relied on.
    modified_ns: int | None
    # File numbers by name.
    files: dict[str, int]
    folders: list[str]


class PageShelf:
    """A folder of pages. `stamps` maps each id to a value that changes whenever the page does."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._listings: dict[str, _Listing] = {}
        self._swept = -float("inf")
        self.stamps: dict[str, str] = {}
        self.indexes: list[str] = []
        self.gaps: list[str] = []

    def refresh(self) -> set[str]:
        """The ids whose stamps changed."""
        if sweep := time.monotonic() - self._swept > SWEEP_SECONDS:
            self._swept = time.monotonic()
        before, self._listings = self._listings, {}
        self.gaps, pending = [], [""]
        touched: set[str] = set()
        while pending:
            name = pending.pop()
            old = before.pop(name, _Listing(None, {}, []))
            new = self._listings[name] = self._list(name, None if sweep else old)
            pending += new.folders
            if sweep:
                touched.update(old.files, new.files)
            elif new is not old:
                touched.update(file for file, _ in old.files.items() ^ new.files.items())
        touched.update(file for gone in before.values() for file in gone.files)
        found = {*self.indexes, *(file for file in touched if indexes.is_index(file.rpartition("/")[2]))}
        self.indexes = sorted(file for file in found if (self._root / file).exists())
        return {id for id in touched if is_page(id) and self.restamp(id)}

    def restamp(self, id: str) -> bool:
        """Whether the page's stamp changed."""
        old = self.stamps.pop(id, None)
        with suppress(OSError):
            status = os.lstat(f"{self._root}/{id}")
            self.stamps[id] = f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        return old != self.stamps.get(id)

    def load(self, id: str) -> Record | None:
        return folder.load(self._root, id)

    def rows(self, id: str) -> tuple[IndexRow, ...]:
        return tuple(indexes.recorded_hashes(self._root, self.indexes, id))

    def _list(self, name: str, known: _Listing | None) -> _Listing:
        files, folders = {}, []
        try:
            modified = (self._root / name).stat().st_mtime_ns
            if known and known.modified_ns == modified:
                return known
            settled = time.time() - modified / 1e9 > _SETTLED_SECONDS
            with os.scandir(self._root / name) as entries:
                for entry in entries:
                    if not entry.is_dir(follow_symlinks=False):
                        files[name + entry.name] = entry.inode()
                    elif entry.name != ".git":
                        folders.append(f"{name}{entry.name}/")
        except OSError as error:
            self.gaps.append(f"cannot list {self._root / name}: {error.strerror}")
            return _Listing(None, {}, [])
        return _Listing(modified if settled else None, files, folders)


class ForeignShelf:
    """An archive or another tool's database, read again whenever one of its files changes."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._files: list[tuple[Path, int, int]] = []
        self._records: dict[str, Record] = {}
        self._rows: dict[str, IndexRow] = {}
        self.stamps: dict[str, str] = {}
        self.gaps: list[str] = []

    def refresh(self) -> set[str]:
        paths = self._root.rglob("*") if self._root.is_dir() else [self._root, Path(f"{self._root}-wal")]
        files = sorted((path, path.stat().st_size, path.stat().st_mtime_ns) for path in paths if path.is_file())
        if files == self._files:
            return set()
        evidence = foreign.read(self._root)
        self._records = {id: record for store in evidence.stores for id, record in store.records.items()}
        self._rows = {row.id: row for store in evidence.stores for row in store.index or ()}
        self.gaps = [str(item) for item in evidence.skipped if item.gap]
        old, self._files = self.stamps, files
        self.stamps = {id: f"{record.sha256} {record.fields}" for id, record in self._records.items()}
        return {id for id, _ in old.items() ^ self.stamps.items()}

    def restamp(self, id: str) -> bool:
        return False

    def load(self, id: str) -> Record | None:
        return self._records.get(id)

    def rows(self, id: str) -> tuple[IndexRow, ...]:
        return (self._rows[id],) if id in self._rows else ()


Shelf = PageShelf | ForeignShelf
