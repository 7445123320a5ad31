"""Files as records: what every folder-of-Markdown format shares."""

from collections.abc import Iterable, Iterator
from typing import Literal

from auditor import fields, limits
from auditor.errors import Unreadable
from auditor.model import Record, Skipped, as_text
from auditor.stores import frontmatter, sqlite
from auditor.stores.archive import APPLE_DOUBLE, is_mac_debris
from auditor.stores.view import View

PAGE_SUFFIXES = (".md", ".markdown", ".mdx", ".mdc", ".txt", ".cursorrules", ".clinerules", ".windsurfrules")
NOT_UTF8 = "not UTF-8, so only part of it could be scanned; save it as UTF-8"
_WITHOUT_TEXT = (
    ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".bmp", ".heic", ".tiff", ".avif", ".npy", ".faiss",
    ".mp3", ".wav", ".ogg", ".m4a", ".mp4", ".mov", ".webm", ".ttf", ".otf", ".woff", ".woff2", "thumbs.db",
)  # fmt: skip
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


def is_page(name: str) -> bool:
    return name.lower().endswith(PAGE_SUFFIXES)


def read_files(view: View, root: str, names: Iterable[str]) -> Iterator[Record | Skipped]:
    for name in names:
        yield from read_file(view, root, name)


def read_file(view: View, root: str, name: str) -> Iterator[Record | Skipped]:
    """A page as a memory, other text as an attachment, and anything else as skipped."""
    if (not is_page(name) or is_mac_debris(name)) and (skipped := _without_text(view, name)):
        yield skipped
        return
    try:
        data = view.read(name, limits.PAGE_BYTES)
    except Unreadable as error:
        yield Skipped(view.label(name), str(error))
        return
    view.note_change(name)
    record, problems = page_record(name.removeprefix(root), data, view.modified.get(name))
    yield record
    for problem in problems:
        yield Skipped(view.label(name), problem)


def _without_text(view: View, name: str) -> Skipped | None:
    label, head = view.label(name), view.head(name)
    if not head and (obstacle := view.obstacle(name)):
        return Skipped(label, obstacle)
    if is_mac_debris(name) and head.startswith((APPLE_DOUBLE, b"\0\0\0\1Bud1")):
        return Skipped(label, "macOS file metadata", gap=False)
    if is_page(name) or not (_is_binary(head) or name.lower().endswith(sqlite.SUFFIXES)):
        return None
    if name.lower().endswith(_WITHOUT_TEXT):
        return Skipped(label, "a picture, recording or other file without text", gap=False)
    if head.startswith(_UTF16_MARKS):
        return Skipped(label, "UTF-16, not UTF-8; save it as UTF-8")
    if head.startswith(sqlite.MAGIC):
        return Skipped(label, "a database without the ordinary tables of a known store; export its memories as JSON")
    if name.lower().endswith(sqlite.SUFFIXES):
        return Skipped(label, "not a SQLite database, or a damaged or encrypted one; restore or rebuild it")
    return Skipped(label, "not in a format that memaudit reads; export its memories as JSON, CSV or Markdown")


def is_garbled(data: bytes, text: str) -> bool:
    """Whether `text`, decoded from `data`, shows that it was not UTF-8. UTF-16 decodes, with every other byte zero."""
    return ("\ufffd" in text and text.count("\ufffd") > data.count("\ufffd".encode())) or (
        "\0" in text and text.count("\0") > len(text) // 3
    )


def page_record(file: str, data: bytes, modified: float | None = None) -> tuple[Record, list[str]]:
    """The record for a file's bytes, and what kept it from being read in full."""
    problems = []
    text = as_text(data)
    if is_garbled(data, text):
        problems.append(NOT_UTF8)
    try:
        head = frontmatter.parse(text)
        values = fields.canonical(head.values)
    except Unreadable as error:
        head, values = frontmatter.Frontmatter({}), {}
        problems.append(str(error))
    extras = tuple(("frontmatter", value) for value in head.encoded)
    if " " in file or len(file) > 80:
        extras += (("file name", file),)
    role: Literal["memory", "attachment"] = "memory" if is_page(file) else "attachment"
    return Record(file, data, values, file, 1, role, extras, head.end, head.error, False, modified), problems


def _is_binary(head: bytes) -> bool:
    return b"\0" in head or head.decode(errors="replace").count("\ufffd") > 1 + len(head) // 50
