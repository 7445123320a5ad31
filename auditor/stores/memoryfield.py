"""A memoryfield with an index in the layout of the spec and its reference tool."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from auditor import fields
from auditor.errors import Unreadable
from auditor.model import IndexRow, Record
from auditor.stores import documents, indexed, mf
from auditor.stores.names import file_of, folder_of
from auditor.stores.reader import Found, Item, Search
from auditor.stores.sqlite import Database, as_string, with_sidecars
from auditor.stores.view import View

ORDER = 70
FORMAT = "memoryfield"
CAVEAT = "Its hashes are unkeyed: a match does not show who wrote a page, and reindexing erases a mismatch."

_REFERENCE_INDEX = "nomic-embed-text-v1.5.sqlite3"


def find(search: Search) -> Iterator[Found]:
    """A field is recognised by its index's columns or, where those cannot be read, by its index's name."""
    databases = {database.name: database for database in search.databases()}
    indexes: dict[str, list[Database]] = defaultdict(list)
    for name in search.other_names:
        database = databases.get(name)
        if database and (_has_spec_layout(database) or mf.has_layout(database)):
            indexes[folder_of(name)].append(database)
        elif file_of(name) in {_REFERENCE_INDEX, mf.INDEX}:
            cause = Unreadable("the index is not a readable SQLite database, so integrity was not checked; rebuild it")
            indexes[folder_of(name)].append(database or Database(search.view, name, cause))
    for root, files in search.under(indexes).items():
        sidecars = {name for database in indexes[root] for name in with_sidecars(database.name)}
        pages = [name for name in files if name not in sidecars]
        format = mf.FORMAT if any(map(_is_mf, indexes[root])) else FORMAT
        yield Found(format, CAVEAT, root, files, _read(search.view, root, pages, indexes[root]))


def _has_spec_layout(database: Database) -> bool:
    return database.has("pages", "filename", "sha256_hash")


def _is_mf(database: Database) -> bool:
    return mf.has_layout(database) or (file_of(database.name) == mf.INDEX and not _has_spec_layout(database))


def _read(view: View, root: str, files: list[str], indexes: list[Database]) -> Iterator[Item]:
    own = next(filter(_is_mf, indexes), None)
    ids = {name.removeprefix(root) for name in files}
    rows = [row for index in indexes for row in (mf.index_rows(index, ids) if _is_mf(index) else _index_rows(index))]
    # `mf pack --spec` names its index after mf's own embedding model.
    written_by_mf = any(file_of(index.name) != _REFERENCE_INDEX for index in indexes)
    pages = {}
    for item in indexed.read(view, root, files, rows, whole=all(index.whole for index in indexes)):
        if isinstance(item, Record) and item.line:
            item = mf.as_page(item) if own else item._replace(indexable="/" not in item.id and item.id.endswith(".md"))
            item = mf.with_owner(item) if written_by_mf else item
            if own and "uuid" in item.fields:
                pages[item.fields["uuid"]] = item.id
        yield item
    if own:
        yield from mf.recalls(own, pages, rows)


def _index_rows(database: Database) -> Iterator[IndexRow]:
    for file, digest, *rest in database.rows(
        "pages", "filename", "sha256_hash", "frontmatter", optional=("last_modified",)
    ):
        row = IndexRow(as_string(file), digest.hex() if isinstance(digest, bytes) else as_string(digest).lower())
        try:
            row = row._replace(frontmatter=_frontmatter(rest[0]))
            yield row._replace(modified=fields.parse_time(rest[1]).timestamp()) if rest[1] else row
        except (ValueError, Unreadable) as error:
            cause = f"its time {error}" if isinstance(error, ValueError) else f"its frontmatter is {error}"
            database.note(f"the row for {row.id} is damaged: {cause}")
            yield row


def _frontmatter(cell: Any) -> dict[str, Any] | None:
    values = documents.parse(as_string(cell) or "null")
    list(fields.leaves(values))  # Refuses what is nested too deep for the checks.
    return values if values is None or isinstance(values, dict) else {"frontmatter": values}
