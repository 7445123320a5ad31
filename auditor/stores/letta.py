"""Letta agent files, in the current layout and the older one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from auditor.errors import Unreadable
from auditor.model import Skipped
from auditor.stores import documents, rows
from auditor.stores.documents import Document
from auditor.stores.reader import Found, Item, Search, in_one_file

ORDER = 30
FORMAT = "letta"
CAVEAT = "An agent file has no hashes or history, and leaves out the agent's archival memory."


def find(search: Search) -> Iterator[Found]:
    for document in search.documents():
        if document.sample and _agent_file(document.sample[0]):
            yield in_one_file(FORMAT, CAVEAT, document.name, _read(document, search.view.label(document.name)))


def _agent_file(value: Any) -> dict[str, Any] | None:
    if isinstance(value, str):
        # Some official files are a JSON string that holds the JSON.
        with suppress(Unreadable):
            value = documents.parse(value)
    match value:
        case {"agents": list(), "blocks": list()} | {"core_memory": list()}:
            return dict(value)
    return None


def _read(document: Document, label: str) -> Iterator[Item]:
    def items(value: Any, line: int | None) -> Iterator[Item]:
        if (contents := _agent_file(value)) is None:
            raise Unreadable("not an agent file; export it again")
        agents = [agent for agent in _listed(contents, "agents") if isinstance(agent, dict)]
        inline = [
            block
            for owner in (contents, *agents)
            for key in ("core_memory", "memory_blocks")
            for block in _listed(owner, key)
        ]
        for number, block in enumerate(_listed(contents, "blocks") + inline):
            try:
                if not isinstance(block, dict) or not isinstance(block.get("value"), str):
                    yield rows.from_value(f"block {number}", block, document.file, role="attachment")
                    raise Unreadable("it has no text under `value`; export it again")
                id, title = str(block.get("id") or block.get("label") or f"block-{number}"), block.get("label")
                yield rows.record(id, block["value"], rows.without(block, "value"), document.file, title=title)
            except Unreadable as error:
                yield Skipped(label, f"block {number}: {error}")
        for number, file in enumerate(_listed(contents, "files")):
            yield rows.from_value(f"files/{number}", file, document.file, role="attachment")

    yield from document.read(items)
    yield Skipped(label, "its system prompts, messages, tools and secrets are not memory, and were not read", gap=False)


def _listed(owner: dict[str, Any], key: str) -> list[Any]:
    return value if isinstance(value := owner.get(key), list) else []
