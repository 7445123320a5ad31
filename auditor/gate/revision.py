"""A scanned path as it was at a git revision, audited the same way as today's."""

import dataclasses
import posixpath
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from auditor import audit
from auditor.case import Case
from auditor.gate.git import DEEPEN, File, GitError, Repository
from auditor.gate.judged import AlreadyJudged


class Revision:
    """Raises `GitError` unless the repository has the revision, and every commit since."""

    def __init__(self, repository: Repository, name: str, path: Path) -> None:
        self.repository = repository
        self.path = path
        self.under = repository.relative(path)
        shallow = repository.shallow_commits()
        if not (commit := repository.commit_named(name)):
            cure = f"This is a shallow clone: {DEEPEN}" if shallow else "Check its spelling, or run `git fetch` first"
            raise GitError(f"unknown revision '{name}' in {repository.root}. {cure}.")
        self.commit = commit
        self.range = f"{commit}..HEAD"
        if shallow and not shallow.isdisjoint(repository.run("rev-list", self.range).split()):
            raise GitError(f"{repository.root} is a shallow clone that lacks commits since '{name}': {DEEPEN}.")
        # The revision has commits of its own, as when the target branch has moved on.
        self.has_diverged = bool(repository.run("rev-list", "--max-count=1", f"HEAD..{commit}"))

    def files(self) -> list[File]:
        return list(self.repository.files(self.commit, self.under))

    def staged_only(self) -> list[File]:
        """What the next commit would bring in that a scan of the working tree does not see."""
        return [file for file in self.repository.staged(self.under) if not self.repository.is_on_disk(file)]

    def copy_to(self, folder: Path, files: Iterable[File]) -> Path:
        """Write the files under `folder`, and return the path's twin there. A link becomes a copy."""
        by_name = {file.path: file for file in files}
        for name, file in by_name.items():
            if file.is_link:
                target = self.repository.read(file.blob).decode(errors="replace")
                file = by_name.get(posixpath.normpath(posixpath.join(posixpath.dirname(name), target)), file)
            copy = folder / name
            # A file that cannot be copied safely is left out, so whatever stands in its place counts as new.
            if not file.is_link and copy.is_relative_to(folder) and ".." not in copy.parts:
                with suppress(OSError):
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(self.repository.read(file.blob))
        if not (twin := folder / self.under).exists():
            twin.mkdir(parents=True)
        return twin


def audit_files(case: Case, files: Mapping[Revision, Iterable[File]]) -> Case:
    """The case as it would be if its paths, one for each revision, held these files."""
    options = dataclasses.replace(case.options, since=None, baseline=None, snapshot=None, state=None, logs=())
    with tempfile.TemporaryDirectory(prefix="memaudit-") as folder:
        twins = [revision.copy_to(Path(folder, str(n)), own) for n, (revision, own) in enumerate(files.items())]
        return audit.scan(twins, options, executor=AlreadyJudged(case)).case
