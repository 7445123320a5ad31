"""Structured files that no reader understood. Each is named here, and left to be scanned as text."""

import re
from collections.abc import Iterable

from auditor.stores import table
from auditor.stores.archive import is_mac_debris
from auditor.stores.names import file_of
from auditor.stores.reader import Found, Search

ORDER = 65

_SETTINGS = re.compile(
    r"(?:^|/)(?:\.obsidian|\.vscode|\.devcontainer|node_modules)/"
    r"|(?:^|/)(?:package|package-lock|composer|[tj]sconfig[\w.]*|config|settings(?:\.local)?|\.[\w-]+|openclaw)\.json$"
)
_MARKUP = (".yaml", ".yml", ".xml", ".toml")
_NO_TEXT_FIELD = "no usual name for a record's text, so it was scanned only as text; name it with --field text=COLUMN"


def find(search: Search) -> Iterable[Found]:
    skip = search.view.skip
    for document in search.documents():
        if document.is_memaudit_output:
            skip(document.name, "a file that memaudit wrote, scanned only as text", gap=False)
        elif _SETTINGS.search(document.name):
            skip(document.name, "a settings file, scanned only as text", gap=False)
        elif not document.problem and not any(document.sample):
            skip(document.name, "empty", gap=False)
        else:
            skip(document.name, document.problem or f"not recognised as a memory store: it has {_NO_TEXT_FIELD}")
    for name in search.other_names:
        if name.lower().endswith(table.SUFFIXES) and not is_mac_debris(name):
            if search.view.head(name).strip():
                skip(name, f"its header has {_NO_TEXT_FIELD}")
            elif not search.view.obstacle(name):
                skip(name, "it has no header; export it again")
        elif name.lower().endswith(_MARKUP):
            reason = "not a format that memaudit reads records from, so it was scanned only as text"
            if re.search("memor|export", file_of(name).lower()):
                skip(name, f"{reason}; export its memories as JSON, CSV or Markdown")
            else:
                skip(name, reason, gap=False)
    return ()
