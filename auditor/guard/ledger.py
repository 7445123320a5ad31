"""The ledger: one JSON object a line, each sealed with a hash that covers the one before."""

import codecs
import hashlib
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from auditor.errors import StateError
from auditor.guard import private
from auditor.guard.standing import Entry, Standing

GENESIS = "0" * 64
_SEAL = b', "hash": "'


class BrokenLedger(StateError):
    """The ledger is not the chain that was written."""


class Ledger:
    """The verified entries, and what they add up to. A writer holds the state's lock."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "ledger.jsonl"
        # A note of the last entry, which shows a ledger that was cut short or deleted on its own.
        self._head_path = folder / "head.json"
        self._forget()

    def _forget(self) -> None:
        self.entries: list[Entry] = []
        self.standing = Standing()
        self._size = 0
        self._digest = hashlib.sha256()
        self._stamp: tuple[int, ...] | None = None

    @property
    def head(self) -> str:
        return str(self.entries[-1]["hash"]) if self.entries else GENESIS

    def refresh(self) -> None:
        """Verify whatever changed since the last call."""
        # Read first: a writer moves it last, so it never runs ahead of the entries read below.
        noted = self._noted_head()
        if (stamp := self._current_stamp()) != self._stamp:
            data = self.path.read_bytes() if stamp else b""
            if hashlib.sha256(memoryview(data)[: self._size]).digest() != self._digest.digest():
                self._forget()
            self._take(data[self._size :])
            self._stamp = stamp
        if noted and not any(entry["hash"] == noted for entry in reversed(self.entries)):
            raise self._broken(f"it ends at entry {len(self.entries)}, without the last entry written ({noted[:12]})")

    def append(self, event: dict[str, Any]) -> Entry:
        body = json.dumps({"version": private.VERSION, "seq": len(self.entries) + 1, **event, "prev": self.head})
        sealed = body[:-1].encode()
        line = sealed + _SEAL + private.sha256(sealed).encode() + b'"}\n'
        with private.open_log(self.path) as file:
            file.seek(max(self._size - 1, 0))
            if self._size and file.read(1) != b"\n":
                line = b"\n" + line
            # Whatever follows the verified entries is a line that a killed writer left unfinished.
            file.truncate(self._size)
            file.seek(self._size)
            file.write(line)
            file.flush()
            os.fsync(file.fileno())
        self._take(line)
        self._stamp = self._current_stamp()
        # The entry stands without this, and the next one catches up.
        with suppress(OSError):
            private.write_json(self._head_path, {"head": self.head})
        return self.entries[-1]

    def _take(self, data: bytes) -> None:
        for line in data.splitlines(keepends=True):
            if self._unfinished(line):
                break
            if line.strip():
                entry = self._verified(line.removeprefix(codecs.BOM_UTF8).rstrip())
                self.standing.add(entry)
                self.entries.append(entry)
            self._size += len(line)
            self._digest.update(line)

    def _unfinished(self, line: bytes) -> bool:
        if line.endswith(b"\n") or re.search(_SEAL + rb'\w{64}"}\Z', line):
            return False
        opening = f'{{"version": {private.VERSION}, "seq": {len(self.entries) + 1},'.encode()
        return opening.startswith(line.rstrip(b"\0")[: len(opening)])

    def _verified(self, line: bytes) -> Entry:
        number = len(self.entries) + 1
        sealed, _, seal = line.rpartition(_SEAL)
        if seal != private.sha256(sealed).encode() + b'"}':
            raise self._broken(f"entry {number} was edited or damaged: it does not match its hash")
        try:
            entry: Entry = json.loads(line)
            version, seq, previous = entry["version"], entry["seq"], entry["prev"]
        except (ValueError, KeyError):
            raise self._broken(f"entry {number} is not a ledger entry") from None
        if version != private.VERSION:
            raise StateError(f"{self.path} has format version {version}; this memaudit reads {private.VERSION}.")
        if seq != number:
            raise self._broken(f"entry {seq} stands where entry {number} should: entries were removed or reordered")
        if previous != self.head:
            raise self._broken(f"entry {number} does not follow the one before it, which was replaced")
        return entry

    def _noted_head(self) -> str:
        return str(private.read_json(self._head_path, "head")["head"]) if os.path.lexists(self._head_path) else ""

    def _current_stamp(self) -> tuple[int, ...]:
        if not os.path.lexists(self.path):
            return ()
        status = self.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _broken(self, cause: str) -> BrokenLedger:
        return BrokenLedger(f"the ledger {self.path} is broken: {cause}. Keep it as evidence, and restore a backup.")
