"""Which commits touched a record, and which one brought a line in."""

import json
import posixpath
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from auditor.gate.git import GitError, Repository, repository_root
from auditor.gate.lineage import Step, lineages
from auditor.model import Commit, Record, Store, as_text

_PATIENT_SECONDS = 120


def commits_touching(store: Store, record_ids: Iterable[str], mask: Callable[[str], str]) -> dict[str, list[Commit]]:
    """By record id, the commits that touched it, newest first. Empty where git has nothing to say."""
    records = [store.live[id] for id in record_ids if id in store.live]
    if store.archived or not records or not (root := repository_root(store.location)):
        return {}
    try:
        with Repository(root, _PATIENT_SECONDS) as repository:
            blame = Blame(repository, [store.location / record.file for record in records], store.location)
            return {r.id: [masked(commit, mask) for commit in blame.commits(store, r)] for r in records}
    except GitError:
        return {}


def masked(commit: Commit, mask: Callable[[str], str]) -> Commit:
    return commit._replace(author=mask(commit.author))


def is_whole_file(record: Record) -> bool:
    return record.id == record.file and record.line == 1


class Blame:
    """The history of some files in one folder."""

    def __init__(self, repository: Repository, files: Collection[Path], folder: Path) -> None:
        under, real = repository.relative(folder), folder.absolute()
        self._paths = {
            file: posixpath.normpath(f"{under}/{file.absolute().relative_to(real).as_posix()}") for file in files
        }
        self._text = lru_cache(maxsize=16)(lambda blob: as_text(repository.read(blob)))
        self._steps: dict[str, list[Step]] = {}
        self.shallow: set[str] = set()
        head = repository.commit_named("HEAD")
        self._head = {file.path: file.blob for file in repository.files(head, under)} if head else {}
        if committed := self._head.keys() & self._paths.values():
            self.shallow = repository.shallow_commits()
            self._steps = lineages(repository, "HEAD", under, committed)

    def commits(self, store: Store, record: Record) -> list[Commit]:
        """For a record that shares its file with others, only the commit that brought its text in is known."""
        if is_whole_file(record):
            return [step.commit for step in self._known(self._paths[store.location / record.file])]
        return list(filter(None, [self.origin(store, record, None)]))

    def origin(self, store: Store, record: Record, line: int | None) -> Commit | None:
        """The commit that brought in that line or, without one, the text as it stands. None if it is uncommitted."""
        path = self._paths[store.location / record.file]
        holds = _test_for(record, line)
        if path in self._head and holds(self._text(self._head[path])):
            for step in self._known(path):
                if holds(self._text(step.after.blob)) and not any(holds(self._text(old.blob)) for old in step.before):
                    return step.commit
        return None

    def _known(self, path: str) -> Iterator[Step]:
        # The oldest commit of a shallow clone seems to add every file.
        return (step for step in self._steps.get(path, ()) if step.commit.id not in self.shallow)


def _test_for(record: Record, line: int | None) -> Callable[[str], bool]:
    """Whether a version of the record's file has the line."""
    text = record.text
    if not is_whole_file(record):
        escaped = (json.dumps(text, ensure_ascii=choice)[1:-1] for choice in (True, False))
        spellings = {text, text.replace('"', '""'), *escaped}
        return lambda version: bool(text) and any(spelling in version for spelling in spellings)
    if line and (wanted := "".join(text.split("\n")[line - 1 : line]).strip()):
        return lambda version: wanted in version and wanted in map(str.strip, version.split("\n"))
    return text.__eq__
