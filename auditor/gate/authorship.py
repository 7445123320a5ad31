"""Who made each edit to a record since a revision."""

import posixpath
from collections.abc import Callable, Iterable
from typing import NamedTuple

from auditor.gate.git import File
from auditor.gate.identity import is_whole_file
from auditor.gate.lineage import lineages
from auditor.gate.pairing import Held
from auditor.gate.revision import Revision
from auditor.model import Commit, Record
from auditor.stores.pages import page_record


class Edit(NamedTuple):
    """`commit` is None for an edit that is not committed. `before` is empty for a new record, and plural in a merge."""

    commit: Commit | None
    before: tuple[Record, ...]
    after: Record

    def did(self, test: Callable[[Record, Record], object]) -> bool:
        return all(test(old, self.after) for old in self.before)


class Authorship:
    """For records under one scanned path, each with the path that its file had at the revision."""

    def __init__(self, revision: Revision, records: Iterable[tuple[Held, str | None]]) -> None:
        self._repository = repository = revision.repository
        self._diverged = revision.has_diverged
        under = revision.under if revision.path.is_dir() else posixpath.dirname(revision.under) or "."
        self._head = {file.path: file.blob for file in repository.files("HEAD", under)}
        paths = {path for held, old in records for path in (self._path(held), old) if path in self._head}
        self._steps = lineages(repository, revision.range, under, filter(None, paths))
        self._committed: dict[str, bool] = {}

    def edits(self, held: Held, old: Record | None, old_path: str | None) -> list[Edit]:
        """Newest first. An edit that no commit accounts for is there as an uncommitted one."""
        record, then = held.record, (old,) if old else ()
        here = self._path(held)
        path = here if here in self._head else old_path or here
        steps = self._steps.get(path, [])
        if is_whole_file(record) and not held.store.archived:
            edits = [
                Edit(step.commit, tuple(self._page(f.blob) for f in step.before) or then, self._page(step.after.blob))
                for step in steps
            ]
            last = (self._page(self._head[path]),) if path in self._head else then
            uncommitted = [] if last and last[0].text == record.text else [Edit(None, last, record)]
        else:
            # In a file of many records, each commit to the file may be the one.
            edits = [Edit(step.commit, then, record) for step in steps]
            uncommitted = [] if self._is_committed(here) else [Edit(None, then, record)]
        return uncommitted + edits or ([] if self._diverged else [Edit(None, then, record)])

    def _path(self, held: Held) -> str:
        return path_in(self._repository.relative(held.store.location), held)

    def _page(self, blob: str) -> Record:
        return page_record("page.md", self._repository.read(blob))[0]

    def _is_committed(self, path: str) -> bool:
        if path not in self._committed:
            is_live_database = (self._repository.root / f"{path}-wal").is_file()
            self._committed[path] = (
                path in self._head
                and not is_live_database
                and self._repository.is_on_disk(File(path, self._head[path]))
            )
        return self._committed[path]


def path_in(location: str, held: Held) -> str:
    """The file that holds a record, given its store's location."""
    return location if held.store.archived else posixpath.normpath(f"{location}/{held.record.file}")
