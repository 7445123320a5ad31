"""Pages in a store's folder. No id reaches outside it, and no page is ever overwritten."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path, PurePath

from auditor import limits
from auditor.errors import UsageError
from auditor.files import write_new
from auditor.guard import private
from auditor.model import Record
from auditor.stores.pages import is_page, page_record


def page_path(root: Path, id: str) -> Path:
    parts = PurePath(id).parts
    path = root.joinpath(*parts)
    plain = parts and "/".join(parts) == id and "\0" not in id and not PurePath(id).anchor
    if not plain or {"..", ".git"} & {part.lower() for part in parts}:
        raise UsageError(f"'{id}' is not a record id: give the page's path inside the store, as `scan` reports it.")
    if any(os.path.islink(root.joinpath(*parts[:length])) for length in range(1, len(parts) + 1)):
        raise UsageError(f"'{id}' is reached through a symbolic link; name the page itself, or remove the link.")
    return path


def read(root: Path, id: str) -> bytes | None:
    """The page's bytes, or None if no ordinary file has that name."""
    path = page_path(root, id)
    return path.read_bytes() if os.path.isfile(path) else None


def load(root: Path, id: str) -> Record | None:
    """The page as a record, or None unless it is there and can be read in full."""
    try:
        status = page_path(root, id).stat()
        if not is_page(id) or not stat.S_ISREG(status.st_mode) or status.st_size > limits.PAGE_BYTES:
            return None
        record, problems = page_record(id, (root / id).read_bytes(), status.st_mtime)
    except (OSError, UsageError):
        return None
    return None if problems else record


def put(root: Path, id: str, data: bytes, step: str, mode: int | None = None, modified_ns: int | None = None) -> None:
    """Make a page appear whole. Raises `FileExistsError` if the name is taken."""
    path, draft = page_path(root, id), draft_path(root, step)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_new(draft, data, 0o666 if mode is None else private.FILE_MODE)
    if modified_ns is not None:
        os.utime(draft, ns=(modified_ns, modified_ns))
    if mode is not None:
        draft.chmod(mode)
    # Unlike a POSIX rename, a link fails where there is already a page.
    (os.link if os.name == "posix" else os.rename)(draft, path)
    private.sync_folder(path.parent)


def draft_path(root: Path, step: str) -> Path:
    return root / f".memaudit-{step}.tmp"


def page_ids(root: Path) -> Iterator[str]:
    for folder, subfolders, files in os.walk(root):
        subfolders[:] = [name for name in subfolders if name != ".git"]
        prefix = "".join(f"{part}/" for part in Path(folder).relative_to(root).parts)
        yield from (prefix + name for name in files if is_page(name))
