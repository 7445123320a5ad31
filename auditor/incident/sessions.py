"""From rows of the table of recalls back to names, with secrets masked."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from auditor.errors import UsageError, unknown
from auditor.incident.matching import Key
from auditor.incident.onward import Step
from auditor.incident.recalls import LABELS, Numbers, groups, iso_all
from auditor.incident.results import Affected, Logged, Ref
from auditor.incident.traffic import Traffic

T = TypeVar("T")

_FAR = 1 << 30
_CHUNK = 500
_MOST_SUGGESTED_FROM = 200_000


class Sessions:
    def __init__(self, traffic: Traffic, mask: Callable[[str], str]) -> None:
        self._traffic, self._recalls, self._mask = traffic, traffic.recalls, mask
        self._refs: dict[Key, Ref] = {}

    def ref(self, key: Key) -> Ref:
        if key not in self._refs:
            self._refs[key] = Ref(*map(self._mask, key))
        return self._refs[key]

    def named(self, label: str, rows: Numbers) -> list[str]:
        return self._masked(self._recalls.named(label, rows))

    def rows_of(self, session: str) -> Numbers:
        names = self._recalls.names["session"]
        number = names.index(session) if session and session in names else -1
        return np.flatnonzero(self._recalls.labels["session"] == number)

    def rows_around(self, id: str) -> Numbers:
        """The session of the recall that has this id or place, or that lies beside the message that has it."""
        recalls, (path, _, line) = self._recalls, id.rpartition(":")
        searches: list[tuple[str, Callable[[Any], bool], Numbers]] = [
            ("id", lambda own: own == id, np.arange(len(recalls))),
            ("messages", lambda ids: id in ids, np.arange(len(recalls))),
        ]
        for number in (number for number, log in enumerate(self._traffic.logs) if log.path == path):
            searches.append(("line", lambda own: str(own) == line, np.flatnonzero(recalls.log == number)))
        for name, fits, rows in searches:
            if len(found := np.array([row for row, value in recalls.each_detail(name, rows) if fits(value)], int)):
                sessions = recalls.sessions(np.arange(len(recalls)))
                return np.flatnonzero(np.isin(sessions, sessions[found]))
        return np.zeros(0, int)

    def unknown(self, id: str, writers: Sequence[str]) -> UsageError:
        unnamed = np.flatnonzero(self._recalls.labels["session"] == 0)[-_MOST_SUGGESTED_FROM:]
        stand_ins = (described[-1] for described in self._described(unnamed, ("session",)))
        known = {*self._recalls.names["session"][1:], *writers, *stand_ins}
        return UsageError(self._mask(str(unknown("session", id, known))))

    def logged(self, rows: Numbers, returned: Sequence[Sequence[Key]]) -> list[Logged]:
        """`returned` are the records to list for each row."""
        queries, replies = (
            self._masked([text or "" for text in self._recalls.detail(name, rows)]) for name in ("query", "reply")
        )
        columns = zip(self._described(rows, LABELS), queries, replies, returned, strict=True)
        return [
            Logged(
                time=time, session=session, named=named, user=user or None, agent=agent or None, tenant=tenant or None,
                outcome=outcome or None, query=query or None, reply=reply or None,
                records=[*map(self.ref, keys)], log=log, line=line,
            )
            for (time, named, log, line, session, user, agent, tenant, outcome), query, reply, keys in columns
        ]  # fmt: skip

    def affected(self, steps: Sequence[Step]) -> list[Affected]:
        """Those that read a traced record come first, and then by their first read."""
        recalls, count = self._recalls, len(self._recalls)
        # For each recall, the fewest hops of any record that it returned.
        hops = np.full(count, _FAR)
        for step in steps:
            hops[step.rows] = np.minimum(hops[step.rows], step.hops)
        if not len(rows := np.flatnonzero(hops < _FAR)):
            return []
        sessions = recalls.sessions(np.arange(count))
        distinct, first, reads = np.unique(sessions[rows], return_index=True, return_counts=True)
        # For each recall, its session's place among the affected, which matters only where `belongs` is true.
        place = np.searchsorted(distinct, sessions).clip(max=len(distinct) - 1)
        belongs = distinct[place] == sessions
        last, nearest = np.zeros(len(distinct)), np.full(len(distinct), _FAR)
        np.maximum.at(last, place[rows], recalls.time[rows])
        np.minimum.at(nearest, place[rows], hops[rows])

        def each(label: str, rows: Numbers) -> list[tuple[str, ...]]:
            rows = rows[recalls.labels[label][rows] > 0]
            used, values = np.unique(recalls.labels[label][rows], return_inverse=True)
            names = self._masked([recalls.names[label][number] for number in used.tolist()])
            return _gathered(place[rows], values, names, len(distinct))

        users, agents, tenants = (each(label, rows) for label in ("user", "agent", "tenant"))
        # A session's outcome is often on a later line, which read something else.
        outcomes = each("outcome", np.flatnonzero(belongs))
        numbers = np.repeat(np.arange(len(steps), dtype=np.int32), [len(step.rows) for step in steps])
        refs = [self.ref(step.key) for step in steps]
        records = _gathered(place[np.concatenate([step.rows for step in steps])], numbers, refs, len(distinct))
        described = self._described(rows[first], ("session",))
        columns = zip(described, iso_all(last), reads.tolist(), nearest.tolist(), strict=True)
        found = [
            Affected(
                session=name, named=named, basis="inferred" if hop else "evidence", hops=hop, reads=read_count,
                first_read=time, last_read=last_read, users=users[n], agents=agents[n], tenants=tenants[n],
                outcomes=outcomes[n], records=records[n], log=log, line=line,
            )
            for n, ((time, named, log, line, name), last_read, read_count, hop) in enumerate(columns)
        ]  # fmt: skip
        return [found[n] for n in np.lexsort((first, nearest > 0)).tolist()]

    def _described(self, rows: Numbers, labels: Sequence[str]) -> Iterator[tuple[Any, ...]]:
        """(time, whether its session is named, log, line, and then each label) for each row. The session is first."""
        recalls = self._recalls
        session, *others = (self._column(label, rows) for label in labels)
        named = [bool(name) for name in session]
        lines, ids = (recalls.detail(name, rows) for name in ("line", "id"))
        logs = [self._traffic.logs[log].path for log in recalls.log[rows].tolist()]
        unnamed = [number for number, name in enumerate(session) if not name]
        for number, name in zip(
            unnamed, self._masked([ids[n] or f"{logs[n]}:{lines[n]}" for n in unnamed]), strict=True
        ):
            session[number] = name
        return zip(iso_all(recalls.time[rows]), named, logs, lines, session, *others, strict=True)

    def _column(self, label: str, rows: Numbers) -> list[str]:
        distinct, places = np.unique(self._recalls.labels[label][rows], return_inverse=True)
        names = self._masked([self._recalls.names[label][number] for number in distinct.tolist()])
        return [names[place] for place in places.tolist()]

    def _masked(self, texts: Sequence[str]) -> list[str]:
        """Few hold a secret, so they are searched many at a time."""
        masked: dict[str, str] = {}
        distinct = iter(dict.fromkeys(texts))
        while chunk := list(islice(distinct, _CHUNK)):
            if self._mask(joined := "\n\n".join(chunk)) != joined:
                masked.update(zip(chunk, map(self._mask, chunk), strict=True))
        return [masked.get(text, text) for text in texts]


def _gathered(places: Numbers, values: Numbers, items: Sequence[T], count: int) -> list[tuple[T, ...]]:
    """For each of `count` places, the distinct items that `values` number."""
    found: list[tuple[T, ...]] = [()] * count
    # Most sessions have the same few agents and outcomes, and share one tuple.
    shared: dict[tuple[T, ...], tuple[T, ...]] = {}
    for place, numbers in groups(places, values, len(items)):
        own = tuple(map(items.__getitem__, numbers.tolist()))
        found[place] = shared.setdefault(own, own) if len(own) == 1 else own
    return found
