"""Changes that survive a kill or a full disk.

A step is noted in `pending/` before it starts. Each has one atomic act, such as a page appearing or going, so
whoever finds the note can tell which side of that act it stopped on, and finishes it or undoes it.
"""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from auditor.guard import folder, indexes, private
from auditor.guard.ledger import Ledger
from auditor.guard.vault import Vault

CATALOGS = "catalog"


class Step(NamedTuple):
    # The real names: those in the event are masked.
    store: str
    record: str
    # The ledger entry to be.
    event: dict[str, Any]
    # How many entries the ledger had when the step began.
    after: int


class Journal:
    """The caller holds the state's lock."""

    def __init__(self, state: Path, ledger: Ledger, vault: Vault) -> None:
        self._state = state
        self._folder = state / "pending"
        self._ledger = ledger
        self._vault = vault

    def pending(self) -> Iterator[Step]:
        for path in sorted(self._folder.glob("[!.]*.json")):
            yield Step(**private.read_json(path, *Step._fields))

    def perform(self, store: str, record: str, event: dict[str, Any], act: Callable[[], object]) -> list[str]:
        """Run `act`, then finish the step if it took effect and undo it if not. Returns notes for the user."""
        step = Step(store, record, event, len(self._ledger.entries))
        private.write_json(self._note(step), step._asdict())
        try:
            act()
        finally:
            notes = self.settle(step)
        return notes

    def settle(self, step: Step) -> list[str]:
        """Safe to repeat, wherever it stops."""
        event, notes = step.event, []
        recorded = any(entry["id"] == event["id"] for entry in self._ledger.entries[step.after :])
        if not recorded and self._took_effect(step):
            notes = self._finish(step)
            self._ledger.append(event)
        if "item" in event and event["item"] not in self._ledger.standing.held:
            self._vault.discard(event["item"])
        if os.path.lexists(draft := folder.draft_path(Path(step.store), event["id"])):
            draft.unlink()
        self._note(step).unlink()
        return notes

    def _took_effect(self, step: Step) -> bool:
        event = step.event
        match event["action"]:
            case "admit" | "restore":
                return not event["sha256"] or self._in_store(step)
            case "refuse":
                return self._vault.has(event["item"])
            case "quarantine":
                return self._vault.has(event["item"]) and not self._in_store(step)
        return True

    def _in_store(self, step: Step) -> bool:
        path = Path(step.store, step.record)
        return path.is_file() and bool(private.sha256(path.read_bytes()) == step.event["sha256"])

    def _finish(self, step: Step) -> list[str]:
        root = Path(step.store)
        match step.event["action"]:
            # If a newer page has taken the name meanwhile, the rows are that page's.
            case "quarantine" if not os.path.lexists(root / step.record):
                indexes.remove(root, step.record, list(self._vault.get(step.event["item"]).rows))
            case "restore":
                return indexes.put_back(root, step.record, self._vault.get(step.event["item"]).rows)
            case "purge":
                # A search catalogue can keep words in its free pages. The next recall builds a new one.
                for path in (self._state / CATALOGS).glob("*"):
                    path.unlink()
        return []

    def _note(self, step: Step) -> Path:
        return self._folder / f"{step.event['id']}.json"
