"""What `mf`, the memoryfield package, adds to a memoryfield: its own index, `raw/` extracts and a log of reads."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from auditor import fields
from auditor.model import IndexRow, Recall, Record
from auditor.stores.sqlite import Database, as_string

FORMAT = "memoryfield (mf)"
INDEX = "mf.sqlite3"

_SCHEMA_VERSION = "3"
_FRONTMATTER = "uuid", "title", "summary", "status", "updated", "writer"
# What mf stores for a key that the page leaves out, or leaves empty.
_DEFAULTS = {"", "None", "active"}
_NOT_WALKED = re.compile(r"(?:^|/)(?:\.|(?:raw|venv|__pycache__|node_modules)/)|\.sync-conflict-")
_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:[/\\]")


def has_layout(database: Database) -> bool:
    return database.has("pages", "uuid", "filename", "sha256")


def index_rows(database: Database, files: Collection[str]) -> Iterator[IndexRow]:
    if database.has("config", "key", "value"):
        version = as_string(dict(database.rows("config", "key", "value")).get("schema_version", "(none)"))
        database.expect_version(version, version == _SCHEMA_VERSION)
    # The full-text table is virtual; this is the ordinary one behind it.
    searched = database.rows("fts_content", "c0", "c1", "c2", "c3") if database.has("fts_content") else ()
    copies = {as_string(uuid): list(map(as_string, texts)) for uuid, *texts in searched}
    for cells in database.rows("pages", "filename", "sha256", optional=_FRONTMATTER):
        file, digest, *texts = map(as_string, cells)
        values = dict(zip(_FRONTMATTER, texts, strict=True))
        *searchable, body = copies.pop(values["uuid"], [None])
        said: dict[str, Any] = {key: value for key, value in values.items() if value not in _DEFAULTS}
        for key, copy in zip(("title", "summary"), searchable, strict=False):
            if copy != values[key]:
                said[key] = [values[key], copy] if key in said else copy
        yield IndexRow(_inside(file, files), digest.lower(), said, body=body and body.replace("\r\n", "\n"))
    for uuid, (title, summary, body) in copies.items() if database.whole else ():
        yield IndexRow(uuid, "", {"title": title, "summary": summary}, body=body)


def as_page(page: Record) -> Record:
    if page.id.startswith("raw/"):
        return page._replace(role="attachment")
    complete = "uuid" in page.fields and "title" in page.fields
    return page._replace(indexable=complete and page.id.endswith(".md") and not _NOT_WALKED.search(page.id))


def with_owner(page: Record) -> Record:
    """mf's `writer` is all that it knows of whose page this is."""
    if "authored_by" in page.fields and b"\nwriter:" in page.data:
        return page._replace(fields={"owner": page.fields["authored_by"], **page.fields})
    return page


def recalls(database: Database, pages: Mapping[str, str], rows: Iterable[IndexRow]) -> Iterator[Recall]:
    """One for each `mf read`. `pages` are ids by uuid; a page that is gone, and out of the index, keeps its uuid."""
    ids = {**pages, **{str(row.frontmatter.get("uuid")): row.id for row in rows if row.frontmatter}}
    reads = database.rows("reads", "uuid", "read_at", optional=("call_id",)) if database.has("reads") else ()
    for _, group in groupby(reads, lambda read: read[2] or read[1]):
        uuids, times, _ = zip(*group, strict=True)
        try:
            time = fields.parse_time(times[0]).timestamp()
        except ValueError as error:
            database.note(f"a row of 'reads' is damaged: its time {error}; restore it from a backup")
        else:
            yield Recall(time, tuple(dict.fromkeys(ids.get(uuid, uuid) for uuid in map(as_string, uuids))))


def _inside(file: str, files: Collection[str]) -> str:
    """Old indexes hold absolute names. They are never followed: their longest ending that is in the store counts."""
    if not _ABSOLUTE.match(file):
        return file
    parts = file.replace("\\", "/").split("/")[-32:]
    return next((name for start in range(len(parts)) if (name := "/".join(parts[start:])) in files), parts[-1])
