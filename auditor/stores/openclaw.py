"""An OpenClaw workspace, and the index that its agent keeps elsewhere."""

import re
from collections import defaultdict
from collections.abc import Iterator

from auditor.model import IndexRow, Record
from auditor.stores import indexed, markdown, openclaw_index
from auditor.stores.names import file_of, folder_of, shared_folder
from auditor.stores.pages import read_files
from auditor.stores.reader import Found, Item, Search, in_one_file
from auditor.stores.sqlite import Database, with_sidecars
from auditor.stores.view import View

ORDER = 75
FORMAT = "openclaw"
CAVEAT = "Agents edit these files directly, and the index follows: its hashes show only changes since it last ran."

_MARKERS = ("SOUL.md", "IDENTITY.md", "BOOTSTRAP.md", "HEARTBEAT.md")
_DAILY_NOTE = re.compile(r"(.*/|)memory/\d{4}-\d\d-\d\d[^/]*\.md", re.DOTALL)
_INDEXED = re.compile(r"MEMORY\.md|memory/.*\.md", re.DOTALL)


def find(search: Search) -> Iterator[Found]:
    roots = {folder_of(name) for name in search.names if name.endswith(_MARKERS) and file_of(name) in _MARKERS}
    roots |= {note[1] for name in search.names if "memory/" in name and (note := _DAILY_NOTE.fullmatch(name))}
    databases = [database for database in search.databases() if openclaw_index.is_index(database)]
    if databases:
        roots |= {folder_of(name) for name in search.names if file_of(name) == "MEMORY.md"}
    indexes = defaultdict(list)
    for database in databases:
        if (workspace := _workspace_of(database, roots)) is None:
            yield in_one_file(FORMAT, CAVEAT, database.name, _read_index_alone(database))
        else:
            indexes[workspace].append(database)
    sidecars = {name for database in databases for name in with_sidecars(database.name)}
    for root, files in search.under(roots).items():
        pages = [name for name in files if name not in sidecars]
        if own := indexes[root]:
            items = _read(search.view, root, pages, own)
            yield Found(FORMAT, CAVEAT, root, pages + [database.name for database in own], items)
        elif not markdown.has_memoryfield_pages(search.view, pages):
            yield Found(FORMAT, markdown.CAVEAT, root, pages, read_files(search.view, root, pages))


def _workspace_of(database: Database, roots: set[str]) -> str | None:
    """The nearest one. An agent's own is `workspace-<id>`, and the main agent's is `workspace`."""
    words = re.split(r"[/.]", database.name)

    def closeness(root: str) -> tuple[int, bool, bool]:
        name = file_of(root.rstrip("/"))
        return len(shared_folder(root, database.name)), name.removeprefix("workspace-") in words, name == "workspace"

    return max(sorted(roots), key=closeness, default=None)


def _read(view: View, root: str, files: list[str], databases: list[Database]) -> Iterator[Item]:
    index: list[IndexRow] = []
    origins = {}
    for database in databases:
        copies = openclaw_index.copies(database)
        yield from openclaw_index.untrusted(copies)
        for path, digest in openclaw_index.hashes(database):
            copy = copies.pop(path, None)
            index.append(IndexRow(path, digest, body=copy.text if copy else None))
            origins[path] = copy.fields if copy else {}
        for path, copy in copies.items():
            yield Record(f"index: {path}", copy.text.encode(), copy.fields, role="attachment")
        yield from openclaw_index.intents(database, file="")
    for item in indexed.read(view, root, files, index, whole=all(database.whole for database in databases)):
        if isinstance(item, Record) and item.role == "memory":
            fields = {**item.fields, **origins.get(item.id, {})}
            item = item._replace(fields=fields, indexable=bool(item.data.strip() and _INDEXED.fullmatch(item.id)))
        yield item


def _read_index_alone(database: Database) -> Iterator[Item]:
    file, copies = file_of(database.name), openclaw_index.copies(database)
    yield from openclaw_index.untrusted(copies)
    for path, copy in copies.items():
        yield Record(path, copy.text.encode(), copy.fields, file, role="memory" if copy.is_memory else "attachment")
    yield from openclaw_index.intents(database, file)
