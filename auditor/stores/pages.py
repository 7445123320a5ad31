"""Files as records: what every folder-of-Markdown format shares."""

from collections.abc import Iterator
from typing import Literal

from auditor import fields, limits
from auditor.errors import Unreadable
from auditor.model import Record, Skipped, as_text
from auditor.stores import frontmatter
from auditor.stores.archive import is_mac_debris
from auditor.stores.view import View

PAGE_SUFFIXES = (".md", ".markdown", ".mdx", ".mdc", ".txt")
# Text in these would have been claimed by a reader that understood it.
_STRUCTURED = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".af", ".sqlite3", ".sqlite", ".db")
_MEDIA = (
    ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".bmp", ".heic", ".tiff", ".avif",
    ".mp3", ".wav", ".ogg", ".m4a", ".mp4", ".mov", ".webm", ".ttf", ".otf", ".woff", ".woff2", "thumbs.db",
)  # fmt: skip


def is_page(name: str) -> bool:
    return name.lower().endswith(PAGE_SUFFIXES)


def read_file(view: View, root: str, name: str) -> Iterator[Record | Skipped]:
    """A page as a memory, other text as an attachment, and anything else as skipped."""
    label = view.label(name)
    if is_mac_debris(name) or name.lower().endswith(_MEDIA):
        head = view.head(name)
        if head.startswith((b"\0\5\26\7", b"\0\0\0\1Bud1")):
            yield Skipped(label, "macOS file metadata", gap=False)
            return
        if not is_page(name) and _is_binary(head):
            yield Skipped(label, "a picture, recording or other file without text", gap=False)
            return
    try:
        if not is_page(name) and _is_binary(view.head(name)):
            raise Unreadable("not in a format that memaudit reads; export its memories as JSON, CSV or Markdown")
        data = view.read(name, limits.PAGE_BYTES)
    except Unreadable as error:
        yield Skipped(label, str(error))
        return
    if name.lower().endswith(_STRUCTURED):
        yield Skipped(
            label, "not recognised as a memory store, and scanned only as text; name its columns with --field"
        )
    record, problems = page_record(name.removeprefix(root), data, view.modified.get(name))
    yield record
    yield from (Skipped(label, problem) for problem in problems)


def page_record(file: str, data: bytes, modified: float | None = None) -> tuple[Record, list[str]]:
    """The record for a file's bytes, and what kept it from being read in full."""
    problems = []
    text = as_text(data)
    if "\ufffd" in text and text.count("\ufffd") > data.count("\ufffd".encode()):
        problems.append("not UTF-8, so only part of it could be scanned; save it as UTF-8")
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
