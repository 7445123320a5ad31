"""What the ledger's entries add up to: its word on each page, and who is frozen."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from auditor import lifecycle
from auditor.model import Record

Entry = Mapping[str, Any]


class Word(NamedTuple):
    """What the ledger says of a page as it now stands. An edit leaves it with nothing to say."""

    admission: Entry | None = None
    approval: Entry | None = None
    restored: bool = False
    # The latest expiry that a successful recall has earned.
    lives_until: str = ""

    @property
    def known(self) -> bool:
        return bool(self.admission or self.approval or self.restored)

    @property
    def is_global(self) -> bool:
        return self.approval is not None and self.approval["scope"] == "global"

    def applied(self, record: Record) -> Record:
        """The record with the fields that it would have if approvals and extensions were written into pages."""
        fields = dict(record.fields)
        if approval := self.approval:
            if lifecycle.declared_lapse(fields) == "pending":
                del fields["status"]
            fields.setdefault("verified_by", approval["actor"])
            fields |= {"approved_by_human": True, "approved_by": approval["actor"], "approved_at": approval["time"]}
            fields |= {"review_state": "approved", "scope": approval["scope"]}
        if self.lives_until and (end := lifecycle.expiry(fields)):
            fields.pop("ttl_days", None)
            fields["expires"] = max(end, self.lives_until)
        return record._replace(fields=fields)


def place(store: str, record: str) -> str:
    """A page's full path, which is the same whichever folder above it was named as the store."""
    return f"{store.rstrip('/')}/{record}"


@dataclass
class Standing:
    # By place, the latest entry of each action.
    admitted: dict[str, Entry] = field(default_factory=dict)
    approved: dict[str, Entry] = field(default_factory=dict)
    restored: dict[str, Entry] = field(default_factory=dict)
    # By (place, SHA-256).
    extended: dict[tuple[str, str], str] = field(default_factory=dict)
    # By item, the entries that put a text in quarantine. A purged text stays in `removed`; a restored one does not.
    held: dict[str, Entry] = field(default_factory=dict)
    removed: dict[str, Entry] = field(default_factory=dict)
    # By ("agent" or "tenant", name in lower case).
    frozen: dict[tuple[str, str], Entry] = field(default_factory=dict)
    # By store, the hash of the list of pages that it had before its first entry.
    inventories: dict[str, str] = field(default_factory=dict)
    # By (store, action).
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, entry: Entry) -> None:
        store, action = entry.get("store", ""), entry["action"]
        page = place(store, entry.get("record", ""))
        self.counts[store, action] += 1
        if "inventory" in entry:
            self.inventories[store] = entry["inventory"]
        match action:
            case "admit":
                self.admitted[page] = entry
            case "approve":
                self.approved[page] = entry
            case "quarantine" | "refuse" if "item" in entry:
                self.held[entry["item"]] = self.removed[entry["item"]] = entry
                self.approved.pop(page, None)
            case "restore":
                del self.held[entry["item"]], self.removed[entry["item"]]
                self.restored[page] = entry
            case "purge":
                del self.held[entry["item"]]
            case "extend":
                for record, sha256 in entry["pages"].items():
                    key = place(store, record), sha256
                    self.extended[key] = max(self.extended.get(key, ""), entry["until"])
            case "freeze":
                self.frozen[entry["kind"], entry["name"].casefold()] = entry
            case "thaw":
                self.frozen.pop((entry["kind"], entry["name"].casefold()), None)

    def word(self, store: str, record: Record) -> Word:
        page, sha256 = place(store, record.id), record.sha256
        admission, approval, restoration = (
            entry if (entry := entries.get(page)) and entry["sha256"] == sha256 else None
            for entries in (self.admitted, self.approved, self.restored)
        )
        return Word(admission, approval, restoration is not None, self.extended.get((page, sha256), ""))

    def approved_as_global(self, store: str) -> list[str]:
        """The ids of a store's pages that were given global scope, whether or not they still match."""
        prefix = place(store, "")
        chosen = (page for page, entry in self.approved.items() if entry["scope"] == "global")
        return [page.removeprefix(prefix) for page in chosen if page.startswith(prefix)]

    def quarantine_times(self) -> dict[str, str]:
        """By place, when each page that has not been restored was last quarantined."""
        entries = (entry for entry in self.removed.values() if entry["action"] == "quarantine")
        return {place(entry["store"], entry["record"]): entry["time"] for entry in entries}
