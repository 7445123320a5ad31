"""A memoryfield with an index in the layout of the spec and its reference tool."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import orjson

from auditor import fields
from auditor.errors import Unreadable
from auditor.model import Fact, IndexRow, Record, Skipped
from auditor.stores.pages import read_file
from auditor.stores.reader import Found, Index, Item, Search
from auditor.stores.sqlite import open_database, with_sidecars
from auditor.stores.view import View

ORDER = 70
FORMAT = "memoryfield"
CAVEAT = "Its hashes are unkeyed: a match does not show who wrote a page, and reindexing erases a mismatch."


def find(search: Search) -> Iterator[Found]:
    indexes = defaultdict(list)
    for name in search.names:
        folder, slash, file = name.rpartition("/")
        if file.lower().endswith(".sqlite3") and not file.startswith("._"):
            indexes[folder + slash].append(name)
    names = search.names
    for root in sorted(indexes, key=len, reverse=True):
        files = [name for name in names if name.startswith(root)]
        names = [name for name in names if not name.startswith(root)]
        yield Found(FORMAT, CAVEAT, root, files, read(search.view, root, files, indexes[root]))


def read(view: View, root: str, files: list[str], indexes: list[str]) -> Iterator[Item]:
    claims: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for name in indexes:
        for item in _read_index(view, name):
            yield item
            for row in item.rows if isinstance(item, Index) else ():
                claims[row.id] += _strings(row)

    databases = {sidecar for name in indexes for sidecar in with_sidecars(name)}
    for name in files:
        for item in () if name in databases else read_file(view, root, name):
            if isinstance(item, Record) and indexes:
                # Search results show the index's copy, so an agent reads whatever only it says.
                unsaid = tuple(claim for claim in claims.pop(item.id, ()) if claim[1].encode() not in item.data)
                item = item._replace(
                    extras=item.extras + unsaid, indexable="/" not in item.id and item.id.endswith(".md")
                )
            yield item
    for id, unsaid_claims in claims.items():
        yield Record(id, b"", file=id, role="attachment", extras=tuple(unsaid_claims))


def _strings(row: IndexRow) -> Iterator[tuple[str, str]]:
    for key, value in fields.leaves(row.frontmatter):
        if " " in key:
            yield "index frontmatter", key
        if isinstance(value, str):
            yield f"index {key}", value


def _read_index(view: View, name: str) -> Iterator[Item]:
    rows = []
    whole = True
    try:
        with open_database(view, name) as database:
            for file, *values in database.rows("pages", "filename", "sha256_hash", "frontmatter", "last_modified"):
                try:
                    rows.append(_row(file, *values))
                except (ValueError, Unreadable) as error:
                    rows.append(_row(file, values[0], None, None))
                    yield Skipped(view.label(name), f"the row for {file} is damaged ({error}); rebuild the index")
    except Unreadable as error:
        whole = False
        yield Skipped(view.label(name), f"the index cannot be read, so integrity was not checked: {error}")
        yield Fact("partial index", name)
    if rows or whole:
        yield Index(tuple(rows))


def _row(file: Any, digest: Any, frontmatter: Any, modified: Any) -> IndexRow:
    values = orjson.loads(frontmatter) if frontmatter else None
    if values is not None and not isinstance(values, dict):
        values = {"frontmatter": values}
    row = IndexRow(
        file.decode(errors="replace") if isinstance(file, bytes) else str(file),
        digest.hex() if isinstance(digest, bytes) else str(digest).lower(),
        values,
        fields.parse_time(modified).timestamp() if modified else None,
    )
    list(fields.leaves(values))  # Refuses what is nested too deep for the checks.
    return row
