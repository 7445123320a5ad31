"""Following a record onward: to its near-copies, to what its readers wrote, and to who read those."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from auditor.copies import Copy, near_copies
from auditor.incident.matching import Key
from auditor.incident.recalls import DAY, Numbers, seconds
from auditor.incident.traffic import Traffic
from auditor.model import Record, Store


class Step(NamedTuple):
    key: Key
    # The record that it was reached from, and how many steps that is from a traced one. A traced one has neither.
    parent: Key | None
    hops: int
    # The recalls of it that could have passed the influence on.
    rows: Numbers
    # The session that wrote it after reading the parent, and whether the times prove that order.
    session: str | None = None
    ordered: bool = False
    copy: Copy | None = None


def writes_by_session(stores: Iterable[Store]) -> dict[str, dict[Key, Record]]:
    """Live or not. Where a session wrote several versions of a record, the live one stands for them."""
    writes: dict[str, dict[Key, Record]] = defaultdict(dict)
    for store in stores:
        for entry in store.entries:
            for session in entry.fields.get("session_id", "").splitlines():
                if entry.role != "past" or (store.name, entry.id) not in writes[session]:
                    writes[session][store.name, entry.id] = entry
    return dict(writes)


def follow(
    traffic: Traffic, stores: Sequence[Store], roots: Mapping[Key, Record], writes: Mapping[str, Mapping[Key, Record]]
) -> list[Step]:
    """Breadth first, so that each record is reached by its shortest path."""
    is_writer = np.array([name in writes for name in traffic.recalls.names["session"]])
    steps = {key: Step(key, None, 0, traffic.of(key)) for key in roots}
    waiting = deque(steps.values())
    while waiting:
        step = waiting.popleft()
        root = roots.get(step.key)
        copies = {(c.store, c.record): c for c in near_copies(step.key[0], root, stores)} if root and root.data else {}
        written = {later.key: later for later in _written_after(traffic, step, writes, is_writer)}
        for key in dict.fromkeys([*copies, *written]):
            if key not in steps:
                found = written.get(key) or Step(key, step.key, step.hops + 1, traffic.of(key))
                # A copy carries the text whenever it was read.
                steps[key] = found._replace(copy=copies[key], rows=traffic.of(key)) if key in copies else found
                waiting.append(steps[key])
    return list(steps.values())


def _written_after(
    traffic: Traffic, step: Step, writes: Mapping[str, Mapping[Key, Record]], is_writer: Numbers
) -> Iterator[Step]:
    recalls = traffic.recalls
    rows = step.rows[is_writer[recalls.labels["session"][step.rows]]]
    for row in np.sort(rows[np.unique(recalls.labels["session"][rows], return_index=True)[1]]):
        session, read = recalls.names["session"][recalls.labels["session"][row]], recalls.time[row]
        for key, record in writes[session].items():
            spans = sorted(span(record.fields[name]) for name in ("created", "updated") if name in record.fields)
            possible = [start for start, end in spans if end > read]
            if possible or not spans:
                own = traffic.of(key)
                own = own[recalls.time[own] >= (possible[0] if possible else read)]
                yield Step(key, step.key, step.hops + 1, own, session, bool(possible and possible[0] >= int(read)))


def span(time: str) -> tuple[float, float]:
    """The times that a field may stand for. Midnight is how a date without a time is kept."""
    start = seconds(time)
    return start, start + (DAY if time.endswith("T00:00:00Z") else 1)
