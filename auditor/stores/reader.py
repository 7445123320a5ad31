"""The contract between discovery and the reader of each format.

A reader is a module in this package with `find(search) -> Iterable[Found]`, and optionally an `ORDER`:
lower goes first, and each sees only the files that earlier ones left. Readers never judge.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from auditor.model import Fact, IndexRow, Recall, Record, Skipped
from auditor.stores.view import View


class Index(NamedTuple):
    """The rows of a store's own index."""

    rows: tuple[IndexRow, ...]


Item = Record | Index | Recall | Fact | Skipped


class Search(NamedTuple):
    view: View
    # The files that no reader has claimed yet.
    names: list[str]
    field_names: Mapping[str, str]


class Found(NamedTuple):
    """A recognised store."""

    format: str
    caveat: str
    # Its folder in the view: "", or a name that ends in "/".
    root: str
    # The files that it accounts for, by reading them or by listing them as skipped.
    files: Iterable[str]
    # Read lazily. If it raises `Unreadable`, what it gave so far is kept and the rest is a gap.
    items: Iterable[Item]
    # The file that names it, for a store that is not a whole folder.
    name: str = ""
