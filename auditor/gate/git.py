"""Reading a repository that may be hostile.

Only plumbing that reads is run. Git never looks at the working tree or refreshes the index, so no hook, filter, diff
driver, pager or signature check has a reason to start, and no ignore rule changes an answer.
"""

import os
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from auditor import limits
from auditor.errors import UsageError
from auditor.files import real_path
from auditor.model import as_text

DEEPEN = "run `git fetch --unshallow`, or check out with `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab"
SHALLOW_NOTE = f"This is a shallow clone, so older lines have no commit. To trace them, {DEEPEN}."
_PARTIAL = "git lacks some objects; if this is a partial clone, clone it again without `--filter`"
_COMMAND = (
    "git", "--no-pager", "--no-replace-objects", "--literal-pathspecs",
    "-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}", "-c", "core.commitGraph=false",
)  # fmt: skip


class GitError(UsageError):
    """Git could not answer. The message gives the cause and the cure."""


class File(NamedTuple):
    path: str
    blob: str
    is_link: bool = False


def repository_root(path: Path) -> Path | None:
    """The top of the checkout that holds the path, found without running git."""
    real = real_path(path)
    marks = (folder / ".git" for folder in (real, *real.parents))
    return next((mark.parent for mark in marks if os.path.isfile(mark) or os.path.isfile(mark / "HEAD")), None)


class Repository:
    """`seconds` limits each git command."""

    def __init__(self, root: Path, seconds: float | None = None) -> None:
        self.root = root
        self._seconds = seconds
        self._reader: subprocess.Popen[bytes] | None = None
        # Inside a hook, git's variables point at another repository. The user's own configuration still applies.
        self._environment = {
            **{name: v for name, v in os.environ.items() if not name.startswith("GIT_") or "CONFIG" in name},
            "GIT_GRAFT_FILE": os.devnull,
            # A partial clone would fetch what it lacks, with a command of its own choosing.
            "GIT_NO_LAZY_FETCH": "1",
            "GIT_ALLOW_PROTOCOL": "",
            "LC_ALL": "C",
        }

    def run(self, *arguments: str, input: str = "") -> str:
        """The command's output. Nothing, if it only says no."""
        try:
            done = subprocess.run(
                [*_COMMAND, "-C", self.root, *arguments],
                input=input.encode(), capture_output=True, env=self._environment, timeout=self._seconds,
            )  # fmt: skip
        except OSError as error:
            raise GitError(f"cannot run git ({error.strerror}); install it and put it on PATH.") from None
        except subprocess.TimeoutExpired:
            raise GitError(f"git took over {self._seconds} seconds; `memaudit show` waits longer.") from None
        said = " ".join(line for line in done.stderr.decode(errors="replace").splitlines() if line[:5] != "hint:")
        if done.returncode and said:
            raise GitError(f"{_PARTIAL}." if "promisor" in said else f"git cannot read {self.root}: {said}")
        return "" if done.returncode else done.stdout.decode(errors="replace")

    def commit_named(self, revision: str) -> str | None:
        if revision.startswith(("-", "^")):
            return None
        return self.run("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}").strip() or None

    def shallow_commits(self) -> set[str]:
        """The commits whose parents this clone lacks."""
        file = self.root / self.run("rev-parse", "--git-path", "shallow").strip()
        return set(file.read_text("ascii", "replace").split()) if file.is_file() else set()

    def relative(self, path: Path) -> str:
        return real_path(path).relative_to(self.root).as_posix()

    def files(self, commit: str, under: str) -> Iterator[File]:
        for row in self.run("ls-tree", "-r", "-z", "--full-tree", commit, "--", under).split("\0")[:-1]:
            about, _, path = row.partition("\t")
            mode, kind, blob = about.split()
            if kind == "blob":
                yield File(path, blob, mode == "120000")

    def staged(self, under: str) -> Iterator[File]:
        """The ordinary files that the next commit would add or change."""
        options = "--cached", "--raw", "-z", "--no-renames", "--ignore-submodules"
        words = self.run("diff-index", *options, "HEAD", "--", under).split("\0")
        for about, path in zip(words[::2], words[1::2], strict=False):
            _, mode, _, blob, _ = about.split()
            if mode.startswith("100"):
                yield File(path, blob)

    def is_on_disk(self, file: File) -> bool:
        """Whether the working tree has these contents, line endings aside."""
        path = self.root / file.path
        try:
            return path.is_file() and as_text(path.read_bytes()) == as_text(self.read(file.blob))
        except OSError:
            return False

    def read(self, blob: str) -> bytes:
        """A file's bytes as committed. One process serves every call."""
        reader = self._reader = self._reader or subprocess.Popen(
            [*_COMMAND, "-C", self.root, "cat-file", "--batch"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=self._environment,
        )  # fmt: skip
        assert reader.stdin and reader.stdout
        with suppress(BrokenPipeError):
            reader.stdin.write(f"{blob}\n".encode())
            reader.stdin.flush()
        match reader.stdout.readline().split():
            case [_, b"blob", size] if int(size) <= limits.FILE_BYTES:
                return reader.stdout.read(int(size) + 1)[:-1]
            case [_, b"blob", _]:
                raise GitError(f"a committed file is over {limits.FILE_BYTES // limits.MIB} MiB; scan a narrower path.")
        raise GitError(f"{_PARTIAL}.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._reader:
            self._reader.kill()
            self._reader.communicate()
