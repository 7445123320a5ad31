"""Writing files whole or not at all, and never into the evidence."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path

from auditor.errors import UsageError


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def check_output(output: Path, evidence: Iterable[Path]) -> None:
    """Refuse an output path that could not be written, or that would overwrite evidence."""
    target = Path(os.path.realpath(output))
    entry = Path(os.path.realpath(output.parent)) / output.name
    if target.is_dir() or not target.parent.is_dir():
        raise UsageError(f"cannot write {output}: name a file in a folder that exists.")
    for path in evidence:
        root = os.path.realpath(path)
        if os.path.lexists(output) and (target.is_relative_to(root) or entry.is_relative_to(root)):
            raise UsageError(f"{output} is part of the evidence. Write the output somewhere outside {path}.")
