"""Everything that one audit has read and found so far. Checks work on it."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from auditor import casedb
from auditor.model import Change, Finding, Reach, Skipped, StaleEntry, Store
from auditor.options import Options
from auditor.policy import Policy
from auditor.rulebook import Rule, Rulebook

if TYPE_CHECKING:
    from auditor.workers import Workers

# The share of a store's records from which a finding is about the store.
NEARLY_EVERY = 0.8


@dataclass
class Case:
    options: Options
    policy: Policy
    rules: Rulebook
    # The classifier's folder, or None under `--no-model`.
    model: Path | None
    stores: dict[str, Store]
    workers: "Workers"
    skipped: list[Skipped]
    # The paths to scan, as given.
    paths: list[Path] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    health: dict[str, float] = field(default_factory=dict)
    # By (store, record).
    reach: dict[tuple[str, str], Reach] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    suppressed: int = 0
    stale: list[StaleEntry] = field(default_factory=list)
    # What a check worked out that a later check or command needs too, by name.
    kept: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def database(self) -> sqlite3.Connection:
        return casedb.build(self)

    def add(self, findings: Iterable[Finding]) -> None:
        """Take one check's findings, at the policy's severities, and merge those that hold for a whole store."""
        common: dict[tuple[str, str], list[Finding]] = defaultdict(list)
        for finding in findings:
            if severity := self.policy.severity.get(finding.rule, finding.severity):
                finding = finding if severity is finding.severity else finding._replace(severity=severity)
                mergeable = finding.record is not None and self.rules[finding.rule].store_wide
                (common[finding.store, finding.rule] if mergeable else self.findings).append(finding)
        for (store, rule), group in common.items():
            whole = self.as_store_wide(self.rules[rule], store, len({finding.record for finding in group}))
            self.findings += [whole._replace(severity=group[0].severity)] if whole else group

    def as_store_wide(self, rule: Rule, store: str, count: int) -> Finding | None:
        """One finding about the store, if `count` is nearly all of its records."""
        total = len(self.stores[store].records)
        if rule.store_wide and count >= NEARLY_EVERY * total > 0:
            message = f"{rule.store_wide} ({count:,} of {total:,} records)"
            return rule.finding(store, None, message, weight=0, basis=rule.id)
        return None
