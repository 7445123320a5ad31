"""Moving pages into quarantine and back, and purging them."""

import os
import re
import secrets
import stat
from collections.abc import Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from auditor.errors import StateError, UsageError, unknown
from auditor.guard import folder, indexes, private
from auditor.guard.context import Context
from auditor.guard.returns import fingerprint
from auditor.guard.standing import Entry, place
from auditor.guard.state import State, StrPath
from auditor.guard.vault import Held
from auditor.model import Record, as_text
from auditor.stores.pages import page_record

# Pages that list the others, and that agents read first.
_LISTINGS = ("index.md", "listing.md", "MEMORY.md")


class Move(NamedTuple):
    """What was done with one record, or would be under `dry_run`."""

    id: str
    # Its name in quarantine.
    item: str
    # False where only an index row was left of the page.
    page: bool
    # The indexes whose rows moved with it.
    indexes: tuple[str, ...]
    # What is left for a person to do.
    notes: tuple[str, ...]


class Quarantined(NamedTuple):
    """A text in quarantine, with secrets masked."""

    store: str
    id: str
    item: str
    time: str
    actor: str
    reason: str
    record: Record


def quarantine(context: Context, ids: Sequence[str], reason: str, by: str, dry_run: bool) -> list[Move]:
    context.require_pages(*ids)
    if dry_run:
        with context.state.explained():
            return [move for move, _ in _plans(context, ids)]
    with context.state.locked(to_change_pages=True):
        plans = _plans(context, ids)
        indexes.check_writable(context.root, sorted({index for move, _ in plans for index in move.indexes}))
        for move, held in plans:
            record, _ = page_record(move.id, held.data or b"")
            event = context.event(
                "quarantine", by, reason, record=move.id, item=move.item,
                sha256="" if held.data is None else record.sha256,
                fingerprint=fingerprint(record, context.state.mask),
            )  # fmt: skip
            context.state.journal.perform(held.store, move.id, event, partial(_take, context, move.item, held))
        return [move for move, _ in plans]


def restore(context: Context, ids: Sequence[str], reason: str, by: str) -> list[Move]:
    context.require_pages(*ids)
    state, moves = context.state, []
    with state.locked(to_change_pages=True):
        chosen = [(id, _items(state, context.root, id)[-1]) for id in dict.fromkeys(ids)]
        for id, entry in chosen:
            _check_restorable(context, id, entry)
        for id, entry in chosen:
            held = state.vault.get(entry["item"])
            details = {"store": held.store, "record": held.record, "item": entry["item"], "sha256": entry["sha256"]}
            event = state.event("restore", by, reason, **details)
            notes = state.journal.perform(held.store, held.record, event, partial(_give_back, held, event["id"]))
            unindexed = [] if held.rows else indexes.covering(context.root, id)
            notes += (indexes.indexer_note(index, f"{id} had no row in {index}") for index in unindexed)
            rows = tuple(index for index in held.rows if not any(index in note for note in notes))
            moves.append(
                Move(id, entry["item"], held.data is not None, rows, (*notes, *indexes.outside_notes(context.root)))
            )
    return moves


def purge(state: State, store: StrPath, ids: Sequence[str], reason: str, by: str) -> int:
    state.require_existing()
    with state.locked(to_change_pages=True):
        entries = [entry for id in dict.fromkeys(ids) for entry in _items(state, store, id)]
        for entry in entries:
            event = state.event("purge", by, reason, store=entry["store"], record=entry["record"], item=entry["item"])
            state.journal.perform(entry["store"], entry["record"], event, lambda: None)
    return len(entries)


def quarantined(state: State, store: StrPath | None = None) -> list[Quarantined]:
    state.require_existing()
    prefix = place(state.name_of(store), "") if store else ""
    listed = []
    with state.locked() as standing:
        for item, entry in standing.held.items():
            if place(entry["store"], entry["record"]).startswith(prefix):
                text = state.mask(as_text(state.vault.page(item) or b""))
                record, _ = page_record(entry["record"], text.encode())
                when = entry["time"], entry["actor"], entry["reason"]
                listed.append(Quarantined(entry["store"], entry["record"], item, *when, record))
    return listed


def _plans(context: Context, ids: Sequence[str]) -> list[tuple[Move, Held]]:
    """Every id is checked before any page moves."""
    return list({plan[0].id: plan for plan in (_plan(context, id) for id in ids)}.values())


def _plan(context: Context, id: str) -> tuple[Move, Held]:
    root, path = context.root, folder.page_path(context.root, id)
    if indexes.is_index(re.sub("-(wal|shm|journal)$", "", path.name)):
        raise UsageError(f"'{id}' is the store's index, not a record.")
    # The spelling must be exact even where the file system ignores case, or the index row would stay behind.
    data = folder.read(root, id) if os.path.isdir(path.parent) and path.name in os.listdir(path.parent) else None
    rows, notes = indexes.plan_removal(root, id)
    if data is None and not rows:
        return _plan(context, context.locate(id))
    held = Held(root.as_posix(), id, data, rows)
    if data is not None:
        status = path.stat()
        held = held._replace(mode=stat.S_IMODE(status.st_mode), modified_ns=status.st_mtime_ns)
    for listing in (str(PurePosixPath(id).with_name(name)) for name in _LISTINGS):
        if listing != id and (page := context.page(listing)) and path.name in page.text:
            notes.append(f"{listing} still mentions {path.name}: check what it says there.")
    return Move(id, secrets.token_hex(8), data is not None, tuple(rows), tuple(notes)), held


def _take(context: Context, item: str, held: Held) -> None:
    context.state.vault.put(item, held)
    if held.data is not None:
        if folder.read(context.root, held.record) != held.data:
            context.state.vault.discard(item)
            raise StateError(f"{held.record} changed while it was being moved, and was left in place. Try again.")
        (context.root / held.record).unlink()
        private.sync_folder((context.root / held.record).parent)


def _give_back(held: Held, step: str) -> None:
    if held.data is not None and folder.read(Path(held.store), held.record) != held.data:
        folder.put(Path(held.store), held.record, held.data, step, held.mode, held.modified_ns)


def _check_restorable(context: Context, id: str, entry: Entry) -> None:
    held = context.state.vault.get(entry["item"])
    same_page = Path(held.store, held.record) == (path := folder.page_path(context.root, id))
    if not same_page or ("" if held.data is None else private.sha256(held.data)) != entry["sha256"]:
        raise StateError(f"the quarantined copy of {id} no longer matches the ledger, and was not restored.")
    if os.path.lexists(path) and (held.data is None or folder.read(context.root, id) != held.data):
        raise UsageError(f"a newer {id} is in the store, and restore never overwrites. Move or rename it first.")
    for index in held.rows:
        folder.page_path(Path(held.store), index)
    indexes.check_writable(Path(held.store), list(held.rows))


def _items(state: State, store: StrPath, id: str) -> list[Entry]:
    """The entries that hold this record, oldest first."""
    prefix = place(state.name_of(store), "")
    by_id: dict[str, list[Entry]] = {}
    for entry in state.ledger.standing.held.values():
        if (page := place(entry["store"], entry["record"])).startswith(prefix):
            by_id.setdefault(page.removeprefix(prefix), []).append(entry)
    if state.mask(id) not in by_id:
        raise unknown("quarantined record", state.mask(id), by_id)
    return by_id[state.mask(id)]
