"""Zip and tar archives as views, without extracting them."""

import gzip
import io
import re
import stat
import struct
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, cast

from auditor import limits
from auditor.errors import Unreadable
from auditor.stores.names import file_of
from auditor.stores.view import View

SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz")
APPLE_DOUBLE = b"\0\5\26\7"
_DAMAGE = (
    zipfile.BadZipFile, tarfile.TarError, zlib.error, struct.error,
    EOFError, OSError, ValueError, OverflowError, IndexError, RuntimeError,
)  # fmt: skip
_OUTSIDE = re.compile(r"^/|^[A-Za-z]:/|(?:^|/)\.\.(?:/|$)")


class Member(NamedTuple):
    name: str
    open: Callable[[], IO[bytes]]
    refusal: str = ""


class Allowance:
    """How many more bytes may be unpacked from one archive and those inside it."""

    def __init__(self, archive_size: int) -> None:
        self.left = self.limit = max(limits.ARCHIVE_EXPANSION_FLOOR, limits.ARCHIVE_EXPANSION * archive_size)

    def take(self, size: int) -> bool:
        if fits := 0 <= size <= self.left:
            self.left -= size
        return fits

    @property
    def refusal(self) -> str:
        return f"the archive expands past the limit of {self.limit // limits.MIB} MiB; unpack it and scan the folder"


class ArchiveView(View):
    archived = True

    def __init__(self, path: str, location: Path, file: IO[bytes], allowance: Allowance) -> None:
        super().__init__(path, location)
        self.allowance = allowance
        self._members: dict[str, Member] = {}
        members: list[Member] = []
        try:
            is_tar = path.lower().endswith(SUFFIXES[1:])
            for member in _tar_members(file, allowance) if is_tar else _zip_members(file, allowance):
                if len(members) == limits.ARCHIVE_MEMBERS:
                    self.skip("", f"more members than the limit of {len(members):,}; unpack it and scan the folder")
                    break
                if len(member.name) > limits.ARCHIVE_NAME_LENGTH:
                    refusal = f"its name is longer than the limit of {limits.ARCHIVE_NAME_LENGTH:,}; rename it"
                    member = Member(f"{member.name[:100]}...{member.name[-100:]}", io.BytesIO, refusal)
                members.append(member._replace(name=member.name.replace("\\", "/").removeprefix("./")))
        except _DAMAGE as error:
            self.skip("", f"a truncated or damaged archive ({error}); get a complete copy")
        except Unreadable as error:
            self.skip("", str(error))
        self._list(members)

    def _list(self, members: list[Member]) -> None:
        tops = {member.name.partition("/")[:2] for member in members if not is_mac_debris(member.name)}
        wrapper = "".join(tops.pop()) if len(tops) == 1 else ""
        wrapper = wrapper if wrapper.endswith("/") and wrapper != ".git/" and not _OUTSIDE.search(wrapper) else ""
        present = {member.name for member in members}
        copies: Counter[str] = Counter()
        git_folders = set()
        for member in members:
            name = member.name.removeprefix(wrapper)
            above, git, _ = f"/{member.name}".partition("/.git/")
            if git and f"{above}/.git/HEAD"[1:] in present:
                git_folders.add(f"{above}/.git"[1:].removeprefix(wrapper))
                continue
            if _OUTSIDE.search(name):
                self.skip(name, "the name points outside the archive; do not unpack it")
            copies[name] += 1
            if copies[name] > 1:
                self.skip(name, "the name occurs twice, so tools disagree on its content; repack the archive")
                name = f"(copy {copies[name]})/{name}"
            if member.refusal:
                self.skip(name, member.refusal)
            else:
                self._members[name] = member
        for folder in sorted(git_folders):
            self.skip(folder, "git's own data", gap=False)
        self.names = sorted(self._members)

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self._members:
            raise Unreadable("missing from the archive")
        try:
            with self._members[name].open() as file:
                yield file
        except _DAMAGE as error:
            raise Unreadable(f"damaged in the archive ({error}); get a complete copy") from None


def is_mac_debris(name: str) -> bool:
    return name.startswith("__MACOSX/") or file_of(name).startswith(("._", ".DS_Store"))


def _zip_members(file: IO[bytes], allowance: Allowance) -> Iterator[Member]:
    archive = zipfile.ZipFile(file)
    # Smallest first, so that one bomb does not crowd out the pages.
    for info in sorted(archive.infolist(), key=lambda info: info.file_size):
        if info.filename.endswith(("/", "\\")) and not info.file_size:
            continue
        refusal = ""
        if info.flag_bits & 1:
            refusal = "encrypted; unpack the archive with its password and scan the folder"
        elif stat.S_ISLNK(info.external_attr >> 16):
            refusal = "a symbolic link in an archive; unpack it and scan the folder"
        elif info.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            # zipfile bounds its output only for deflate.
            refusal = "compressed with a method other than deflate; unpack it and scan the folder"
        elif not allowance.take(info.file_size):
            refusal = allowance.refusal
        yield Member(_zip_name(info), partial(archive.open, info), refusal)


def _zip_name(info: zipfile.ZipInfo) -> str:
    """Info-ZIP and macOS write UTF-8 names without setting the flag that says so."""
    if info.flag_bits & 0x800 or info.create_system != 3:
        return info.filename
    return info.filename.encode("cp437", "replace").decode(errors="replace")


class _Metered:
    """A tar stream that stops at the allowance: tarfile reads headers of any size into memory."""

    def __init__(self, stream: IO[bytes] | gzip.GzipFile, allowance: Allowance) -> None:
        self._stream = stream
        self._allowance = allowance
        self.seek, self.tell = stream.seek, stream.tell
        self.last = b""

    def read(self, size: int) -> bytes:
        if not self._allowance.take(size):
            raise Unreadable(self._allowance.refusal)
        self.last = self._stream.read(size)
        return self.last


def _tar_members(file: IO[bytes], allowance: Allowance) -> Iterator[Member]:
    compressed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    stream = _Metered(gzip.GzipFile(fileobj=file) if compressed else file, allowance)
    with tarfile.TarFile(fileobj=cast(IO[bytes], stream), errors="replace") as archive:
        for info in archive:
            if info.size > allowance.left:
                # Reaching the next member would mean decompressing this one.
                raise Unreadable(f"from {info.name} on, {allowance.refusal}")
            if info.isfile() and not info.issparse() and (content := archive.extractfile(info)):
                yield Member(info.name, partial(io.BytesIO, content.read()))
            elif not info.isdir():
                yield Member(info.name, io.BytesIO, "not a plain file in the archive; unpack it and scan the folder")
    # tarfile takes a damaged or missing header for the end. The true end is zeros, and nothing after them.
    if not stream.last:
        raise EOFError("it has no end marker")
    while stream.last:
        if stream.last.strip(b"\0"):
            raise tarfile.ReadError("a header is damaged, or data follows the end")
        stream.read(tarfile.RECORDSIZE)
