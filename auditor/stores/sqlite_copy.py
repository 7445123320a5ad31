"""Private copies of SQLite databases: no way of opening the original both sees its write-ahead log and spares it."""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from auditor.errors import Unreadable
from auditor.stores.view import View

_ATTEMPTS = 6
_WAL_HEADER = 32
_WAL_MAGIC = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")
_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")


def private_copy(view: View, name: str, cleanup: ExitStack) -> Path | Unreadable:
    """A copy that only this user can read, and that lasts until `cleanup` closes; or why there is none."""
    try:
        copy = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="memaudit-")), "copy")
        for attempt in range(_ATTEMPTS):
            if _copied_at_rest(view, name, copy):
                _check_sidecars(view, name, copy)
                return copy
            time.sleep(0.02 * attempt)
    except Unreadable as error:
        return error
    except OSError as error:
        return Unreadable(f"cannot make a private copy: {error.strerror}; free some space or set TMPDIR")
    return Unreadable("it kept changing while it was being read; pause its writer, or scan a backup")


def _copied_at_rest(view: View, name: str, copy: Path) -> bool:
    """Files that a second reading finds unchanged are what a crash would leave, and SQLite recovers from that.

    The write-ahead log only grows until its header changes, so appends to it do no harm.
    """
    header = _wal_header(view, name)
    digests = {}
    for suffix in ("", "-journal", "-wal"):
        target = Path(f"{copy}{suffix}")
        target.unlink(missing_ok=True)
        try:
            if not suffix or view.exists(name + suffix):
                with open(target, "wb") as file:
                    file.writelines(view.chunks(name + suffix))
                digests[suffix] = view.hashes[name + suffix]
        except Unreadable:
            if not suffix or view.exists(name + suffix):
                raise
            return False
    return view.archived or (
        all(_digest(view, name + suffix) == digests.get(suffix) for suffix in ("", "-journal"))
        and _wal_header(view, name) == header
    )


def _wal_header(view: View, name: str) -> bytes:
    return view.head(name + "-wal", _WAL_HEADER) if view.exists(name + "-wal") else b""


def _digest(view: View, name: str) -> bytes | None:
    try:
        return view.digest(name) if view.exists(name) else None
    except Unreadable:
        return None


def _check_sidecars(view: View, name: str, copy: Path) -> None:
    if (header := _wal_header(view, name)) and not header.startswith(_WAL_MAGIC):
        view.skip(name + "-wal", "a damaged write-ahead log, so the latest writes were not read; get a complete copy")
    journal = Path(f"{copy}-journal")
    if journal.exists():
        with open(journal, "rb") as file:
            file.seek(max(0, journal.stat().st_size - len(_JOURNAL_MAGIC)))
            names_another_file = file.read() == _JOURNAL_MAGIC
        # After a rollback, SQLite deletes the "super-journal" that such a journal names, wherever that is.
        if names_another_file:
            journal.unlink()
            view.skip(name + "-journal", "it refers to a file outside the database, and was not applied; inspect it")
