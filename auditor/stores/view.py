"""One read-only view of a folder, a single file or an archive."""

import errno
import hashlib
import io
import os
import stat
import time
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO

from auditor import limits
from auditor.errors import Unreadable
from auditor.model import Skipped


class View(ABC):
    """Files by their `/`-separated names. Whatever cannot be offered as a file is in `skipped`."""

    archived = False
    single_file = False

    def __init__(self, path: str, location: Path) -> None:
        self.path = path
        self.location = location
        # In sorted order.
        self.names: list[str] = []
        self.skipped: list[Skipped] = []
        self.modified: dict[str, float] = {}
        self.hashes: dict[str, bytes] = {}
        # Files that were written to after the scan began.
        self.changed: set[str] = set()

    @abstractmethod
    def open(self, name: str) -> AbstractContextManager[IO[bytes]]:
        """A stream of the file's bytes. Any failure, then or while reading, is `Unreadable`."""

    def size(self, name: str) -> int:
        """The file's length if that is known without reading it, or else 0."""
        return 0

    def chunks(self, name: str) -> Iterator[bytes]:
        digest = hashlib.sha256()
        with self.open(name) as file:
            while chunk := file.read(1 << 16):
                digest.update(chunk)
                yield chunk
        self.hashes[name] = digest.digest()

    def read(self, name: str, limit: int = limits.FILE_BYTES) -> bytes:
        chunks, size = [], 0
        for chunk in self.chunks(name):
            chunks.append(chunk)
            if (size := size + len(chunk)) > limit or (len(chunks) == 2 and self.size(name) > limit):
                raise _too_large(limit)
        return b"".join(chunks)

    def digest(self, name: str) -> bytes:
        deque(self.chunks(name), maxlen=0)
        return self.hashes[name]

    def lines(self, name: str) -> Iterator[bytes]:
        """Split at line feeds only: JSON may hold other line breaks unescaped."""
        pending: list[bytes] = []
        size = 0
        # A file too large to hold can still be read, if its lines are short.
        longest = limits.PAGE_BYTES if self.size(name) > limits.FILE_BYTES else limits.FILE_BYTES
        for chunk in self.chunks(name):
            *whole, rest = chunk.split(b"\n")
            if whole:
                yield b"".join([*pending, whole[0]])
                yield from whole[1:]
                pending, size = [], 0
            pending.append(rest)
            if (size := size + len(rest)) > longest:
                raise _too_large(limits.FILE_BYTES)
        yield b"".join(pending)

    def head(self, name: str, size: int = 4096) -> bytes:
        """The first bytes, for recognising a format; none if the file cannot be read."""
        try:
            with self.open(name) as file:
                return file.read(size)
        except Unreadable:
            return b""

    def obstacle(self, name: str) -> str:
        """Why the file cannot be read, if it cannot."""
        try:
            with self.open(name) as file:
                file.read(1)
        except Unreadable as error:
            return str(error)
        return ""

    def exists(self, name: str) -> bool:
        place = bisect_left(self.names, name)
        return self.names[place : place + 1] == [name]

    def note_change(self, name: str) -> bool:
        """Whether the file, once read, turned out to be written during the scan. That makes it a gap."""
        if changed := name in self.changed:
            self.skip(name, "it changed during the scan; pause its writer or scan a copy")
        return changed

    def label(self, name: str) -> str:
        """How a report names the file."""
        return f"{self.path.rstrip('/')}/{name}" if name else self.path

    def skip(self, name: str, reason: str, gap: bool = True) -> None:
        self.skipped.append(Skipped(self.label(name), reason, gap))

    def sha256(self) -> str:
        """The hash of a `sha256sum` listing of the files that were read."""
        listing = hashlib.sha256()
        for name in sorted(self.hashes):
            listing.update(f"{self.hashes[name].hex()}  {name}\n".encode())
        return listing.hexdigest()


def _too_large(limit: int) -> Unreadable:
    return Unreadable(f"larger than the limit of {limit // limits.MIB} MiB; split it and scan again")


class FolderView(View):
    def __init__(self, path: str, location: Path) -> None:
        super().__init__(path, location)
        self._root = os.path.realpath(location)
        self._began = time.time()
        self._list()

    def _list(self) -> None:
        pending = [""]
        while pending:
            folder = pending.pop()
            try:
                pending += self._list_folder(folder)
            except OSError as error:
                self.skip(folder, f"cannot list the folder: {_cause_and_cure(error)}")
        self.names.sort()

    def _list_folder(self, folder: str) -> Iterator[str]:
        """Notes its files, and yields its subfolders."""
        for entry in os.scandir(os.path.join(self._root, folder)):
            name = folder + entry.name
            if not name.isascii() and (shown := os.fsencode(name).decode(errors="replace")) != name:
                self.skip(shown, "the name is not UTF-8; rename it and scan again")
            elif entry.is_symlink():
                self._follow(name, entry.path)
            elif not entry.is_dir():
                self.names.append(name)
            elif entry.name == ".git" and os.path.isfile(os.path.join(entry.path, "HEAD")):
                self.skip(name, "git's own data", gap=False)
            else:
                yield name + "/"

    def _follow(self, name: str, link: str) -> None:
        target = Path(os.path.realpath(link))
        if not target.is_relative_to(self._root) or ".git" in target.relative_to(self._root).parts:
            self.skip(name, "a symbolic link that leaves the store; scan its target separately")
        elif os.path.isfile(link):
            self.names.append(name)
        elif os.path.isdir(link) and not Path(link).is_relative_to(target):
            self.skip(name, "a symbolic link to a folder that is scanned under its own name", gap=False)
        else:
            self.skip(name, "a symbolic link that loops or leads nowhere; remove or repair it")

    def exists(self, name: str) -> bool:
        # A database's sidecars come and go while it is in use.
        path = f"{self._root}/{name}"
        return super().exists(name) if os.path.islink(path) else os.path.lexists(path) and not os.path.isdir(path)

    def size(self, name: str) -> int:
        try:
            return os.path.getsize(f"{self._root}/{name}")
        except OSError:
            return 0

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        try:
            with io.FileIO(f"{self._root}/{name}", opener=_open_without_waiting) as file:
                if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                    raise Unreadable("a pipe, socket or device, not a file; save its content as a file")
                yield file
                modified = self.modified[name] = os.fstat(file.fileno()).st_mtime
                if self._began < modified <= time.time():
                    self.changed.add(name)
        except FileNotFoundError:
            raise Unreadable("it was removed during the scan; pause its writer or scan a copy") from None
        except OSError as error:
            raise Unreadable(f"cannot be read: {_cause_and_cure(error)}") from None


def _cause_and_cure(error: OSError) -> str:
    return f"{error.strerror}; {'shorten its path' if error.errno == errno.ENAMETOOLONG else 'check its permissions'}"


def _open_without_waiting(path: str, flags: int) -> int:
    # Opening a named pipe would otherwise wait for a writer.
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


class FileView(FolderView):
    """A single file. Its neighbours, such as a database's write-ahead log, can be opened but are not listed."""

    single_file = True

    def __init__(self, path: str, file: Path) -> None:
        self._name = os.fsencode(file.name).decode(errors="replace")
        super().__init__(path, file.parent)

    def _list(self) -> None:
        self.names.append(self._name)

    def label(self, name: str) -> str:
        return self.path if name in {"", self._name} else (self.location / name).as_posix()

    def sha256(self) -> str:
        try:
            return (self.hashes.get(self._name) or self.digest(self._name)).hex()
        except Unreadable:
            return ""
