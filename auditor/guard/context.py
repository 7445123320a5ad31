"""One store under guard, with the state, policy and rules that apply to it."""

import json
import os
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from auditor.errors import StateError, UsageError
from auditor.files import real_path
from auditor.guard import folder, foreign, private
from auditor.guard.indexes import covering
from auditor.guard.returns import Returns
from auditor.guard.state import State
from auditor.model import Record
from auditor.policy import Policy

if TYPE_CHECKING:
    from auditor.guard.review import Review


class Context:
    def __init__(self, store: Path, state: State, policy: Policy, model: Path | None) -> None:
        if not os.path.exists(store):
            raise UsageError(f"{store} does not exist.")
        state.require_outside(store)
        # As the user spelled it, for messages.
        self.path = store
        self.root = real_path(store)
        self.name = state.name_of(self.root)
        self.state = state
        self.rules = state.rules
        self.policy = policy
        self.model = model
        self.returns = Returns(state)
        # The read gate's memory of what the checks found.
        self.reviews: dict[str, Review] = {}

    @property
    def today(self) -> date:
        return self.state.now().date()

    @cached_property
    def indexes(self) -> list[str]:
        """Those in the store's root."""
        return covering(self.root, "page.md")

    @cached_property
    def has_pages(self) -> bool:
        """Whether it is a folder of pages, the only kind of store that is written to."""
        with self.state.explained():
            return foreign.is_page_folder(self.root)

    def require_pages(self, *ids: str) -> None:
        if not self.has_pages:
            raise foreign.refusal(self.path, ids, self.state.mask)

    def event(self, action: str, actor: str, reason: str, **details: Any) -> dict[str, Any]:
        """A ledger entry about this store. The first one pins the list of pages that were there already."""
        if self.has_pages and self.name not in self.state.ledger.standing.inventories:
            records = filter(None, (folder.load(self.root, id) for id in folder.page_ids(self.root)))
            path = _inventory_path(self.state, self.name)
            private.write_json(path, {"pages": {record.id: record.digest for record in records}})
            details["inventory"] = private.sha256(path.read_bytes())
        return self.state.event(action, actor, reason, store=self.root.as_posix(), **details)

    def locate(self, id: str) -> str:
        """The page that an id which is no file name stands for, or else an error that says where the record is."""
        if any((e["store"], e["record"]) == (self.name, id) for e in self.state.ledger.standing.held.values()):
            raise UsageError(f"{id} is already in quarantine. `memaudit restore` puts it back.")
        return foreign.locate(self.path, id, self.state.mask)

    def page(self, id: str) -> Record | None:
        return folder.load(self.root, id)


def inventory(state: State, store: str) -> dict[str, str]:
    """The digests of a store's pages, by id, from before the ledger's first entry about it."""
    path = _inventory_path(state, store)
    if private.sha256(data := path.read_bytes()) != state.ledger.standing.inventories[store]:
        raise StateError(f"{path} does not match the hash in the ledger. Keep it as evidence, and restore a backup.")
    return dict(json.loads(data)["pages"])


def _inventory_path(state: State, store: str) -> Path:
    return state.path / "inventory" / f"{private.name_for(store)}.json"
