"""Every log's recalls as one table of numbers, in order of time. A million of them fit in tens of megabytes."""

import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain, count, islice
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from auditor.incident.entries import Entry, Mention

Numbers = NDArray[Any]

DAY = 86_400
LABELS = "session", "user", "agent", "tenant", "outcome"
_BLOCK = 4096


def iso(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()[:19] + "Z"


def iso_all(times: Numbers) -> list[str]:
    return list(np.datetime_as_string(times.astype("datetime64[s]"), timezone="UTC").tolist())


def seconds(time: str) -> float:
    """From the spelling that records' fields use."""
    return datetime.fromisoformat(time).timestamp()


class Detail(NamedTuple):
    """The wordy part of an entry, which only a trace needs."""

    line: int
    query: str | None
    id: str | None
    reply: str | None
    messages: list[str]


@dataclass(frozen=True)
class Recalls:
    """A recall is a row number. A label is a number too, for a name in `names`; 0 is one that was not logged."""

    time: Numbers
    log: Numbers
    labels: dict[str, Numbers]
    names: dict[str, list[str]]
    # One row for each record that a recall returned: the recall, and a place in `mentions`.
    read_in: Numbers
    read_of: Numbers
    # (log, mention).
    mentions: list[tuple[int, Mention]]
    # How many were left out because another log has them too.
    repeated: int
    # Where each recall's details are in `blocks`, which are compressed and in the order of reading.
    position: Numbers
    blocks: list[bytes]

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

    def details(self, rows: Numbers) -> list[Detail]:
        found: dict[int, Detail] = {}
        positions = self.position[rows].tolist()
        unpacked, block = -1, []
        for position in sorted(positions):
            if position // _BLOCK != unpacked:
                unpacked = position // _BLOCK
                block = orjson.loads(zlib.decompress(self.blocks[unpacked]))
            found[position] = Detail(*(column[position % _BLOCK] for column in block))
        return [found[position] for position in positions]

    def each_detail(self, rows: Numbers) -> Iterator[tuple[int, Detail]]:
        """For going through many, without holding them all."""
        rows = rows[np.argsort(self.position[rows])]
        for start in range(0, len(rows), _BLOCK):
            part = rows[start : start + _BLOCK]
            yield from zip(part.tolist(), self.details(part), strict=True)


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
        self._blocks: list[bytes] = []
        self._logs = 0

    def add(self, entries: Iterable[Entry]) -> None:
        """A block at a time, so that the work on each entry is done in C."""
        mentions: dict[str | Mention, int] = defaultdict(count(len(self._mentions)).__next__)
        stream = iter(entries)
        while block := list(islice(stream, _BLOCK)):
            column = dict(zip(Entry._fields, zip(*block, strict=True), strict=True))
            self._time.extend(column["time"])
            self._log.extend([self._logs] * len(block))
            self._sizes.extend(map(len, column["records"]))
            self._read_of.extend(map(mentions.__getitem__, chain.from_iterable(column["records"])))
            for label in LABELS:
                self._labels[label].extend(map(self._numbers[label].__getitem__, column[label]))
            same = (column[name] for name in ("time", "records", "session", "user", "agent", "id"))
            self._fingerprint.extend(map(hash, zip(*same, strict=True)))
            self._has_query.extend(map(bool, column["query"]))
            self._position.extend(range(start := len(self._blocks) * _BLOCK, start + len(block)))
            self._blocks.append(zlib.compress(orjson.dumps([column[name] for name in Detail._fields]), 1))
        self._mentions += ((self._logs, Mention(item) if isinstance(item, str) else item) for item in mentions)
        self._logs += 1

    def table(self) -> Recalls:
        names = {label: ["", *islice(self._numbers.pop(label), 2, None)] for label in LABELS}
        time, kept = np.asarray(self._time), np.flatnonzero(self._unrepeated())
        order = kept[np.argsort(time[kept], kind="stable")]
        row = np.full(len(time), -1, np.int32)
        row[order] = np.arange(len(order))
        read_in = np.repeat(row, np.asarray(self._sizes))
        return Recalls(
            time=time[order],
            log=np.asarray(self._log)[order],
            labels={label: np.asarray(self._labels.pop(label))[order] for label in LABELS},
            names=names,  # type: ignore[arg-type]
            read_in=read_in[read_in >= 0],
            read_of=np.asarray(self._read_of)[read_in >= 0],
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
