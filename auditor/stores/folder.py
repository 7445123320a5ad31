"""Whatever no other reader claimed. A memoryfield needs no index, so any folder of pages is one."""

from collections.abc import Iterator

from auditor.stores import memoryfield
from auditor.stores.reader import Found, Search

ORDER = 99
CAVEAT = "Without an index, nothing shows whether a page was changed."


def find(search: Search) -> Iterator[Found]:
    items = memoryfield.read(search.view, "", search.names, indexes=[])
    yield Found(memoryfield.FORMAT, CAVEAT, "", search.names, items)
