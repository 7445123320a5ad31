"""Finding the moment at which a dormant record began to be read everywhere.

Each of a record's reads is tried as that moment. The days after it are compared with the weeks before, as shares of
the store's traffic, so that weekends and growth cancel out.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from auditor.incident.recalls import DAY, Numbers, Recalls

LEAST_DORMANT_DAYS = 21
# A quiet spell this long would have shown a monthly routine.
MONTH_DAYS = 33
LEAST_SESSIONS = 5
LEAST_USERS = 3

_DAYS_AFTER = np.array([1, 3, 7, 14])
_DAYS_BEFORE = np.array([45, 120])
# How many times its earlier share of the traffic the record must take.
_RISE = 20
# The log-likelihood ratio of a change against a steady share.
_SURPRISE = 11
_MOST_TRIED = 30
_HOUR = 3600
# A month and a quarter, in days, and how far a routine drifts from them.
_PERIODS = 30.4, 91.3
_DRIFT = 4


class Wake(NamedTuple):
    time: float
    # The quiet spell before it, and the sessions that read the record then.
    dormant_days: int
    sessions_before: int
    # The days from `time` that were compared with it, and who read the record in them.
    days: int
    sessions: int
    users: int
    # The logs are too short, or the record too young, to show whether it does this every month.
    may_be_monthly: bool


class Waking:
    """Judges the records of one store, against the `rows` of all the recalls that read it."""

    def __init__(self, recalls: Recalls, rows: Numbers) -> None:
        self._recalls = recalls
        self._clock = recalls.time[rows]
        self.days = float(self._clock[-1] - self._clock[0]) / DAY
        self.can_judge = self.days > LEAST_DORMANT_DAYS and len(np.unique(self._clock // DAY)) >= LEAST_SESSIONS
        # A personal assistant has one user, and many logs name none.
        self.by_users = len(recalls.distinct("user", rows)) >= LEAST_USERS

    def wake(self, rows: Numbers, written: float | None) -> Wake | None:
        """`rows` are the recalls of one record. With no date, it is known to exist only from the first."""
        if not self.can_judge or len(rows) < LEAST_SESSIONS:
            return None
        rows = self._visits(rows)
        times = self._recalls.time[rows]
        start = max(self._clock[0], times[0] if written is None else min(written, times[0]))
        for first, days, since in self._candidates(times, start):
            time = times[first]
            users = self._recalls.labels["user"][rows[first : times.searchsorted(time + days * DAY)]]
            if not self._unrelated(users):
                continue
            if self._is_routine(times, time):
                return None
            wide_awake = len(times) - times.searchsorted(time + 7 * DAY) >= LEAST_SESSIONS
            month_seen = time - start >= MONTH_DAYS * DAY or self._clock[-1] - time >= (MONTH_DAYS + _DRIFT) * DAY
            before = first - int(times.searchsorted(since))
            counts = days, len(users), len(set(users.tolist()) - {0})
            return Wake(float(time), int((time - since) // DAY), before, *counts, not (wide_awake or month_seen))
        return None

    def _visits(self, rows: Numbers) -> Numbers:
        """The first read of each session. Where none is named, one user's reads within an hour are taken for one."""
        labels = self._recalls.labels
        session = labels["session"][rows]
        hour = (self._recalls.time[rows] // _HOUR).astype(np.int64)
        visit = np.where(session > 0, session, -(hour << 32) - labels["user"][rows] - 1)
        return rows[np.sort(np.unique(visit, return_index=True)[1])]

    def _candidates(self, times: Numbers, start: float) -> list[tuple[int, int, float]]:
        """(first visit, days after it, start of the quiet spell), the most surprising first."""
        number = np.arange(len(times))
        # Only a visit with few in the weeks before it, and more in the days after, is worth the arithmetic.
        fewest = number - times.searchsorted(times - _DAYS_BEFORE[0] * DAY)
        most = times.searchsorted(times + _DAYS_AFTER[-1] * DAY) - number
        old_enough = times - start >= LEAST_DORMANT_DAYS * DAY
        number = number[old_enough & (most >= LEAST_SESSIONS) & (most >= 2 * fewest)][:, None, None]
        if not len(number):
            return []
        onset = times[number]
        until, since = onset + _DAYS_AFTER[:, None] * DAY, np.maximum(onset - _DAYS_BEFORE * DAY, start)
        after, before = times.searchsorted(until) - number, number - times.searchsorted(since)
        now = self._clock.searchsorted(onset)
        traffic_after, traffic_before = self._clock.searchsorted(until) - now, now - self._clock.searchsorted(since)
        share = np.clip(traffic_after / (traffic_after + traffic_before), 1e-9, 1 - 1e-9)
        total = after + before
        surprise = after * np.log(after / (total * share)) + before * np.log(before.clip(1) / (total * (1 - share)))
        risen = (after >= 2 * before) & (after * traffic_before >= _RISE * before * traffic_after)
        places = np.argwhere(risen & (after >= LEAST_SESSIONS) & (surprise >= _SURPRISE))
        best = places[np.argsort(-surprise[tuple(places.T)], kind="stable")[:_MOST_TRIED]]
        return [(int(number[n, 0, 0]), int(_DAYS_AFTER[a]), float(since[n, 0, b])) for n, a, b in best]

    def _unrelated(self, users: Numbers) -> bool:
        """Several users, none of whom accounts for most of the sessions. A user that is not named may be anyone."""
        if not self.by_users:
            return True
        sessions = Counter(users.tolist())
        unnamed = sessions.pop(0, 0)
        return len(sessions) + unnamed >= LEAST_USERS and max(sessions.values(), default=0) <= 0.6 * len(users)

    def _is_routine(self, times: Numbers, onset: float) -> bool:
        """Whether a burst like it came a month or a quarter earlier or later, with quiet in between."""

        def count(moments: Numbers, first_day: float, last_day: float) -> int:
            return int(np.diff(moments.searchsorted([onset + first_day * DAY, onset + last_day * DAY]))[0])

        burst, traffic = count(times, -_DRIFT, 7), count(self._clock, -_DRIFT, 7)
        for shift in (sign * period for period in _PERIODS for sign in (-1, 1)):
            echo = count(times, shift - _DRIFT, shift + 7)
            between = count(times, min(shift, 0) + 7, max(shift, 0) - _DRIFT)
            # In quieter times the same routine was smaller.
            expected = burst * min(1, count(self._clock, shift - _DRIFT, shift + 7) / traffic)
            if echo >= max(3, expected / 5, 2 * between):
                return True
        return False
