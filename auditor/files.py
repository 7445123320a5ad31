"""Naming files, and writing them: whole or not at all, and never into the evidence."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path

from auditor.errors import UsageError

_SIDECARS = ("-wal", "-shm", "-journal", ".sha256")


def real_path(path: str | os.PathLike[str]) -> Path:
    """With every link followed. `Path.resolve` would raise on one that loops."""
    return Path(os.path.realpath(path))


def path_as_text(path: Path) -> str:
    """As a report names it. A name need not be UTF-8."""
    return os.fsencode(path.as_posix()).decode(errors="replace")


def write_new(path: Path, data: bytes, mode: int) -> None:
    """Create a file that does not exist yet, and wait until it is on the disk."""
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        write_new(draft, data, mode)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def save(output: Path, data: bytes) -> None:
    """Write a file that the user asked for. A pipe or a device is written to, not replaced."""
    try:
        if output.exists() and not output.is_file():
            output.write_bytes(data)
        else:
            write_atomically(output, data)
    except OSError as error:
        raise UsageError(f"cannot write {output}: {error.strerror}.") from None


def lies_in(file: Path, root: Path) -> bool:
    """Whether the file, or what it links to, is `root` or is under it, however either is spelled."""
    spellings = real_path(file), Path(os.path.realpath(file.parent), file.name)
    places = (place for path in spellings for place in (path, *path.parents))
    return os.path.exists(root) and any(os.path.exists(place) and place.samefile(root) for place in places)


def check_output(output: Path, evidence: Iterable[Path]) -> None:
    """Refuse an output path that could not be written, would overwrite evidence, or would become a memory."""
    from auditor.stores.pages import is_page

    if os.path.isdir(output) or not os.path.isdir(output.parent):
        raise UsageError(f"cannot write {output}: name a file in a folder that exists.")
    for path in evidence:
        advice = f"Write the output somewhere outside {path}."
        is_sidecar = os.path.realpath(output) in {os.path.realpath(path) + suffix for suffix in _SIDECARS}
        if is_sidecar or (os.path.lexists(output) and lies_in(output, path)):
            raise UsageError(f"{output} is part of the evidence. {advice}")
        if is_page(output.name) and lies_in(output, path):
            raise UsageError(f"{output} would become a page of the store, which agents read. {advice}")
