"""Every log's recalls as one table of numbers, in order of time. A million of them fit in tens of megabytes."""

import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain, count, islice, pairwise
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from auditor.incident.entries import Entry, Mention

Numbers = NDArray[Any]

DAY = 86_400
LABELS = "session", "user", "agent", "tenant", "outcome"
# The parts of an entry that only a trace needs.
DETAILS = "line", "query", "id", "reply", "messages"
_BLOCK = 1024


def iso(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()[:19] + "Z"


def iso_all(times: Numbers) -> list[str]:
    return list(np.datetime_as_string(times.astype("datetime64[s]"), timezone="UTC").tolist())


def seconds(time: str) -> float:
    """From the spelling that records' fields use."""
    return datetime.fromisoformat(time).timestamp()


def groups(owners: Numbers, rows: Numbers, row_count: int) -> Iterator[tuple[int, Numbers]]:
    """Each owner's rows, sorted and without repeats."""
    if not len(rows):
        return
    pairs = owners.astype(np.int64)
    pairs *= row_count
    pairs += rows
    pairs.sort()
    pairs = pairs[np.append(True, pairs[1:] != pairs[:-1])]
    edges = np.searchsorted(pairs, np.arange(pairs[-1] // row_count + 2) * row_count).tolist()
    pairs %= row_count
    rows = pairs.astype(np.int32)
    for owner, (start, end) in enumerate(pairwise(edges)):
        if start < end:
            yield owner, rows[start:end]


@dataclass(frozen=True)
class Recalls:
    """A recall is a row number. A label is a number too, for a name in `names`; 0 is one that was not logged."""

    time: Numbers
    log: Numbers
    labels: dict[str, Numbers]
    names: dict[str, list[str]]
    # One row for each record that a recall returned, in order: the recall, and a place in `mentions`.
    read_in: Numbers
    read_of: Numbers
    # (log, mention).
    mentions: list[tuple[int, Mention]]
    # How many were left out because another log has them too.
    repeated: int
    # Where each recall's details are in `blocks`, which are compressed and in the order of reading.
    position: Numbers
    blocks: dict[str, list[bytes]]

    def __len__(self) -> int:
        return len(self.time)

    def distinct(self, label: str, rows: Numbers) -> Numbers:
        """The numbers of the sessions, users, agents or tenants that those recalls name."""
        found = np.unique(self.labels[label][rows])
        return np.asarray(found[found > 0])

    def named(self, label: str, rows: Numbers) -> list[str]:
        return sorted(self.names[label][number] for number in self.distinct(label, rows))

    def sessions(self, rows: Numbers) -> Numbers:
        """A number for each recall's session. One that names none is a session of its own, with a negative number."""
        named = self.labels["session"][rows]
        return np.where(named > 0, named, -1 - rows)

    def detail(self, name: str, rows: Numbers) -> list[Any]:
        """One of `DETAILS` for each row."""
        found = dict(self.each_detail(name, rows))
        return [found[row] for row in rows.tolist()]

    def each_detail(self, name: str, rows: Numbers) -> Iterator[tuple[int, Any]]:
        """(row, value), in the order of reading. Only one block is unpacked at a time."""
        for block, own in groups(self.position[rows] // _BLOCK, rows, len(self)):
            values = orjson.loads(zlib.decompress(self.blocks[name][block]))
            yield from zip(own.tolist(), map(values.__getitem__, (self.position[own] % _BLOCK).tolist()), strict=True)


def tabulate(logs: Iterable[Iterable[Entry]]) -> Recalls:
    columns = _Columns()
    for entries in logs:
        columns.add(entries)
    return columns.table()


class _Columns:
    def __init__(self) -> None:
        self._time, self._fingerprint, self._has_query = array("d"), array("q"), array("b")
        self._log, self._sizes, self._read_of, self._position = (array("i") for _ in range(4))
        self._labels = {label: array("i") for label in LABELS}
        self._numbers: dict[str, dict[str | None, int]] = {
            label: defaultdict(count(1).__next__, {"": 0, None: 0}) for label in LABELS
        }
        self._mentions: list[tuple[int, Mention]] = []
        self._blocks: dict[str, list[bytes]] = {name: [] for name in DETAILS}
        self._logs = 0

    def add(self, entries: Iterable[Entry]) -> None:
        """A block at a time, so that the work on each entry is done in C."""
        mentions: dict[str | Mention, int] = defaultdict(count(len(self._mentions)).__next__)
        stream = iter(entries)
        while block := list(islice(stream, _BLOCK)):
            column = dict(zip(Entry._fields, zip(*block, strict=True), strict=True))
            self._time.fromlist([*column["time"]])
            self._log.fromlist([self._logs] * len(block))
            self._sizes.fromlist([*map(len, column["records"])])
            self._read_of.fromlist([*map(mentions.__getitem__, chain.from_iterable(column["records"]))])
            for label in LABELS:
                self._labels[label].fromlist([*map(self._numbers[label].__getitem__, column[label])])
            same = (column[name] for name in ("time", "records", "session", "user", "agent", "id"))
            self._fingerprint.fromlist([*map(hash, zip(*same, strict=True))])
            self._has_query.fromlist([*map(bool, column["query"])])
            self._position.fromlist([*range(start := len(self._blocks["line"]) * _BLOCK, start + len(block))])
            for name, blocks in self._blocks.items():
                blocks.append(zlib.compress(orjson.dumps(column[name]), 1))
        self._mentions += ((self._logs, Mention(item) if isinstance(item, str) else item) for item in mentions)
        self._logs += 1

    def table(self) -> Recalls:
        names = {label: ["", *islice(self._numbers.pop(label), 2, None)] for label in LABELS}
        time, kept = np.asarray(self._time), np.flatnonzero(self._unrepeated())
        order = kept[np.argsort(time[kept], kind="stable")]
        row = np.full(len(time), -1, np.int32)
        row[order] = np.arange(len(order))
        read_in, read_of = np.repeat(row, np.asarray(self._sizes)), np.asarray(self._read_of)
        if len(order) < len(time) or (read_in[1:] < read_in[:-1]).any():
            reads = np.argsort(read_in, kind="stable")[np.count_nonzero(read_in < 0) :]
            read_in, read_of = read_in[reads], read_of[reads]
        return Recalls(
            time=time[order],
            log=np.asarray(self._log)[order],
            labels={label: np.asarray(self._labels.pop(label))[order] for label in LABELS},
            names=names,  # type: ignore[arg-type]
            read_in=read_in,
            read_of=read_of,
            mentions=self._mentions,
            repeated=len(time) - len(order),
            position=np.asarray(self._position)[order],
            blocks=self._blocks,
        )

    def _unrepeated(self) -> Numbers:
        """A recall that several logs have is taken from one, which has its query if any does."""
        log, fingerprint = np.asarray(self._log), np.asarray(self._fingerprint)
        if self._logs < 2:
            return np.ones(len(log), bool)
        order = np.lexsort((log, -np.asarray(self._has_query), fingerprint))
        distinct, first = np.unique(fingerprint[order], return_index=True)
        return np.asarray(log == log[order[first]][np.searchsorted(distinct, fingerprint)])
