"""Quarantine: each text as it was stored, beside what is needed to put it back."""

from pathlib import Path
from typing import NamedTuple

from auditor.guard import private
from auditor.guard.index_rows import Rows


class Held(NamedTuple):
    store: str
    record: str
    # None where only an index row was left of the page.
    data: bytes | None
    # By the index's path in the store.
    rows: dict[str, Rows]
    mode: int | None = None
    modified_ns: int | None = None


_DETAILS = [name for name in Held._fields if name != "data"]


class Vault:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def put(self, item: str, held: Held) -> None:
        if held.data is not None:
            private.write(self.folder / f"{item}.page", held.data)
        # Written last, so that an item is whole as soon as it exists.
        private.write_json(self.folder / f"{item}.json", {name: getattr(held, name) for name in _DETAILS})

    def has(self, item: str) -> bool:
        return (self.folder / f"{item}.json").exists()

    def get(self, item: str) -> Held:
        return Held(data=self.page(item), **private.read_json(self.folder / f"{item}.json", *_DETAILS))

    def page(self, item: str) -> bytes | None:
        try:
            return (self.folder / f"{item}.page").read_bytes()
        except FileNotFoundError:
            return None

    def discard(self, item: str) -> None:
        """Remove an item, and any draft of it."""
        for path in sorted(self.folder.glob(f"*{item}.*")):
            path.unlink()
