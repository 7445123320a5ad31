"""Which record of which store a log means."""

import hashlib
import posixpath
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property

from auditor.files import real_path
from auditor.incident.entries import Mention
from auditor.model import Record, Store
from auditor.stores.pages import is_page

Key = tuple[str, str]


def words(text: str) -> str:
    return " ".join(text.split())


def name_of(mention: Mention) -> str:
    """What to call a record that no store has. AutoGen's ListMemory logs a text without an id."""
    return mention.id or f"text-{hashlib.sha256(words(mention.text or '').encode()).hexdigest()[:12]}"


class Matcher:
    def __init__(self, stores: Iterable[Store], labels: Iterable[str]) -> None:
        """`labels` are the names that the logs give to stores. The guard logs a folder's full path."""
        self._stores = {store.name: store for store in stores}
        self._folders = {
            name: real_path(store.location).as_posix() for name, store in self._stores.items() if not store.archived
        }
        self._claimed = set(self._folders.values()).intersection(labels)

    def candidates(self, label: str) -> list[str]:
        """The stores that a label may mean. Evidence is often a copy, so a path that is not here rules out little."""
        if not label:
            return list(self._stores)
        return self.at(label) or [
            name
            for name in self._stores
            if (folder := self._folders.get(name, "")) not in self._claimed
            or posixpath.basename(folder) == posixpath.basename(label)
        ]

    def at(self, label: str) -> list[str]:
        return [name for name, folder in self._folders.items() if folder == label]

    def match(self, mention: Mention, stores: Container[str]) -> list[Key]:
        """Every record that it may mean: usually one, and none if the record is gone."""
        for keys in self._attempts(mention):
            if found := [key for key in keys if key[0] in stores]:
                return found
        return []

    def _attempts(self, mention: Mention) -> Iterator[Iterable[Key]]:
        if not mention.id:
            yield self._by_text.get(words(mention.text or ""), ())
            return
        if mention.store:
            yield self._by_path.get(f"{mention.store}/{mention.id}", ())
        yield self._by_id.get(mention.id, ())
        # A retriever may log a page by a longer path than the store's own.
        name = _loosely(mention.id)
        yield self._by_alias.get(name, ())
        parts = name.split("/")[-32:]
        for start in range(1, len(parts)):
            keys = self._by_alias.get("/".join(parts[start:]), ())
            yield (key for key in keys if posixpath.basename(self._folders.get(key[0], "")).lower() == parts[start - 1])

    def _entries(self) -> Iterator[tuple[Key, Record]]:
        return (((name, entry.id), entry) for name, store in self._stores.items() for entry in store.entries)

    @cached_property
    def _by_id(self) -> Mapping[str, Iterable[Key]]:
        indexed = ((name, row.id) for name, store in self._stores.items() for row in store.index or ())
        return _grouped((key[1], key) for key in (*(key for key, _ in self._entries()), *indexed))

    @cached_property
    def _by_path(self) -> Mapping[str, Iterable[Key]]:
        return _grouped((f"{self._folders.get(key[0])}/{key[1]}", key) for key, _ in self._entries())

    @cached_property
    def _by_text(self) -> Mapping[str, Iterable[Key]]:
        return _grouped((words(entry.body), key) for key, entry in self._entries())

    @cached_property
    def _by_alias(self) -> Mapping[str, Iterable[Key]]:
        """An alias that two records of a store share, as LangGraph's keys can be, names neither."""
        pairs = {
            (_loosely(alias), key): None
            for key, entry in self._entries()
            for alias in (entry.id, entry.fields.get("uuid"), entry.fields.get("key"))
            if alias
        }
        uses = Counter((alias, store) for alias, (store, _) in pairs)
        return _grouped((alias, key) for alias, key in pairs if uses[alias, key[0]] == 1)


def _loosely(id: str) -> str:
    name = id.strip().replace("\\", "/").removeprefix("./").lower()
    return posixpath.splitext(name)[0] if is_page(name) else name


def _grouped(pairs: Iterable[tuple[str, Key]]) -> dict[str, dict[Key, None]]:
    groups: dict[str, dict[Key, None]] = defaultdict(dict)
    for name, key in pairs:
        groups[name][key] = None
    return groups
