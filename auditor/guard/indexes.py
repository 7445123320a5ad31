"""A store's own index files: finding them, and opening them no more than the job needs."""

import errno
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePosixPath

from auditor.errors import Unreadable
from auditor.guard import index_rows
from auditor.guard.index_rows import Rows
from auditor.model import IndexRow
from auditor.stores.sqlite import with_sidecars
from auditor.stores.sqlite_copy import private_copy
from auditor.stores.view import FileView

BUSY_SECONDS = 10


def is_index(name: str) -> bool:
    return name.lower().endswith(".sqlite3") and not name.startswith("._")


def covering(root: Path, id: str) -> list[str]:
    """The indexes in the page's folder and in those above it, by their paths in the store."""
    folders = [folder for folder in PurePosixPath(id).parents if (root / folder).is_dir()]
    return sorted(
        (folder / path.name).as_posix()
        for folder in folders
        for path in (root / folder).iterdir()
        if is_index(path.name)
    )


def indexer_note(index: str, why: str) -> str:
    command = "mf index" if PurePosixPath(index).name == "mf.sqlite3" else "memoryfield-tool index"
    return f"Run the store's own indexer (`{command}`): {why}."


def outside_notes(root: Path) -> list[str]:
    """OpenClaw keeps its index elsewhere, beside its credentials, and memaudit never writes to it."""
    if any((root / name).exists() for name in ("SOUL.md", "IDENTITY.md")) or any(root.glob("memory/????-??-??*.md")):
        return ["Run the store's own indexer (`openclaw memory index`): OpenClaw's index is not changed."]
    return []


def plan_removal(root: Path, id: str) -> tuple[dict[str, Rows], list[str]]:
    """The page's rows by index, and a note for each index that cannot give them up. The store is not touched."""
    found, notes = {}, outside_notes(root)
    for index in covering(root, id):
        try:
            with _copy_of(root / index) as copy, _transaction(copy) as database:
                if rows := index_rows.read(database, _file(index, id)):
                    index_rows.remove(database, _file(index, id))
                    found[index] = rows
        except (Unreadable, sqlite3.Error, ValueError) as error:
            # A full disk passes, and is no reason to leave the row behind.
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}:
                raise
            notes.append(indexer_note(index, f"{index} is left as it is, because {error}"))
    return found, notes


def check_writable(root: Path, indexes: Sequence[str]) -> None:
    """Fail now, before a page has moved, if an index is locked or read-only."""
    for index in indexes:
        with suppress(Unreadable), _transaction(root / index) as database:
            (version,) = database.execute("pragma user_version").fetchone()
            database.execute(f"pragma user_version = {version}")
            database.rollback()


def remove(root: Path, id: str, indexes: Sequence[str]) -> None:
    for index in indexes:
        # One that was deleted or rebuilt in another layout has no row left to remove.
        with suppress(Unreadable), _transaction(root / index) as database:
            index_rows.remove(database, _file(index, id))


def put_back(root: Path, id: str, rows: dict[str, Rows]) -> list[str]:
    """Returns a note for each index that could not take its rows."""
    notes = []
    for index, own in rows.items():
        try:
            with _transaction(root / index) as database:
                index_rows.put_back(database, _file(index, id), own)
        except Unreadable as error:
            notes.append(indexer_note(index, f"the row was not put back in {index}, because {error}"))
    return notes


def recorded_hashes(root: Path, indexes: Sequence[str], id: str) -> Iterator[IndexRow]:
    """What each index that can be read says the page's hash is."""
    for index in indexes:
        path = root / index
        if not id.startswith(index.removesuffix(path.name)):
            continue
        # Only without a log beside it is the main file the whole database.
        logged = any(path.with_name(path.name + suffix).exists() for suffix in ("-wal", "-journal"))
        with (
            suppress(Unreadable, sqlite3.Error),
            closing(_connect(path, "mode=ro" if logged else "immutable=1")) as database,
        ):
            query = f"select {index_rows.hash_column(database)} from pages where filename = ?"
            for (digest,) in database.execute(query, [_file(index, id)]).fetchall():
                yield IndexRow(id, digest.hex() if isinstance(digest, bytes) else str(digest).lower())


def _file(index: str, id: str) -> str:
    """The page's name as the index has it."""
    return PurePosixPath(id).relative_to(PurePosixPath(index).parent).as_posix()


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    _require_file(path)
    database = sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True, timeout=BUSY_SECONDS, isolation_level=None)
    database.execute("pragma trusted_schema = off")
    return database


def _require_file(path: Path) -> None:
    if not path.is_file() or any(Path(name).is_symlink() for name in with_sidecars(str(path))):
        raise Unreadable("it is gone, or is not an ordinary file")


@contextmanager
def _transaction(path: Path) -> Iterator[sqlite3.Connection]:
    if os.path.lexists(f"{path}-journal"):
        # Opening for writing replays the journal, so it first has to pass the checks that a copy makes.
        with _copy_of(path):
            pass
    with closing(_connect(path, "mode=rw")) as database, database:
        database.execute("pragma secure_delete = on")
        database.execute("begin immediate")
        yield database


@contextmanager
def _copy_of(path: Path) -> Iterator[Path]:
    _require_file(path)
    view = FileView(path.name, path)
    with ExitStack() as cleanup:
        copy = private_copy(view, path.name, cleanup)
        if isinstance(copy, Unreadable):
            raise OSError(errno.EIO, str(copy), str(path))
        if view.skipped:
            raise Unreadable(f"of its log: {view.skipped[0].reason}")
        yield copy
