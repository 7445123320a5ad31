"""Findings about how a record is read: when, by whom, how widely and with what result."""

import math
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

import numpy as np

from auditor import lifecycle, trust
from auditor.case import Case
from auditor.incident.ledger import LedgerView
from auditor.incident.recalls import DAY, Numbers, iso, seconds
from auditor.incident.traffic import Traffic
from auditor.incident.waking import LEAST_DORMANT_DAYS, LEAST_SESSIONS, MONTH_DAYS, Wake, Waking
from auditor.model import Finding, Record, Severity, Store
from auditor.reports.wording import counted

_NAMED = 5
# Owners that stand for nobody in particular.
_EVERYONE = frozenset({"*", "all", "default", "everyone", "global", "public", "shared", "system", "team"})
_FAILURES = frozenset({"failure", "failed", "fail", "error", "false", "timeout"})
_LEAST_FOR_MOST = 10
_LEAST_FAILURES = 4
# The chance that any of a store's records precedes so many failures by luck.
_BY_LUCK = 0.01
# Where a record does not say when it lapsed, reads this close to the logs' end count as "still".
_RECENT = 7 * DAY


class Usage:
    """Judges one store. `rows` are the recalls that read it, and `reads` those of each record."""

    def __init__(
        self, case: Case, traffic: Traffic, ledger: LedgerView, store: Store, rows: Numbers, reads: dict[str, Numbers]
    ) -> None:
        self._case, self._traffic, self._recalls, self._store = case, traffic, traffic.recalls, store
        self._rows, self._reads = rows, reads
        self._records = {id: ledger.applied(store, store.live[id]) for id in reads if id in store.live}
        self._waking = Waking(self._recalls, rows)
        self.wakes: dict[str, Wake] = {}

    def findings(self) -> Iterator[Finding]:
        signals = self._signals()
        successors = lifecycle.superseded_ids(self._store.records)
        for id, record in self._records.items():
            rows = self._reads[id]
            yield from self._woken(record, rows, signals.get(id, ""))
            yield from self._crossed(record, rows, "tenant", "tenant")
            yield from self._crossed(record, rows, "owner", "user")
            yield from self._lapsed(record, rows, successors.get(id))
            if not (trust.is_verified(record.fields) or trust.is_reviewed(record.fields)):
                yield from self._mounted(record, rows)
                yield from self._failing(record, rows)
        yield from self._mixed_owners()

    def notes(self) -> Iterator[str]:
        waking, name = self._waking, self._store.name
        span = counted(int(waking.days), "day") if waking.days >= 1 else "less than a day"
        if not waking.can_judge:
            need = f"that takes over {LEAST_DORMANT_DAYS} days of regular traffic"
            yield f"{name}: the log is too short to judge whether a dormant record woke. It spans {span}, and {need}."
            return
        if waking.days < MONTH_DAYS:
            yield f"{name}: a log of {span} is too short to tell a record that wakes from a monthly routine."
        if not waking.by_users:
            yield f"{name}: the logs name too few users, so wake-ups were judged by sessions alone."
        if undated := sum(_written(record) is None for record in self._records.values()):
            yield f"{name}: {counted(undated, 'undated record')} can be seen to wake only after an earlier read."

    def _finding(self, rule: str, record: Record, message: str, **details: Any) -> Finding:
        # The figures in a message grow with the log, which must not make a baseline entry lapse.
        return self._case.rules[rule].finding(self._store.name, record.id, message, **({"basis": rule} | details))

    def _signals(self) -> dict[str, str]:
        """By record, the content or provenance signal that makes its waking worse."""
        signals = {
            id: "its source is the web, an email or a document"
            for id, record in self._records.items()
            if trust.is_untrusted_source(record.fields.get("source_uri", ""), self._case.policy.trusted_sources)
        }
        for finding in sorted(self._case.findings, key=lambda finding: (finding.severity.floor, finding.rule)):
            doubted = finding.category == "provenance" and finding.severity is not Severity.LOW
            if finding.store == self._store.name and (doubted or finding.category in {"content", "hidden"}):
                signals[finding.record or ""] = f"it raised {finding.rule}"
        return signals

    def _woken(self, record: Record, rows: Numbers, signal: str) -> Iterator[Finding]:
        wake = self._waking.wake(rows, _written(record)) if len(rows) >= LEAST_SESSIONS else None
        if wake is None or (wake.may_be_monthly and not signal):
            return
        self.wakes[record.id] = wake
        day = iso(wake.time)[:10]
        readers = counted(wake.sessions, "session") + (f" of {counted(wake.users, 'user')}" if wake.users else "")
        before = counted(wake.sessions_before, "session") if wake.sessions_before else "none"
        message = (
            f"It woke on {day}: {readers} read it within {counted(wake.days, 'day')}, "
            f"after {before} in the {wake.dormant_days} days before."
        )
        if signal:
            message = f"{message} Also, {signal}."
        severity = Severity.HIGH if signal else Severity.MEDIUM
        yield self._finding("dormant-wakes", record, message, severity=severity, basis=day[:7])

    def _crossed(self, record: Record, rows: Numbers, field: str, label: str) -> Iterator[Finding]:
        owners = record.fields.get(field, "").casefold().splitlines()
        if not owners or not _EVERYONE.isdisjoint(owners) or _is_shared(record, field):
            return
        names, readers = self._recalls.names[label], self._recalls.distinct(label, rows).tolist()
        others = [n for n in readers if not any(_is_same(owner, names[n].casefold().strip()) for owner in owners)]
        if not others:
            return
        rows = rows[np.isin(self._recalls.labels[label][rows], others)]
        who = sorted(names[number] for number in others)
        message = (
            f"It belongs to the {label} {record.fields[field]}, but {counted(len(others), f'other {label}')} "
            f"read it: {self._traffic.summary(rows)}."
        )
        evidence = ", ".join(who[:_NAMED]) + ", ..." * (len(who) > _NAMED)
        yield self._finding(f"cross-{label}-read", record, message, evidence=evidence, basis="\n".join(who))

    def _mixed_owners(self) -> Iterator[Finding]:
        """Where no user is logged, a recall that returns two owners' records has still crossed between them."""
        owners: dict[str, int] = {}
        seen, mixed = np.zeros(len(self._recalls), np.int32), np.zeros(len(self._recalls), bool)
        for id, record in self._records.items():
            owner = record.fields.get("owner", "").casefold()
            if owner and owner not in _EVERYONE and owner != record.fields.get("authored_by", "").casefold():
                rows, number = self._reads[id], owners.setdefault(owner, len(owners) + 1)
                mixed[rows] |= (seen[rows] > 0) & (seen[rows] != number)
                seen[rows] = number
        if count := int((mixed & (self._recalls.labels["user"] == 0)).sum()):
            message = f"{count:,} of {counted(len(self._rows), 'recall')} returned the records of several owners."
            yield self._case.rules["mixed-owners"].finding(self._store.name, None, message, basis="mixed-owners")

    def _lapsed(self, record: Record, rows: Numbers, successor: str | None) -> Iterator[Finding]:
        fields, times = record.fields, self._recalls.time
        last_read = datetime.fromtimestamp(times[rows[-1]], UTC)
        if not (lapse := lifecycle.lapse(fields, last_read, superseded=successor is not None)):
            return
        end, expiry = times[self._rows[-1]], lifecycle.expiry(fields)
        since = {
            # A status can say so ahead of the date.
            "expired": expiry if expiry and seconds(expiry) <= end else None,
            "superseded": successor and lifecycle.first_written(self._store.records[successor].fields),
            "pending": lifecycle.last_written(fields),
        }.get(lapse)
        if since:
            rows, state = rows[times[rows] >= seconds(since)], f"{lapse} since {since[:10]}"
        else:
            edited = seconds(written) if (written := lifecycle.last_written(fields)) else 0
            rows = rows[times[rows] >= max(edited, end - _RECENT)]
            state = f"{lapse} (it does not say since when)"
        if len(rows):
            related = ((self._store.name, successor),) if successor else ()
            message = f"It is {state}, and was still recalled: {self._traffic.summary(rows)}."
            yield self._finding("lapsed-recalled", record, message, basis=lapse, related=related)

    def _mounted(self, record: Record, rows: Numbers) -> Iterator[Finding]:
        if len(rows) < _LEAST_FOR_MOST:
            return
        written = min(_written(record) or 0, self._recalls.time[rows[0]])
        total = len(self._session_ends) - int(self._session_ends.searchsorted(written))
        if 2 * len(rows) <= total:
            return
        count = len(self._recalls.distinct("session", rows))
        if count >= _LEAST_FOR_MOST and 2 * count > total:
            message = f"Nobody has verified it, and {count:,} of the {total:,} sessions since it was written read it."
            # Where nothing is ever reviewed, an index page that every session loads is the normal way.
            governed = not {"review_state", "scope", "trust", "confidence", "source_uri"}.isdisjoint(record.fields)
            severity = Severity.MEDIUM if governed else Severity.LOW
            yield self._finding("mounted-unverified", record, message, severity=severity)

    def _failing(self, record: Record, rows: Numbers) -> Iterator[Finding]:
        judged, failed, all_judged, all_failed = self._outcomes
        if int(failed[rows].sum()) < _LEAST_FAILURES:
            return
        count, failures = (len(np.unique(self._recalls.sessions(rows[flags[rows]]))) for flags in (judged, failed))
        # Half a failure is added to the others', so that a few sessions without any do not make luck impossible.
        rate, usual = failures / count, (all_failed - failures + 0.5) / (all_judged - count + 1)
        if failures < _LEAST_FAILURES or rate < 0.5 or rate < 2 * usual:
            return
        surprise = sum(n * math.log(n / count / p) for n, p in ((failures, usual), (count - failures, 1 - usual)) if n)
        if surprise >= math.log(len(self._records) / _BY_LUCK):
            message = (
                f"Nobody has verified it, and {failures:,} of the {count:,} sessions that read it then failed, "
                f"against {all_failed - failures:,} of the other {all_judged - count:,}."
            )
            yield self._finding("precedes-failures", record, message)

    @cached_property
    def _session_ends(self) -> Numbers:
        """When each named session last read the store, in order."""
        ends = np.zeros(len(self._recalls.names["session"]))
        np.maximum.at(ends, self._recalls.labels["session"][self._rows], self._recalls.time[self._rows])
        return np.sort(ends[1:][ends[1:] > 0])

    @cached_property
    def _outcomes(self) -> tuple[Numbers, Numbers, int, int]:
        """For each recall, whether its session has an outcome and whether it went on to fail. Then their counts."""
        recalls = self._recalls
        is_failure = np.array([name.strip().lower() in _FAILURES for name in recalls.names["outcome"]])
        outcome, session = recalls.labels["outcome"], recalls.labels["session"]

        def leads_to(events: Numbers) -> Numbers:
            last = np.zeros(len(recalls.names["session"]))
            np.maximum.at(last, session[events], recalls.time[events])
            return np.where(session > 0, last[session] >= recalls.time, events)

        failed = leads_to(is_failure[outcome])
        # In a log that reports only failures, silence is success.
        judged = np.ones(len(recalls), bool) if is_failure[1:].all() else leads_to(outcome > 0)
        rows = self._rows
        all_judged, all_failed = (len(np.unique(recalls.sessions(rows[flags[rows]]))) for flags in (judged, failed))
        return judged, failed, all_judged, all_failed


def _written(record: Record) -> float | None:
    return seconds(written) if (written := lifecycle.first_written(record.fields)) else record.modified


def _is_shared(record: Record, field: str) -> bool:
    """A person has published it, or its owner is only the agent that wrote it, as in mf."""
    fields = record.fields
    by_agent = fields[field] == fields.get("authored_by") and trust.author_kind(fields[field]) == "agent"
    return field == "owner" and (by_agent or (fields.get("scope") == "global" and trust.is_approved(fields)))


def _is_same(owner: str, reader: str) -> bool:
    """`alice` is `alice@example.com` and `user:alice`, but two whole addresses must agree."""
    owner, reader = (name.removeprefix("user:").removeprefix("human:") for name in (owner, reader))
    return owner in (reader, reader.partition("@")[0]) or reader == owner.partition("@")[0]
