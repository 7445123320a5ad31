"""The state directory's files: private to the user, durable, and versioned."""

import hashlib
import json
import os
from pathlib import Path
from typing import IO, Any

from auditor.errors import StateError
from auditor.files import write_atomically

VERSION = 1
FILE_MODE = 0o600
FOLDER_MODE = 0o700


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def name_for(store: str) -> str:
    """A file name for what is kept about one store."""
    return sha256(os.fsencode(store))[:16]


def write(path: Path, data: bytes) -> None:
    path.parent.mkdir(FOLDER_MODE, exist_ok=True)
    write_atomically(path, data, FILE_MODE)
    sync_folder(path.parent)


def write_json(path: Path, values: dict[str, Any]) -> None:
    write(path, json.dumps({"version": VERSION, **values}, indent=1).encode())


def read_json(path: Path, *keys: str) -> dict[str, Any]:
    """The values of `keys` in a file that `write_json` wrote."""
    try:
        values = json.loads(path.read_bytes())
        if values["version"] != VERSION:
            raise StateError(f"{path} has format version {values['version']}; this memaudit reads version {VERSION}.")
        return {key: values[key] for key in keys}
    except (ValueError, KeyError, TypeError):
        raise StateError(f"{path} is damaged; restore it from a backup.") from None


def open_log(path: Path) -> IO[bytes]:
    """Open a file for reading and writing anywhere in it, creating it if need be."""
    return open(path, "r+b", opener=lambda name, flags: os.open(name, flags | os.O_CREAT, FILE_MODE))


def sync_folder(folder: Path) -> None:
    """Make a new name survive a power cut. Windows cannot open a folder, and journals its names itself."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
