"""Stores that belong to another tool. memaudit reads them, and says how that tool removes a record."""

import shlex
from collections.abc import Callable, Sequence
from pathlib import Path

from auditor.errors import UsageError, unknown
from auditor.guard import folder
from auditor.model import Record, Store
from auditor.stores import Evidence
from auditor.stores.pages import is_page


def read(path: Path) -> Evidence:
    evidence = Evidence()
    evidence.read(path)
    return evidence


def is_page_folder(root: Path) -> bool:
    """A folder with pages, or with no other tool's records."""
    if not root.is_dir():
        return False
    if any(not Path(id).name.lower().startswith("readme") for id in folder.page_ids(root)):
        return True
    return not any(_is_foreign(store, record) for store in read(root).stores for record in store.records.values())


def refusal(path: Path, ids: Sequence[str], mask: Callable[[str], str]) -> UsageError:
    stores = read(path).stores
    kind = ", ".join(dict.fromkeys("an archive" if store.archived else store.format for store in stores))
    lines = [f"only memoryfield and Markdown directories are written to, and {path} is not one ({kind or 'empty'})."]
    for store in stores:
        named = [store.live[id] for id in ids if id in store.live]
        if named or not any(id in other.live for other in stores for id in ids):
            lines.append("To remove a record with its own tool:")
            lines += (f"  {removal(store, record)}" for record in named or [Record(ids[0] if ids else "ID", b"")])
    return UsageError(mask("\n".join(dict.fromkeys(lines))))


def locate(path: Path, id: str, mask: Callable[[str], str]) -> str:
    """The page in a folder that a uuid names. For any other id, an error that says where the record is."""
    stores = read(path).stores
    for store in stores:
        for record in store.live.values():
            if id in {record.id, record.fields.get("uuid")}:
                if _is_foreign(store, record):
                    raise refusal(path, [record.id], mask)
                if store.location == path and record.id != id:
                    return record.id
                if store.location != path:
                    full = (store.location / record.id).relative_to(path).as_posix()
                    raise UsageError(mask(f"'{id}' is in the store {store.name}; name that store, or give '{full}'."))
    raise unknown("record", id, {mask(known) for store in stores for known in store.live})


def removal(store: Store, record: Record) -> str:
    """The store's own tool's call."""
    id, fields = record.id, record.fields
    match store.format:
        case "mem0":
            return f"Memory.delete(memory_id={id!r})  # mem0"
        case "chroma":
            client = f"chromadb.PersistentClient({str(store.location)!r})"
            return f"{client}.get_collection({fields.get('collection', 'COLLECTION')!r}).delete(ids=[{id!r}])"
        case "langgraph":
            namespace = tuple(fields.get("namespace", "NAMESPACE").split("."))
            return f"store.delete({namespace!r}, {fields.get('key', id)!r})  # LangGraph"
        case "mcp-memory":
            return "delete_observations, delete_entities or delete_relations  # MCP memory server tools"
        case "letta":
            return f"client.blocks.delete(block_id)  # Letta, with the server's id for {id!r}; then export again"
    if store.archived and is_page(record.file or id):
        page = shlex.quote(id)
        own = {"memoryfield": f"memoryfield-tool delete {page}", "memoryfield (mf)": f"rm {page} && mf index"}
        unpack = f"unpack the archive and run `memaudit quarantine DIR {page}`"
        return f"{own.get(store.format, f'rm {page}')}  # in the live store, then pack it again; or {unpack}"
    if is_page(record.file):
        return f"memaudit quarantine {shlex.join([str(store.location), id])}"
    return f"delete {id!r} in the system that this file was exported from, then export again"


def _is_foreign(store: Store, record: Record) -> bool:
    return store.archived or record.id != record.file
