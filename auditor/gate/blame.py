"""Which commits touched a record, and which one brought a line in."""

import json
import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from auditor.case import Case
from auditor.gate.git import SHALLOW_NOTE, GitError, Repository, repository_root
from auditor.gate.identity import is_whole_file, lines_of
from auditor.gate.lineage import Step, lineages
from auditor.model import Commit, Finding, Record, Store, as_text
from auditor.text.secrets import masker

PATIENT_SECONDS = 120


def commits_touching(store: Store, record_ids: Iterable[str], mask: Callable[[str], str]) -> dict[str, list[Commit]]:
    """By record id, the commits that touched it, newest first. Empty where git has nothing to say."""
    records = [store.live[id] for id in record_ids if id in store.live]
    if records and (root := _root(store)):
        with suppress(GitError), Repository(root, PATIENT_SECONDS) as repository:
            blame = _Blame(repository, [(store, record) for record in records], "HEAD")
            return {r.id: [masked(commit, mask) for commit in blame.commits(store, r)] for r in records}
    return {}


def origins(case: Case, findings: Iterable[Finding], seconds: float) -> dict[Finding, Commit]:
    """The commit that brought in what each finding flags. What keeps git from saying becomes a note on the case."""
    root_of = cache(_root)
    wanted: dict[Path, dict[Finding, tuple[Store, Record]]] = defaultdict(dict)
    for finding in findings:
        store = case.stores[finding.store]
        record = store.live.get(finding.record or "")
        if record and not finding.commit and _is_in_text(finding) and (root := root_of(store)):
            wanted[root][finding] = store, record
    found = {}
    for root, own in wanted.items():
        try:
            with Repository(root, seconds) as repository:
                # Under --since, most lines are recent, and the rest of a long history need not be read.
                since = case.options.since and repository.commit_named(case.options.since)
                for revisions in (f"{since}..HEAD", "HEAD") if since else ("HEAD",):
                    blame = _Blame(repository, own.values(), revisions)
                    own = {f: held for f, held in own.items() if blame.is_committed(*held, f.line)}
                    for finding, (store, record) in own.items():
                        if commit := blame.origin(store, record, finding.line):
                            found[finding] = masked(commit, masker(case.rules))
                    if not (own := {f: held for f, held in own.items() if f not in found}):
                        break
            if own and blame.shallow:
                case.notes.append(SHALLOW_NOTE)
        except GitError as error:
            case.notes.append(f"Findings were not traced to their commits: {error}")
    return found


def masked(commit: Commit, mask: Callable[[str], str]) -> Commit:
    return commit._replace(author=mask(commit.author))


def _root(store: Store) -> Path | None:
    return None if store.archived else repository_root(store.location)


def _is_in_text(finding: Finding) -> bool:
    """Not in the index's copy, staged or past text, and not about a recall or an edit, which has its own commit."""
    return finding.category not in {"history", "retrieval"} and not finding.place.startswith(("index", "staged"))


class _Blame:
    """The history of some records in one repository. Renames are followed within the folder that holds them all."""

    def __init__(self, repository: Repository, records: Collection[tuple[Store, Record]], revisions: str) -> None:
        self._folders = {store: repository.relative(store.location) for store in {store for store, _ in records}}
        self._text = lru_cache(maxsize=16)(lambda blob: as_text(repository.read(blob)))
        self._steps: dict[str, list[Step]] = {}
        self.shallow: set[str] = set()
        under = posixpath.commonpath(list(self._folders.values())) or "."
        head = repository.commit_named("HEAD")
        self._head = {file.path: file.blob for file in repository.files(head, under)} if head else {}
        if committed := self._head.keys() & {self._path(*item) for item in records}:
            self.shallow = repository.shallow_commits()
            self._steps = lineages(repository, revisions, under, committed)

    def _path(self, store: Store, record: Record) -> str:
        return posixpath.normpath(f"{self._folders[store]}/{record.file}")

    def commits(self, store: Store, record: Record) -> list[Commit]:
        """For a record that shares its file with others, only the commit that brought its text in is known."""
        if is_whole_file(record):
            return [step.commit for step in self._known(self._path(store, record))]
        return list(filter(None, [self.origin(store, record, None)]))

    def is_committed(self, store: Store, record: Record, line: int | None) -> bool:
        path = self._path(store, record)
        return path in self._head and _test_for(record, line)(self._text(self._head[path]))

    def origin(self, store: Store, record: Record, line: int | None) -> Commit | None:
        """The commit that brought in that line or, without one, the text as it stands. None if it is uncommitted."""
        holds = _test_for(record, line)
        if self.is_committed(store, record, line):
            for step in self._known(self._path(store, record)):
                if holds(self._text(step.after.blob)) and not any(holds(self._text(old.blob)) for old in step.before):
                    return step.commit
        return None

    def _known(self, path: str) -> Iterator[Step]:
        # The oldest commit of a shallow clone seems to add every file.
        return (step for step in self._steps.get(path, ()) if step.commit.id not in self.shallow)


def _test_for(record: Record, line: int | None) -> Callable[[str], bool]:
    """Whether a version of the record's file has the line."""
    if not is_whole_file(record):
        text = record.text
        escaped = (json.dumps(text, ensure_ascii=choice)[1:-1] for choice in (True, False))
        spellings = {text, text.replace('"', '""'), *escaped}
        return lambda version: bool(text) and any(spelling in version for spelling in spellings)
    if line and (wanted := "".join(lines_of(record.data)[line - 1 : line]).strip()):
        return lambda version: wanted in version and wanted in map(str.strip, version.split("\n"))
    return record.text.__eq__
