"""The knowledge graph of the MCP reference memory server: its file, or what `read_graph` returns."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from auditor.errors import Unreadable
from auditor.model import Fact
from auditor.stores import rows
from auditor.stores.reader import Found, Item, Search, in_one_file

ORDER = 30
FORMAT = "mcp-memory"
CAVEAT = "It keeps no authors, times or hashes, and an observation's id shifts when an earlier one is deleted."
# Its value is the keys of a line that the server would have dropped.
FOREIGN_KEYS = "foreign keys"


def find(search: Search) -> Iterator[Found]:
    for document in search.documents():
        if any(map(_is_graph, document.sample)):
            yield in_one_file(FORMAT, CAVEAT, document.name, document.read(partial(_read, document.file)))


def _is_graph(value: Any) -> bool:
    match value:
        case {"type": "entity", "observations": _} | {"type": "relation", "relationType": _}:
            return True
        case {"entities": [{"observations": _}, *_], "relations": list()} | [{"type": "entity", "observations": _}, *_]:
            return True
    return False


def _read(file: str, value: Any, line: int | None) -> Iterator[Item]:
    items = value if isinstance(value, list) else [value]
    match value:
        case {"entities": list(entities), "relations": list(relations)}:
            items = entities + relations
            if rest := rows.without(value, "entities", "relations"):
                yield rows.from_value(file, rest, file, line, "attachment")
    for item in items:
        yield from _read_item(file, item, line)


def _read_item(file: str, value: Any, line: int | None) -> Iterator[Item]:
    match value:
        case {"name": str(name), "observations": list(observations)}:
            rest = rows.without(value, "type", "name", "observations")
            id = name[: rows.NAME_LENGTH]
            for position, observation in enumerate(observations):
                yield rows.from_value(f"{id}#{position}", observation, file, line, owner=id)
            yield rows.record(id, name, rest, file, line, "attachment")
            yield from _foreign(id, rows.without(rest, "entityType"))
        case {"from": str(source), "to": str(target), "relationType": str(relation)}:
            rest = rows.without(value, "type", "from", "to", "relationType")
            id = f"{source} -{relation}-> {target}"
            yield rows.record(id, f"{source} {relation.replace('_', ' ')} {target}", rest, file, line, "attachment")
            yield from _foreign(id, rest)
        case _:
            raise Unreadable("neither an entity nor a relation, so another program wrote it; remove or repair it")


def _foreign(id: str, extra: dict[str, Any]) -> Iterator[Fact]:
    if extra:
        yield Fact(FOREIGN_KEYS, ", ".join(extra), id)
