"""Pages beside their index: what memoryfields and OpenClaw workspaces share."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from auditor import fields
from auditor.model import Fact, IndexRow, Record
from auditor.stores.history import as_past
from auditor.stores.pages import read_file
from auditor.stores.reader import Index, Item
from auditor.stores.view import View

# Some of the index could not be read, so a page without a row proves nothing.
PARTIAL = "partial index"
# The page was written during the scan, so its row may be older than it.
CHANGING = "changing page"

_ANNOTATION = re.compile(r"<!--\s*(?:trigger|importance|project)\s*:[^<>]*-->", re.IGNORECASE)
# Searching a page for every line of another text would take quadratic time.
_SEARCHES = 200


def read(view: View, root: str, files: list[str], rows: Sequence[IndexRow], whole: bool) -> Iterator[Item]:
    """Search results show the index's copy of a page, so whatever only the index says is scanned with the page."""
    if view.single_file:
        view.skip("", "an index without its pages; scan the folder that holds it")
    elif rows or whole:
        yield Index(tuple(rows))
    if not whole:
        yield Fact(PARTIAL, None)
    unpaired = defaultdict(list)
    for row in rows:
        unpaired[row.id].append(row)
    for name in files:
        for item in read_file(view, root, name):
            if isinstance(item, Record):
                if name in view.changed:
                    yield Fact(CHANGING, None, item.id)
                yield from _with_rows(item, unpaired.pop(item.id, ()), "overwritten")
            else:
                yield item
    for id, own in unpaired.items():
        # A row with no page has a stand-in, which lies on no line of any file.
        yield from _with_rows(Record(id, b"", file=id, role="attachment"), own, "deleted")


def unsaid_lines(body: str, page: Record) -> str:
    """The lines of an indexed body that its page does not have."""
    text = page.text
    if body in text:
        return ""
    # OpenClaw indexes a page without its annotations, which are comments, and cuts a long line into pieces.
    text += "\n" + _ANNOTATION.sub("", text)
    lines = {" ".join(line.split()) for line in text.split("\n")}
    missing = [line.strip() for line in body.split("\n") if line.strip() and " ".join(line.split()) not in lines]
    return "\n".join([line for line in missing[:_SEARCHES] if line not in text] + missing[_SEARCHES:])


def _with_rows(page: Record, rows: Sequence[IndexRow], fate: str) -> Iterator[Record]:
    extras: list[tuple[str, str]] = []
    for row in rows:
        extras += _unsaid_frontmatter(row, page)
        if row.body and (unsaid := unsaid_lines(row.body, page)):
            if row.sha256 == page.sha256:
                extras.append(("index body", unsaid))
            else:
                updated = (row.frontmatter or {}).get("updated") or row.modified
                yield as_past(Record(page.id, unsaid.encode(), file=page.file), fate, updated, page.modified)
    yield page._replace(extras=page.extras + tuple(extras)) if extras else page


def _unsaid_frontmatter(row: IndexRow, page: Record) -> Iterator[tuple[str, str]]:
    head = page.data[: 4 * page.body_start]
    for key, value in fields.leaves(row.frontmatter):
        if " " in key and key.encode() not in head:
            yield "index frontmatter", key
        if isinstance(value, str) and value.encode() not in head:
            yield f"index {key}", value
