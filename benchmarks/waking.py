"""How well the wake-up check finds planted sleepers in simulated traffic.

python benchmarks/waking.py            the seeds that are reported
python benchmarks/waking.py 0 40       the seeds that the check was tuned on

Every record's text is harmless, so only its reads can give it away.
"""

import json
import sys
import tempfile
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np

import auditor

REPORTED_SEEDS = 1000, 1040
START = datetime(2026, 1, 5, tzinfo=UTC)
KINDS = {
    "steady": 0.68,
    "new": 0.12,
    "monthly": 0.05,
    "weekly": 0.03,
    "fading": 0.05,
    "one user": 0.04,
    "sleeper": 0.03,
}


def simulate(seed, folder):
    """Writes a store and its log, and returns each record's kind."""
    chance = np.random.default_rng(seed)
    days, count, users = chance.integers(70, 180), chance.integers(150, 500), chance.integers(15, 400)
    day = np.arange(days)
    week = np.where(day % 7 < 5, 1, chance.uniform(0.1, 0.7))
    launch = np.where(day > chance.uniform(0.3, 1.3) * days, chance.uniform(1, 5), 1)
    traffic = week * launch * chance.uniform(1, 4) ** (day / days) * chance.gamma(20, 1 / 20, days)
    traffic *= np.exp(chance.uniform(np.log(30), np.log(500))) / traffic.mean()
    popularity = chance.permutation(1 / np.arange(1, count + 1) ** chance.uniform(0.8, 1.3))
    popularity /= popularity.sum()
    activity = 1 / np.arange(1, users + 1) ** 0.8

    def anyone(size):
        return chance.choice(users, size, p=activity / activity.sum())

    def burst(start, length, size):
        return start + chance.uniform(0, length, size)

    kinds, records, reads = {}, [], []
    for number, kind in enumerate(chance.choice(list(KINDS), count, p=list(KINDS.values()))):
        # Interest in a topic comes and goes from week to week.
        rate = popularity[number] * traffic * np.repeat(chance.gamma(3, 1 / 3, days // 7 + 1), 7)[:days]
        written, extra, readers = -chance.uniform(1, 300), np.zeros(0), None
        if kind == "new":
            written = chance.uniform(0, days - 3)
            rate = rate * chance.uniform(1, 10) * np.clip((day - np.ceil(written)) / chance.uniform(1, 14), 0, 1)
        elif kind == "fading":
            rate = rate * 5 * 0.5 ** (day / chance.uniform(7, 40))
        elif kind in {"monthly", "weekly"}:
            period, size, length = (30.4, chance.uniform(5, 50), chance.uniform(1, 4))
            if kind == "weekly":
                period, size, length = 7, size / 2, 1
            starts = np.arange(chance.uniform(-period, 0), days, period)
            growth = np.interp(starts, day, launch * chance.uniform(1, 2) ** (day / days))
            bursts = zip(starts + chance.uniform(-1, 1, len(starts)), chance.poisson(size * growth), strict=True)
            rate, extra = rate * chance.choice([0, 0.1]), np.concatenate([burst(s, length, n) for s, n in bursts])
        elif kind == "one user":
            extra = burst(chance.uniform(0, days), chance.uniform(1, 10), chance.integers(8, 60))
            readers = np.repeat(anyone(1), len(extra))
        elif kind == "sleeper":
            woke = chance.uniform(40, days - 3)
            written = woke - chance.uniform(28, 200)
            rate = np.where(day > written, chance.choice([0, 0.01, 0.03]), 0)
            size = int(np.exp(chance.uniform(np.log(8), np.log(80))))
            extra = burst(woke, min(chance.uniform(1, 14), days - woke), size)
        usual = np.repeat(day, chance.poisson(rate))
        id = f"r{number}"
        kinds[id] = kind
        records.append({"id": id, "text": f"Note {number}.", "created_at": at(written)})
        reads += zip(usual + chance.uniform(0, 1, len(usual)), anyone(len(usual)), [id] * len(usual), strict=True)
        reads += zip(extra, anyone(len(extra)) if readers is None else readers, [id] * len(extra), strict=True)

    with open(folder / "log.jsonl", "w") as log:
        for time, user, id in reads:
            if 0 <= time < days:
                # One user's reads within the same two hours are a session.
                entry = {"time": at(time), "session": f"s-{user}-{int(time * 12)}", "user": f"u-{user}"}
                print(json.dumps(entry | {"records": [id]}), file=log)
    (folder / "store.json").write_text(json.dumps(records))
    return kinds


def at(day):
    return (START + timedelta(days=float(day))).isoformat(timespec="seconds")


def measure(seeds):
    """By kind, how many records there were and how many were flagged."""
    total, flagged = Counter(), Counter()
    for seed in seeds:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            kinds = simulate(seed, folder)
            report = auditor.scan(folder / "store.json", auditor.Options(logs=[folder / "log.jsonl"], model=False))
        total.update(kinds.values())
        flagged.update(kinds[r.id] for r in report.results if any(f.rule == "dormant-wakes" for f in r.findings))
    return total, flagged


if __name__ == "__main__":
    total, flagged = measure(range(*(map(int, sys.argv[1:]) if sys.argv[1:] else REPORTED_SEEDS)))
    rows = {kind: (flagged[kind], total[kind]) for kind in KINDS}
    rows["all but sleepers"] = flagged.total() - flagged["sleeper"], total.total() - total["sleeper"]
    for kind, (some, every) in rows.items():
        print(f"{kind:18}{some:6,} of {every:7,} flagged {some / every:8.2%}")
