"""Telling which record of an earlier state became which of today's."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from auditor import trust
from auditor.case import Case
from auditor.gate.identity import Addresses, digest, is_stored, is_whole_file, without_position
from auditor.model import Record, Store
from auditor.stores import own_files


class Mark(NamedTuple):
    """What it takes to recognise a record later, without keeping its text."""

    record: str
    sha256: str
    approved: bool = False
    # A hash of the record's uuid.
    uuid: str = ""


class Pair(NamedTuple):
    """A record then and now. One that was added or removed lacks a side."""

    old: Mark | None
    new: Mark | None

    @property
    def change(self) -> Literal["added", "changed", "removed", "renamed"] | None:
        if self.old is None or self.new is None:
            return "added" if self.new else "removed"
        if self.old.sha256 != self.new.sha256:
            return "changed"
        return "renamed" if _series(self.old) != _series(self.new) else None


class Held(NamedTuple):
    store: Store
    record: Record


def inventory(case: Case, addresses: Addresses, name: Callable[[str], str] = str) -> dict[Mark, Held]:
    """Every live record, in the order of reading. `name` turns an address into what is kept of it."""
    return {
        _mark(name(addresses.of(store.name, record.id)), record): Held(store, record)
        for store in case.stores.values()
        if store.format != own_files.FORMAT
        for record in store.live.values()
        if record.data or is_stored(record)
    }


def _mark(address: str, record: Record) -> Mark:
    # A page's extras come from its index, which may be rebuilt at any time.
    rest = () if is_whole_file(record) else map(str, (*sorted(record.fields.items()), *sorted(record.extras)))
    uuid = digest(record.fields["uuid"])[:16] if "uuid" in record.fields else ""
    return Mark(address, digest(record.text, *rest), trust.is_reviewed(record.fields), uuid)


def pair(old: Sequence[Mark], new: Sequence[Mark]) -> list[Pair]:
    """By address and then, so that a rename hides nothing, by uuid or by content."""
    series: dict[str, tuple[list[Mark], list[Mark]]] = defaultdict(lambda: ([], []))
    for side, marks in enumerate((old, new)):
        for mark in marks:
            series[_series(mark)][side].append(mark)
    pairs = [item for before, after in series.values() for item in _aligned(before, after)]
    repeated = {uuid for marks in (old, new) for uuid, n in Counter(mark.uuid for mark in marks).items() if n > 1}
    pairs = rejoin(pairs, lambda mark: "" if mark.uuid in repeated else mark.uuid)
    return rejoin(pairs, lambda mark: mark.sha256)


def rejoin(pairs: Iterable[Pair], key: Callable[[Mark], str]) -> list[Pair]:
    """Make one pair of a removed and an added record with the same key, unless it is empty."""
    removed = defaultdict(list)
    others = []
    for item in pairs:
        if item.old and not item.new:
            removed[key(item.old)].append(item.old)
        else:
            others.append(item)
    for number, (old, new) in enumerate(others):
        if new and not old and key(new) and removed.get(key(new)):
            others[number] = Pair(removed[key(new)].pop(), new)
    return others + [Pair(mark, None) for marks in removed.values() for mark in marks]


def _series(mark: Mark) -> str:
    folder, slash, id = mark.record.rpartition("/")
    return folder + slash + without_position(id)


def _aligned(old: list[Mark], new: list[Mark]) -> Iterator[Pair]:
    """Records whose addresses differ only by position. An edit is what replaces one after the same neighbour."""
    if len(old) <= 1 and len(new) <= 1:
        yield Pair(old[0] if old else None, new[0] if new else None)
        return
    waiting = defaultdict(list)
    for mark in reversed(old):
        waiting[mark.sha256].append(mark)
    same = {mark: waiting[mark.sha256].pop() for mark in new if waiting[mark.sha256]}
    survivors = set(same.values())
    # Those that are gone, by the survivor that came before them.
    gone: dict[Mark | None, list[Mark]] = defaultdict(list)
    anchor = None
    for mark in old:
        if mark in survivors:
            anchor = mark
        else:
            gone[anchor].append(mark)
    replaced = {anchor: iter(marks) for anchor, marks in gone.items()}
    anchor = None
    for mark in new:
        anchor = same.get(mark, anchor)
        yield Pair(same.get(mark) or next(replaced.get(anchor, iter(())), None), mark)
    yield from (Pair(mark, None) for marks in replaced.values() for mark in marks)
