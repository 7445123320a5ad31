"""A scanned path as it was at a git revision, audited the same way as today's."""

import dataclasses
import posixpath
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from auditor import audit
from auditor.case import Case
from auditor.gate.git import DEEPEN, GitError, Repository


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

    def copy_to(self, folder: Path) -> Path:
        """Write the committed bytes under `folder`, and return the path's twin. A link becomes a copy."""
        files = {file.path: file for file in self.repository.files(self.commit, self.under)}
        for name, file in files.items():
            if file.is_link:
                target = self.repository.read(file.blob).decode(errors="replace")
                file = files.get(posixpath.normpath(posixpath.join(posixpath.dirname(name), target)), file)
            copy = folder / name
            # A file that cannot be copied safely is left out, so whatever stands in its place counts as new.
            if not file.is_link and copy.is_relative_to(folder) and ".." not in copy.parts:
                with suppress(OSError):
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(self.repository.read(file.blob))
        if not (twin := folder / self.under).exists():
            twin.mkdir(parents=True)
        return twin


def audit_then(case: Case, revisions: Sequence[Revision]) -> Case:
    """The case as it would have been, with one path for each revision."""
    options = dataclasses.replace(case.options, since=None, baseline=None, snapshot=None, state=None, logs=())
    with tempfile.TemporaryDirectory(prefix="memaudit-") as folder:
        twins = [revision.copy_to(Path(folder, str(number))) for number, revision in enumerate(revisions)]
        return audit.scan(twins, options).case
