"""Tracing a session back to its records, and a record back to its writer and on to its readers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from auditor import audit, lifecycle
from auditor.checks.retrieval import TRAFFIC, WAKES
from auditor.errors import UsageError, unknown
from auditor.gate.blame import commits_touching
from auditor.incident import narrative, onward
from auditor.incident.drift import is_current
from auditor.incident.matching import Key
from auditor.incident.onward import Step
from auditor.incident.recalls import Numbers, iso, iso_all
from auditor.incident.results import Event, Link, Logged, Profile, Readers, Ref, Trace, WritingSession
from auditor.incident.sessions import Sessions
from auditor.incident.traffic import Traffic
from auditor.model import Commit, Record, Report, Result, Severity
from auditor.options import Options
from auditor.reports.store_names import masked_result
from auditor.text.secrets import masker
from auditor.workers import Progress

# Following a record searches every store for its copies.
_MOST_FOLLOWED = 10


def trace(
    paths: audit.Paths,
    options: Options,
    *,
    session: str | None = None,
    record: str | None = None,
    progress: Progress | None = None,
) -> Trace:
    """Trace one session or one record through `options.logs`. Raises `UsageError` for an id that is not there."""
    if (session is None) == (record is None):
        raise UsageError("give either --session ID or --record ID.")
    report = audit.scan(paths, options, progress=progress)
    tracer = _Tracer(report)
    try:
        found = tracer.session(session) if session is not None else tracer.record(record or "")
    except UsageError as error:
        gaps = [f"\nNot read: {gap}" for gap in report.gaps]
        raise UsageError(f"{error}{''.join(gaps[:3])}") from None
    return replace(
        found,
        timeline=narrative.timeline(found),
        unknown=[*found.unknown, *narrative.unknowns(found)],
        next=list(narrative.advice(found, report.case)),
    )


class _Tracer:
    def __init__(self, report: Report) -> None:
        self._report, self._case = report, report.case
        self._mask = cache(masker(report.case.rules))
        self._traffic: Traffic = self._case.kept.get(TRAFFIC) or Traffic(self._case)
        self._recalls = self._traffic.recalls
        self._sessions = Sessions(self._traffic, masker(report.case.rules))
        self._results = {(result.store, result.id): result for result in report.results}
        self._writes = onward.writes_by_session(self._traffic.stores)
        self._logged_texts: dict[Key, list[tuple[str, Numbers]]] = defaultdict(list)
        for key, mention, rows in self._traffic.versions():
            if mention.text and not is_current(self._case, key, mention):
                self._logged_texts[key].append((mention.text, rows))

    def session(self, id: str) -> Trace:
        rows = self._sessions.rows_of(id)
        if not len(rows) and id not in self._writes and not len(rows := self._sessions.rows_around(id)):
            if not self._traffic.logs:
                raise UsageError("tracing a session needs its retrieval log; add --log FILE.")
            raise self._sessions.unknown(id, list(self._writes))
        returned = self._traffic.returned_by(rows)
        recalls = self._sessions.logged(rows, returned)
        keys = self._ranked(list(dict.fromkeys(key for keys in returned for key in keys)))
        # A record that is merely for review would bury the readers of one that calls for action.
        floor = Severity.HIGH.floor if keys and self._score(keys[0]) >= Severity.HIGH.floor else Severity.MEDIUM.floor
        suspects = [key for key in keys if self._score(key) >= floor]
        name = self._recalls.names["session"][self._recalls.labels["session"][rows[0]]] if len(rows) else id
        found = self._trace(keys, suspects[:_MOST_FOLLOWED], recalls)
        if len(suspects) > _MOST_FOLLOWED:
            found.unknown.append(f"Only the first {_MOST_FOLLOWED} of {len(suspects):,} suspect records were followed.")
        wrote = [*map(self._sessions.ref, self._writes.get(name, ()))]
        return replace(found, kind="session", id=recalls[0].session if recalls else self._mask(id), wrote=wrote)

    def record(self, id: str) -> Trace:
        entries = [(store.name, entry) for store in self._traffic.stores for entry in store.entries]
        known = dict.fromkeys([*((store, entry.id) for store, entry in entries), *self._traffic.reads])
        keys = [key for key in known if key[1] == id]
        keys = keys or list({(store, entry.id): None for store, entry in entries if entry.fields.get("uuid") == id})
        if not keys:
            raise UsageError(self._mask(str(unknown("record", id, {name for _, name in known}))))
        keys = self._ranked(keys)
        returned: dict[int, list[Key]] = defaultdict(list)
        for key in keys:
            for row in self._traffic.of(key).tolist():
                returned[row].append(key)
        rows = sorted(returned)
        return self._trace(keys, keys, self._sessions.logged(np.array(rows, np.int32), [returned[n] for n in rows]))

    def _trace(self, keys: Sequence[Key], followed: Sequence[Key], recalls: list[Logged]) -> Trace:
        roots = {key: self._record(key) for key in followed}
        steps = onward.follow(self._traffic, self._traffic.stores, roots, self._writes)
        commits = {
            store.name: commits_touching(store, [id for name, id in keys if name == store.name], self._mask)
            for store in self._traffic.stores
        }
        records = [self._profile(key, commits[key[0]].get(key[1], []), key in roots) for key in keys]
        return Trace(
            kind="record",
            id=records[0].id if records else "",
            records=records,
            recalls=recalls,
            wrote=[],
            spread=[self._link(step, step.parent) for step in steps if step.parent],
            sessions=self._sessions.affected(steps),
            timeline=[],
            unknown=[*map(self._mask, self._traffic.notes)],
            next=[],
            logs=self._traffic.logs,
            gaps=self._report.gaps,
            several_stores=len(self._traffic.stores) > 1,
        )

    def _record(self, key: Key) -> Record:
        """As it stands, or else as the store's history or the logs last had it."""
        if record := self._case.stores[key[0]].live.get(key[1]):
            return record
        if past := self._past(key):
            return past[-1]
        text, _ = max(self._logged_texts.get(key, ()), key=lambda item: item[1][-1], default=("", None))
        return Record(key[1], text.encode(), role="past")

    def _past(self, key: Key) -> list[Record]:
        return self._case.stores[key[0]].past.get(key[1], [])

    def _result(self, key: Key) -> Result | None:
        return self._results.get((key[0], self._mask(key[1])))

    def _score(self, key: Key) -> int:
        return result.score if (result := self._result(key)) else 0

    def _ranked(self, keys: list[Key]) -> list[Key]:
        """As in a scan. Those without findings follow, the most recently written first."""
        places = {key: place for place, key in enumerate(self._results)}
        newest = sorted(keys, key=lambda key: lifecycle.last_written(self._record(key).fields), reverse=True)
        return sorted(newest, key=lambda key: places.get((key[0], self._mask(key[1])), len(places)))

    def _field(self, record: Record, name: str) -> str | None:
        return self._mask(record.fields[name]) if name in record.fields else None

    def _profile(self, key: Key, commits: list[Commit], followed: bool) -> Profile:
        record, rows, ref = self._record(key), self._traffic.of(key), self._sessions.ref(key)
        written, updated = lifecycle.first_written(record.fields), lifecycle.last_written(record.fields)
        wake = self._case.kept.get(WAKES, {}).get(key)
        return Profile(
            store=ref.store,
            id=ref.id,
            in_store=record.role != "past",
            text=self._mask(record.text)[record.body_start :].strip() or None,
            author=self._field(record, "authored_by"),
            source=self._field(record, "source_uri"),
            session=self._field(record, "session_id"),
            written=written or None,
            updated=updated if updated != written else None,
            owner=self._field(record, "owner"),
            result=masked_result(result, self._mask) if (result := self._result(key)) else None,
            reach=self._traffic.reach(rows),
            woke=iso(wake.time) if wake else None,
            history=sorted(self._history(key), key=lambda event: event.time or ""),
            commits=commits,
            writing_session=self._writing_session(key, record),
            readers=self._readers(rows) if followed else None,
        )

    def _history(self, key: Key) -> Iterator[Event]:
        for past in self._past(key):
            fate = past.fields.get("fate", "removed")
            yield Event(past.fields.get("live_until"), f'{fate}, by the store\'s history: "{self._mask(past.body)}"')
        for text, rows in self._logged_texts.get(key, ()):
            what = f'logged as "{self._mask(text)}" ({self._traffic.summary(rows)})'
            yield Event(iso(self._recalls.time[rows[0]]), what)

    def _writing_session(self, key: Key, record: Record) -> WritingSession | None:
        if not (session := record.fields.get("session_id")):
            return None
        rows = before = self._sessions.rows_of(session)
        if written := lifecycle.last_written(record.fields):
            before = rows[self._recalls.time[rows] < onward.span(written)[1]]
        read = (other for keys in self._traffic.returned_by(before) for other in keys)

        def refs(keys: Iterator[Key]) -> list[Ref]:
            return [self._sessions.ref(other) for other in dict.fromkeys(keys) if other != key]

        return WritingSession(
            users=self._sessions.named("user", rows),
            agents=self._sessions.named("agent", rows),
            had_read=refs(read),
            also_wrote=refs(iter(self._writes.get(session, ()))),
        )

    def _readers(self, rows: Numbers) -> Readers:
        users, agents, tenants = (self._sessions.named(label, rows) for label in ("user", "agent", "tenant"))
        days = Counter(time[:10] for time in iso_all(self._recalls.time[rows]))
        return Readers(users=users, agents=agents, tenants=tenants, reads_by_day=dict(days))

    def _link(self, step: Step, parent: Key) -> Link:
        record, ref = self._record(step.key), self._sessions.ref(step.key)
        written, session = lifecycle.first_written(record.fields), step.session and self._mask(step.session)
        grounds = []
        if copy := step.copy:
            grounds.append(f"shares {copy.token} with it" if copy.token else f"a near-copy, {copy.similarity}% alike")
            if written and written < lifecycle.first_written(self._record(parent).fields):
                grounds.append("older, so it may be the source")
        if session:
            order = "after reading it" if step.ordered else "which read it, though the order is unknown"
            grounds.append(f"written by session {session}{' ' if step.ordered else ', '}{order}")
        result = self._result(step.key)
        return Link(
            record=ref,
            parent=self._sessions.ref(parent),
            hops=step.hops,
            near_copy=copy is not None,
            similarity=copy.similarity if copy else None,
            session=session,
            why=self._mask("; ".join(grounds)),
            author=self._field(record, "authored_by"),
            written=written or None,
            score=result.score if result else 0,
            severity=result.severity if result else None,
            reach=self._traffic.reach(step.rows),
        )
