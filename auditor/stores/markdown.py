"""Markdown memory that follows no spec: Claude Code's, and instruction files such as AGENTS.md."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from auditor.stores.names import file_of, folder_of
from auditor.stores.pages import read_files
from auditor.stores.reader import Found, Search
from auditor.stores.view import View

ORDER = 80
CLAUDE_CODE = "claude-code"
INSTRUCTIONS = "markdown"
CAVEAT = "It keeps no hashes, authors or history, so nothing shows who wrote a line or when."

_INSTRUCTION_FILES = (
    "/AGENTS.md", "/AGENTS.override.md", "/AGENT.md", "/CLAUDE.md", "/CLAUDE.local.md", "/GEMINI.md", "/SKILL.md",
    "/SOUL.md", "/copilot-instructions.md", ".instructions.md", ".mdc", ".cursorrules", ".clinerules", ".windsurfrules",
)  # fmt: skip
_PROJECT_MEMORY = re.compile(r"(?:^|/)\.claude/projects/[^/]+/memory/$")
_UUID_KEY = re.compile(rb"^uuid:", re.MULTILINE)


def find(search: Search) -> Iterator[Found]:
    view = search.view
    roots = {folder_of(name) for name in search.names if name.endswith("MEMORY.md") and file_of(name) == "MEMORY.md"}
    folders = {folder_of(name) for name in search.names if "memory/" in name} | {""}
    location = view.location.absolute().as_posix()
    roots |= {folder for folder in folders if _PROJECT_MEMORY.search(f"{location}/{folder}")}
    for root, files in search.under(roots).items():
        if not has_memoryfield_pages(view, files):
            yield Found(CLAUDE_CODE, CAVEAT, root, files, read_files(view, root, files))


def is_instruction_file(name: str) -> bool:
    return f"/{name}".endswith(_INSTRUCTION_FILES)


def has_instruction_files(search: Search) -> bool:
    return any(map(is_instruction_file, search.names))


def has_memoryfield_pages(view: View, names: Iterable[str]) -> bool:
    """Whether most of the first few pages have a uuid, which only a memoryfield asks for."""
    pages = (name for name in names if name.endswith(".md") and not is_instruction_file(name))
    marked = [bool(_UUID_KEY.search(view.head(name))) for name in islice(pages, 20)]
    return any(marked) and 2 * sum(marked) >= len(marked)
