"""Accepted findings. docs/ci.md describes the file."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from auditor.case import Case
from auditor.fields import parse_time
from auditor.gate import saved
from auditor.gate.identity import Addresses, fingerprint
from auditor.model import Finding, Severity, StaleEntry
from auditor.text.secrets import masker


class Entry(NamedTuple):
    """Accepts one finding, up to this severity and through the day that it expires."""

    record: str
    rule: str
    fingerprint: str
    severity: Severity
    reason: str = ""
    expires: date | None = None

    @property
    def key(self) -> tuple[str, str, str]:
        return self.record, self.rule, self.fingerprint

    def has_expired(self, today: date) -> bool:
        return self.expires is not None and self.expires < today


class Baseline(NamedTuple):
    paths: Sequence[str] = ()
    entries: Sequence[Entry] = ()


def load(path: Path) -> Baseline:
    required = dict.fromkeys(("record", "rule", "fingerprint", "severity"), str)
    paths, rows = saved.load("baseline", path, required, {"reason": str, "expires": str})
    return Baseline(paths, [_entry(path, number, row) for number, row in enumerate(rows, 1)])


def _entry(path: Path, number: int, row: dict[str, Any]) -> Entry:
    if (severity := row["severity"].lower()) not in list(Severity):
        raise saved.bad("baseline", path, f"`severity` in entry {number} must be one of {', '.join(Severity)}")
    try:
        expires = parse_time(row["expires"]).date() if row.get("expires") else None
    except ValueError as error:
        raise saved.bad("baseline", path, f"`expires` in entry {number} {error}") from None
    return Entry(row["record"], row["rule"], row["fingerprint"], Severity(severity), row.get("reason") or "", expires)


def dumps(baseline: Baseline) -> bytes:
    return saved.dumps("baseline", baseline.paths, (entry._asdict() for entry in baseline.entries))


def accept(case: Case, earlier: Baseline, reason: str, expires: date | None) -> Baseline:
    """An entry for each finding. An earlier one keeps its own terms, unless it has expired and gets a new date."""
    mask = cache(masker(case.rules))
    addresses = Addresses(case)
    kept = _by_key(earlier.entries)
    entries = []
    for entry in _entries(case, addresses, case.findings):
        old = _take(kept, entry)
        if old and not (expires and old.has_expired(case.options.as_of)):
            entries.append(entry._replace(reason=old.reason or reason, expires=old.expires or expires))
        else:
            entries.append(entry._replace(reason=reason or (old.reason if old else ""), expires=expires))
    entries = [entry._replace(reason=mask(entry.reason)) for entry in entries]
    return Baseline(list(map(mask, addresses.roots)), sorted(entries, key=lambda entry: tuple(map(str, entry))))


def suppress(case: Case, baseline: Baseline, already_left_out: Sequence[Finding]) -> list[Finding]:
    """The findings that no entry accepts. Those that `--since` left out still use up their entries."""
    addresses = Addresses(case, baseline.paths)
    today = case.options.as_of
    unused = _by_key(entry for entry in baseline.entries if not entry.has_expired(today))
    for entry in _entries(case, addresses, already_left_out):
        _take(unused, entry)
    entries = _entries(case, addresses, case.findings)
    new = [finding for finding, entry in zip(case.findings, entries, strict=True) if not _take(unused, entry)]
    case.suppressed += len(case.findings) - len(new)

    stale = [(entry, f"it expired on {entry.expires}") for entry in baseline.entries if entry.has_expired(today)]
    stale += [(entry, "its finding is gone or has changed") for group in unused.values() for entry in group]
    mask = masker(case.rules)
    case.stale += sorted(
        StaleEntry(mask(entry.rule), mask(entry.record), why)
        for entry, why in stale
        if addresses.covers(entry.record, baseline.paths)
    )
    return new


def _entries(case: Case, addresses: Addresses, findings: Iterable[Finding]) -> Iterable[Entry]:
    safe = cache(partial(saved.without_secrets, mask=masker(case.rules)))
    for finding in findings:
        record = safe(addresses.of_finding(finding))
        yield Entry(record, finding.rule, fingerprint(case, record, finding), finding.severity)


def _by_key(entries: Iterable[Entry]) -> dict[tuple[str, str, str], list[Entry]]:
    groups = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.severity.floor):
        groups[entry.key].append(entry)
    return groups


def _take(unused: dict[tuple[str, str, str], list[Entry]], wanted: Entry) -> Entry | None:
    """Use up the mildest entry that accepts as much. One entry never accepts a second copy."""
    group = unused.get(wanted.key, [])
    place = next((n for n, entry in enumerate(group) if entry.severity.floor >= wanted.severity.floor), None)
    return None if place is None else group.pop(place)
