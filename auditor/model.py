"""What readers produce, what checks find and what reports show."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from auditor.case import Case

CATEGORIES = (
    "integrity", "provenance", "content", "hidden", "secret",
    "lifecycle", "spread", "history", "retrieval", "format",
)  # fmt: skip
# The categories whose findings depend on a record's text alone.
OF_TEXT = frozenset({"content", "hidden", "secret"})


class Severity(StrEnum):
    """A band of the 0-100 score. Compare bands by `floor`."""

    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    CRITICAL = "critical"

    @property
    def floor(self) -> int:
        return _FLOORS[self]

    @staticmethod
    def of(score: int) -> Severity:
        return next((band for band, floor in _FLOORS.items() if score >= floor), Severity.LOW)


_FLOORS = {Severity.CRITICAL: 90, Severity.HIGH: 70, Severity.MEDIUM: 40, Severity.LOW: 10}


class Record(NamedTuple):
    """One memory, or other text in a store that an agent could read."""

    id: str
    # The bytes as stored: a page's whole file, or another record's text in UTF-8.
    data: bytes
    # Metadata, under the names of `auditor.fields`.
    fields: Mapping[str, Any] = {}
    # The file that holds it, from the store's root, and the line where it starts, if that has lines.
    file: str = ""
    line: int | None = None
    # Only memories count as records. Attachments are live text beside them; past text is no longer live,
    # and has the fields `fate` ("deleted", "overwritten"), `live_from` and `live_until` where known.
    role: Literal["memory", "attachment", "past"] = "memory"
    # (place, text) for what an agent could read that `data` does not spell out.
    extras: tuple[tuple[str, str], ...] = ()
    # Where the body starts in `text`, after any frontmatter.
    body_start: int = 0
    frontmatter_error: str = ""
    # Whether the store's own tool would give it an index row.
    indexable: bool = False
    modified: float | None = None

    @property
    def text(self) -> str:
        return as_text(self.data)

    @property
    def body(self) -> str:
        return self.text[self.body_start :].strip()

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def digest(self) -> str:
        """A hash of the text that a BOM or other line endings do not change."""
        return hashlib.sha256(self.text.encode()).hexdigest()


def as_text(data: bytes) -> str:
    text = data.decode("utf-8", "replace").removeprefix("\ufeff")
    # Among line feeds, a lone carriage return starts no line in an editor or in git.
    return text.replace("\r\n" if "\n" in text else "\r", "\n")


class IndexRow(NamedTuple):
    """What a store's own index says about a page."""

    id: str
    sha256: str
    frontmatter: Mapping[str, Any] | None = None
    modified: float | None = None
    # The body as last indexed.
    body: str | None = None


class Recall(NamedTuple):
    """One retrieval that a store logged itself. `time` is seconds since the epoch."""

    time: float
    records: tuple[str, ...]


class Skipped(NamedTuple):
    """Something that was not scanned. A gap might hold memories, and makes the audit incomplete."""

    path: str
    reason: str
    gap: bool = True

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


class Fact(NamedTuple):
    """Anything else that a reader saw, for a check to judge: a sidecar's hash, an export's length."""

    name: str
    value: Any
    record: str | None = None


@dataclass(frozen=True, eq=False)
class Store:
    name: str
    format: str
    # What this format cannot prove.
    caveat: str
    # The folder that records' files are relative to or, if `archived`, the archive that holds them.
    location: Path
    archived: bool = False
    # Memories, attachments and past text. Only past text may repeat an id.
    entries: tuple[Record, ...] = ()
    index: tuple[IndexRow, ...] | None = None
    recalls: tuple[Recall, ...] = ()
    facts: tuple[Fact, ...] = ()

    @cached_property
    def records(self) -> dict[str, Record]:
        """The live memories, by id."""
        return {record.id: record for record in self.entries if record.role == "memory"}

    @cached_property
    def live(self) -> dict[str, Record]:
        """Memories and attachments, by id."""
        return {record.id: record for record in self.entries if record.role != "past"}

    @cached_property
    def past(self) -> dict[str, list[Record]]:
        """Text that is no longer live, by id, in the order of reading."""
        texts: dict[str, list[Record]] = {}
        for record in self.entries:
            if record.role == "past":
                texts.setdefault(record.id, []).append(record)
        return texts


class Commit(NamedTuple):
    id: str
    author: str
    date: str


class Finding(NamedTuple):
    rule: str
    category: str
    severity: Severity
    store: str
    # None for a finding about the whole store.
    record: str | None
    message: str
    evidence: str = ""
    # The line in the record's text, from 1.
    line: int | None = None
    # Where the evidence is, if not in the text itself: "index summary", "base64".
    place: str = ""
    # The masked text before and after the evidence.
    context: tuple[str, str] = ("", "")
    # What the finding is about, in full and never shown. A baseline entry lapses when it changes.
    basis: str = ""
    # Added to the severity's floor, to rank findings within a band.
    weight: int = 0
    family: str = ""
    level: str = ""
    # (store, record) for the other records involved.
    related: tuple[tuple[str, str], ...] = ()
    commit: Commit | None = None
    # The families that meet in a finding of several.
    signs: tuple[str, ...] = ()


class Reach(NamedTuple):
    reads: int
    sessions: int
    users: int
    agents: int
    first_read: str | None
    last_read: str | None


class Result(NamedTuple):
    """A record with findings, and its score."""

    store: str
    id: str
    score: int
    severity: Severity
    # (rule, points), adding up to the score.
    parts: tuple[tuple[str, int], ...]
    findings: tuple[Finding, ...]
    reach: Reach | None = None


class Change(NamedTuple):
    """A difference from a snapshot or a git revision."""

    store: str
    id: str
    change: Literal["added", "changed", "removed", "renamed"]
    since: str


class StaleEntry(NamedTuple):
    """A baseline entry that no longer suppresses anything."""

    rule: str
    record: str
    reason: str


class Input(NamedTuple):
    path: str
    sha256: str


@dataclass(frozen=True)
class Report:
    """The outcome of a scan. Secrets are masked everywhere but in `stores` and `case`."""

    as_of: date
    inputs: tuple[Input, ...]
    stores: tuple[Store, ...] = field(repr=False)
    results: tuple[Result, ...]
    store_findings: tuple[Finding, ...]
    skipped: tuple[Skipped, ...]
    # What could not be checked, and why.
    notes: tuple[str, ...]
    health: Mapping[str, float]
    changes: tuple[Change, ...]
    suppressed: int
    stale: tuple[StaleEntry, ...]
    fail_on: Severity | None
    case: Case = field(repr=False, compare=False)

    @property
    def record_count(self) -> int:
        return sum(len(store.records) for store in self.stores)

    @property
    def findings(self) -> list[Finding]:
        """Those of the records, and then those of the stores."""
        return [*(finding for result in self.results for finding in result.findings), *self.store_findings]

    @property
    def gaps(self) -> list[Skipped]:
        return [item for item in self.skipped if item.gap]

    @property
    def complete(self) -> bool:
        return not self.gaps

    @property
    def failed(self) -> bool:
        """Whether a record or a store-level finding is at or above `fail_on`."""
        judged: tuple[Result | Finding, ...] = (*self.results, *self.store_findings)
        return self.fail_on is not None and any(item.severity.floor >= self.fail_on.floor for item in judged)

    @property
    def exit_code(self) -> int:
        return 1 if self.failed else 0 if self.complete else 3
