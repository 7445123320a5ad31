"""Whatever no other reader claimed. A memoryfield needs no index, so any folder of pages is one."""

from collections.abc import Iterator

from auditor.stores import markdown, memoryfield
from auditor.stores.pages import is_page, read_files
from auditor.stores.reader import Found, Search

ORDER = 99
CAVEAT = "Without an index, nothing shows whether a page was changed."
OTHER_FILES = "other files"


def find(search: Search) -> Iterator[Found]:
    if not any(map(is_page, search.names)):
        format, caveat = OTHER_FILES, "They are not memory stores, and were scanned only as text."
    elif markdown.has_instruction_files(search) and not markdown.has_memoryfield_pages(search.view, search.names):
        format, caveat = markdown.INSTRUCTIONS, markdown.CAVEAT
    else:
        format, caveat = memoryfield.FORMAT, CAVEAT
    yield Found(format, caveat, "", search.names, read_files(search.view, "", search.names))
