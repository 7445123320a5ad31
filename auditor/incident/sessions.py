"""From rows of the table of recalls back to names, with secrets masked."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from auditor.errors import UsageError, unknown
from auditor.incident.matching import Key
from auditor.incident.onward import Step
from auditor.incident.recalls import LABELS, Detail, Numbers, iso_all
from auditor.incident.results import Affected, Logged, Ref
from auditor.incident.traffic import Traffic

_CHUNK = 500
_MOST_SUGGESTED_FROM = 200_000


class Sessions:
    def __init__(self, traffic: Traffic, mask: Callable[[str], str]) -> None:
        self._traffic, self._recalls, self._mask = traffic, traffic.recalls, mask
        self._refs: dict[Key, Ref] = {}

    def ref(self, key: Key) -> Ref:
        if key not in self._refs:
            self._refs[key] = Ref(key[0], self._mask(key[1]))
        return self._refs[key]

    def named(self, label: str, rows: Numbers) -> list[str]:
        return self._masked(self._recalls.named(label, rows))

    def rows_of(self, session: str) -> Numbers:
        names = self._recalls.names["session"]
        number = names.index(session) if session and session in names else -1
        return np.flatnonzero(self._recalls.labels["session"] == number)

    def rows_around(self, id: str) -> Numbers:
        """The session of the recall that has this id or place, or that lies beside the message that has it."""
        for row, detail in self._recalls.each_detail(np.arange(len(self._recalls))):
            if id == detail.id or id in detail.messages or id == self._place(row, detail):
                session = self._recalls.names["session"][self._recalls.labels["session"][row]]
                return self.rows_of(session) if session else np.array([row])
        return np.zeros(0, np.int32)

    def unknown(self, id: str, writers: Sequence[str]) -> UsageError:
        unnamed = self._recalls.each_detail(
            np.flatnonzero(self._recalls.labels["session"] == 0)[-_MOST_SUGGESTED_FROM:]
        )
        known = {*self._recalls.names["session"][1:], *writers, *(d.id or self._place(row, d) for row, d in unnamed)}
        return UsageError(self._mask(str(unknown("session", id, known))))

    def logged(self, rows: Numbers, returned: Sequence[Sequence[Key]]) -> list[Logged]:
        """`returned` are the records to list for each row."""
        details = self._recalls.details(rows)
        queries, replies = (
            self._masked([d.query or "" for d in details]),
            self._masked([d.reply or "" for d in details]),
        )
        columns = zip(self._described(rows, details), queries, replies, returned, strict=True)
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
        if not steps:
            return []
        rows = np.concatenate([step.rows for step in steps])
        order = np.argsort(rows, kind="stable")
        numbers = np.repeat(np.arange(len(steps)), [len(step.rows) for step in steps])[order].tolist()
        rows = rows[order]
        sessions = self._recalls.sessions(rows).tolist()
        found: dict[int, Affected] = {}
        for number, session, values in zip(numbers, sessions, self._described(rows), strict=True):
            (time, named, log, line, name, user, agent, tenant, outcome), step = values, steps[number]
            if not (one := found.get(session)):
                one = found[session] = Affected(
                    session=name, named=named, basis="inferred", hops=step.hops, first_read=time, log=log, line=line
                )
            one.reads, one.last_read, one.hops = one.reads + 1, time, min(one.hops, step.hops)
            one.basis = "inferred" if one.hops else "evidence"
            for known, value in ((one.users, user), (one.agents, agent), (one.tenants, tenant)):
                if value and value not in known:
                    known.append(value)
            if (ref := self.ref(step.key)) not in one.records:
                one.records.append(ref)
        # A session's outcome is often on a later line, which read nothing.
        reported = np.flatnonzero(self._recalls.labels["outcome"])
        reported = reported[np.isin(self._recalls.sessions(reported), list(found))]
        for session, outcome in zip(
            self._recalls.sessions(reported).tolist(), self._column("outcome", reported), strict=True
        ):
            if outcome not in found[session].outcomes:
                found[session].outcomes.append(outcome)
        return sorted(found.values(), key=lambda one: one.hops > 0)

    def _described(
        self, rows: Numbers, details: list[Detail] | None = None
    ) -> Iterator[tuple[str, bool, str, int, str, str, str, str, str]]:
        """(time, whether its session is named, log, line, and then each label) for each row."""
        recalls = self._recalls
        details = details or recalls.details(rows)
        session, *others = (self._column(label, rows) for label in LABELS)
        named = [bool(name) for name in session]
        unnamed = [number for number, name in enumerate(session) if not name]
        stand_ins = self._masked([details[n].id or self._place(rows[n], details[n]) for n in unnamed])
        for number, name in zip(unnamed, stand_ins, strict=True):
            session[number] = name
        logs = (self._traffic.logs[log].path for log in recalls.log[rows].tolist())
        lines = (detail.line for detail in details)
        return zip(iso_all(recalls.time[rows]), named, logs, lines, session, *others, strict=True)

    def _column(self, label: str, rows: Numbers) -> list[str]:
        distinct, places = np.unique(self._recalls.labels[label][rows], return_inverse=True)
        names = self._masked([self._recalls.names[label][number] for number in distinct.tolist()])
        return [names[place] for place in places.tolist()]

    def _place(self, row: int, detail: Detail) -> str:
        return f"{self._traffic.logs[self._recalls.log[row]].path}:{detail.line}"

    def _masked(self, texts: Sequence[str]) -> list[str]:
        """Few hold a secret, so they are searched many at a time."""
        masked: dict[str, str] = {}
        distinct = iter(dict.fromkeys(texts))
        while chunk := list(islice(distinct, _CHUNK)):
            if self._mask(joined := "\n\n".join(chunk)) != joined:
                masked.update(zip(chunk, map(self._mask, chunk), strict=True))
        return [masked.get(text, text) for text in texts]
