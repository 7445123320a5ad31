"""Asks mf and memoryfield-tool themselves what they return after `quarantine`, `restore` and `admit`.

    pip install . memoryfield memoryfield-tool
    python -m benchmarks.guard_real_tools

It needs Python 3.12. A hash stands in for each embedding model.
"""

import contextlib
import io
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from auditor.guard import Guard
from benchmarks.real_tools import vector, write_pages

# Few enough for one search to return every page.
PAGES = 16


class Tool(NamedTuple):
    index: Callable[[], object]
    # The file names that a search returns, best first.
    search: Callable[[], list[str]]
    # What its validator holds to be an error.
    errors: Callable[[], list[str]]


@contextlib.contextmanager
def mf(root: Path) -> Iterator[Tool]:
    from mf import cli, indexer

    def run(*arguments: str) -> str:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            cli.main(list(arguments))
        return output.getvalue()

    def search() -> list[str]:
        found = json.loads(run("search", "note", "--field", str(root), "--limit", "20", "--stale-ok", "--json"))
        names = {page.uuid: page.filename for page in indexer.discover_pages(root).values()}
        return [names.get(result["uuid"], result["uuid"]) for result in found["results"]]

    def errors() -> list[str]:
        findings = json.loads(run("lint", str(root), "--json"))["findings"]
        return [str(finding) for finding in findings if finding["severity"] == "error"]

    with mock.patch("mf.embedder.embed_texts", lambda batch, _: [vector(text, 384) for text in batch]):
        run("init", str(root))
        yield Tool(lambda: run("index", str(root)), search, errors)


@contextlib.contextmanager
def memoryfield_tool(root: Path) -> Iterator[Tool]:
    from memoryfield_tool import index, search, transport, validate

    field, path = transport.LocalTransport(root), index.index_path(root)
    with mock.patch("memoryfield_tool.embed.embed_texts", lambda batch: [vector(text, 768) for text in batch]):
        yield Tool(
            lambda: index.build_index(field, path, progress=False),
            lambda: [result.filename for result in search.search_field(field, path, "note")],
            lambda: [str(issue) for issue in validate.validate_field(field) if issue.level == "error"],
        )


def checks(tool: Tool, guard: Guard, root: Path) -> Iterator[tuple[str, bool]]:
    write_pages(root, PAGES, tool.index)
    first, *others = before = tool.search()
    guard.quarantine(first)
    yield "a quarantined page is not returned, and the others are", sorted(tool.search()) == sorted(others)
    guard.restore(first)
    yield "a restored page has its old rank, without reindexing", tool.search() == before
    guard.quarantine(first)
    tool.index()
    yield "reindexing does not bring it back", sorted(tool.search()) == sorted(others)
    id = guard.admit("Ana prefers metric units.", source="chat:1", session="s-1", author="agent").id
    tool.index()
    yield "an admitted page is returned once indexed", id in tool.search()
    yield "its validator finds no error in that page", not any(id in error for error in tool.errors())


def main() -> int:
    failed = False
    for opened in mf, memoryfield_tool:
        with tempfile.TemporaryDirectory() as folder:
            (root := Path(folder, "store")).mkdir()
            with opened(root) as tool:
                for claim, holds in checks(tool, Guard(root, Path(folder, "state")), root):
                    print(f"{'ok' if holds else 'FAILED':6} {opened.__name__}: {claim}")
                    failed |= not holds
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
