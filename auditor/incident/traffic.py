"""What the logs say about the case's records: who read each, and when."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from auditor.case import Case
from auditor.incident.entries import Entry, Mention
from auditor.incident.logfile import LogFile
from auditor.incident.matching import Key, Matcher, name_of
from auditor.incident.recalls import Numbers, Recalls, groups, iso, tabulate
from auditor.model import Reach, Skipped, Store
from auditor.reports.wording import counted
from auditor.stores import logs as logs_among_stores
from auditor.text.secrets import masker

_NONE = np.zeros(0, np.int32)


class Log(NamedTuple):
    path: str
    # None for a store's own log.
    sha256: str | None
    recalls: int
    first: str | None
    last: str | None


class Traffic:
    """Reading it adds to the case's gaps. Its arrays of rows are recalls, in order of time."""

    def __init__(self, case: Case) -> None:
        self._case = case
        # What the logs cannot show, for a scan's notes and a trace's unknowns.
        self.notes: list[str] = []
        self.stores = [store for store in case.stores.values() if store.format != logs_among_stores.FORMAT]
        files = [LogFile(path) for path in dict.fromkeys(case.options.logs)]
        # The stores that keep a log of their own, by that log's number.
        self._keepers = dict(enumerate((store for store in self.stores if store.recalls), len(files)))
        self.recalls: Recalls = tabulate([*files, *map(_own_entries, self._keepers.values())])
        sources = [*((file.name, file.sha256) for file in files), *((s.name, None) for s in self._keepers.values())]
        self.logs = [self._described(number, *source) for number, source in enumerate(sources)]
        case.skipped += (gap for file in files for gap in file.gaps)
        # For each mention, the records that it may mean.
        self.meanings = self._matched()
        self.reads = self._by_record()
        self.notes += self._limits()

    def of(self, key: Key) -> Numbers:
        return self.reads.get(key, _NONE)

    def by_store(self) -> Iterator[tuple[Store, Numbers, dict[str, Numbers]]]:
        """Each store that was read, the recalls that read it, and those of each of its records."""
        records: dict[str, dict[str, Numbers]] = defaultdict(dict)
        for (store, id), rows in self.reads.items():
            records[store][id] = rows
        for store, own in records.items():
            touched = np.zeros(len(self.recalls), bool)
            for rows in own.values():
                touched[rows] = True
            yield self._case.stores[store], np.flatnonzero(touched), own

    def returned_by(self, rows: Numbers) -> list[list[Key]]:
        """The records that each of those recalls returned."""
        read_in, read_of = self.recalls.read_in, self.recalls.read_of
        starts, ends = (read_in.searchsorted(rows.astype(read_in.dtype), side) for side in ("left", "right"))
        return [
            list(dict.fromkeys(key for mention in read_of[start:end] for key in self.meanings[mention]))
            for start, end in zip(starts, ends, strict=True)
        ]

    def versions(self) -> Iterator[tuple[Key, Mention, Numbers]]:
        """Each text or hash that a log kept of a record, and the recalls that returned it."""
        recalls = self.recalls
        kept = np.array([bool(m.text or m.sha256) for _, m in recalls.mentions], bool)[recalls.read_of]
        merged: dict[tuple[Key, Mention], list[Numbers]] = defaultdict(list)
        for number, rows in groups(recalls.read_of[kept], recalls.read_in[kept], len(recalls)):
            for key in self.meanings[number]:
                merged[key, recalls.mentions[number][1]].append(rows)
        return ((key, mention, np.sort(np.concatenate(parts))) for (key, mention), parts in merged.items())

    def reach(self, rows: Numbers) -> Reach:
        if not len(rows):
            return Reach(0, 0, 0, 0, None, None)
        sessions, users, agents = (len(self.recalls.distinct(label, rows)) for label in ("session", "user", "agent"))
        first, last = self.recalls.time[rows[[0, -1]]]
        return Reach(len(rows), sessions, users, agents, iso(first), iso(last))

    def summary(self, rows: Numbers) -> str:
        """Some reads, in words."""
        first, last = (iso(time)[:10] for time in self.recalls.time[rows[[0, -1]]])
        return f"{counted(len(rows), 'read')} {f'on {first}' if first == last else f'from {first} to {last}'}"

    def is_own_log(self, row: int) -> bool:
        return int(self.recalls.log[row]) in self._keepers

    def _described(self, number: int, name: str, sha256: str | None) -> Log:
        times = self.recalls.time[self.recalls.log == number]
        return Log(
            masker(self._case.rules)(name),
            sha256,
            len(times),
            *((iso(times[0]), iso(times[-1])) if len(times) else (None, None)),
        )

    def _matched(self) -> list[list[Key]]:
        mentions = self.recalls.mentions
        matcher = Matcher(self.stores, {mention.store for _, mention in mentions})
        origins: dict[tuple[int, str], list[int]] = defaultdict(list)
        for number, (log, mention) in enumerate(mentions):
            origins[log, mention.store].append(number)
        meanings: list[list[Key]] = [[] for _ in mentions]
        strays: dict[int, list[int]] = defaultdict(list)
        for (log, label), numbers in origins.items():
            certain = [self._keepers[log].name] if log in self._keepers else matcher.at(label)
            stores = set(certain if log in self._keepers else matcher.candidates(label))
            found = [matcher.match(mentions[number][1], stores) for number in numbers]
            # A record that is gone is put with the store that has most of the others.
            votes = Counter(store for keys in found for store, _ in keys)
            if home := max(certain or votes, key=votes.__getitem__, default=None):
                for number, keys in zip(numbers, found, strict=True):
                    meanings[number] = keys or [(home, name_of(mentions[number][1]))]
            else:
                strays[log] += numbers
        matched = {log for (log, _), keys in zip(mentions, meanings, strict=True) if keys}
        for log, numbers in strays.items():
            self._note_strays(self.logs[log].path, {name_of(mentions[n][1]) for n in numbers}, log in matched)
        return meanings

    def _note_strays(self, log: str, ids: set[str], partly: bool) -> None:
        if partly:
            self.notes.append(f"{log} also names {counted(len(ids), 'record')} of stores that were not given.")
        else:
            example = masker(self._case.rules)(min(ids))[:100]
            reason = f"matches none of the store's records (it names {len(ids):,}, such as '{example}')"
            self._case.skipped.append(Skipped(log, f"{reason}; check that the log and the store belong together"))

    def _by_record(self) -> dict[Key, Numbers]:
        keys = list(dict.fromkeys(chain.from_iterable(self.meanings)))
        numbers = {key: number for number, key in enumerate(keys)}
        records, rows = [_NONE], [_NONE]
        for choice in range(max(map(len, self.meanings), default=0)):
            meant = np.array([numbers[m[choice]] if choice < len(m) else -1 for m in self.meanings], np.int32)
            meant = meant[self.recalls.read_of]
            records.append(meant[meant >= 0])
            rows.append(self.recalls.read_in[meant >= 0])
        pairs = np.concatenate(records), np.concatenate(rows)
        del records, rows
        return {keys[number]: own for number, own in groups(*pairs, len(self.recalls))}

    def _limits(self) -> Iterator[str]:
        recalls = self.recalls
        if not len(recalls):
            return
        period = f"{iso(recalls.time[0])} to {iso(recalls.time[-1])}"
        yield f"The logs hold {counted(len(recalls), 'recall')}, from {period}. Any other read is unknown."
        if recalls.repeated:
            yield f"Recalls that are in more than one log were counted once ({recalls.repeated:,})."
        missing = {label: int((recalls.labels[label] == 0).sum()) for label in ("session", "user", "agent")}
        for count in sorted(set(missing.values()) - {0}):
            labels = " or ".join(label for label in missing if missing[label] == count)
            yield f"No {labels} is named for {'any' if count == len(recalls) else f'{count:,}'} of those recalls."
        if shared := len({keys[0][1] for keys in self.meanings if len(keys) > 1}):
            yield f"For {counted(shared, 'logged id')}, several records fit. The reads are counted for each."


def _own_entries(store: Store) -> Iterator[Entry]:
    return (Entry(number, *recall, id=f"read-{number}") for number, recall in enumerate(store.recalls, 1))
