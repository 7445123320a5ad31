"""SARIF 2.1.0, within the limits of GitHub code scanning."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from auditor import __version__
from auditor.files import real_path
from auditor.gate.git import repository_root
from auditor.gate.identity import Addresses, fingerprint, is_stored, is_whole_file, lines_of
from auditor.model import Finding, Record, Report, Severity, Store
from auditor.reports import json, wording
from auditor.reports.safe import visible
from auditor.rulebook import Rule
from auditor.text.secrets import masker

SUFFIXES = (".sarif",)

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MOST_RESULTS = 25_000
_MOST_NOTIFICATIONS = 1000
_MOST_GZIPPED_BYTES = 9_500_000
_LEVELS = {Severity.LOW: "note", Severity.MEDIUM: "warning", Severity.HIGH: "error", Severity.CRITICAL: "error"}
_SECURITY_SEVERITIES = {Severity.LOW: "2.0", Severity.MEDIUM: "5.5", Severity.HIGH: "8.0", Severity.CRITICAL: "9.5"}


def render(report: Report) -> bytes:
    ranked = sorted(_scored(report), key=lambda item: -item[0].severity.floor)
    count = min(len(ranked), _MOST_RESULTS)
    while True:
        data = json.dumps(_log(report, ranked[:count], len(ranked) - count))
        if len(data) <= _MOST_GZIPPED_BYTES or len(zlib.compress(data)) <= _MOST_GZIPPED_BYTES or not count:
            return data
        count //= 2


def _scored(report: Report) -> Iterator[tuple[Finding, int | None]]:
    """A record's strongest finding takes the record's severity, which is what the gate tests."""
    yield from ((finding, None) for finding in report.store_findings)
    for result in report.results:
        first, *rest = result.findings
        yield from ((finding, result.score) for finding in (first._replace(severity=result.severity), *rest))


def _log(report: Report, findings: list[tuple[Finding, int | None]], left_out: int) -> dict[str, Any]:
    # The strongest comes first, and gives its rule's severity.
    severities = {finding.rule: finding.severity for finding, _ in reversed(findings)}
    numbers = {id: number for number, id in enumerate(sorted(severities))}
    places = _Places(report)
    notices = [("warning", f"{left_out:,} more findings are in the JSON report.")] if left_out else []
    notices += [("error", f"Not read: {gap}") for gap in report.gaps]
    notices += [("note", text) for text in wording.limits_of_proof(report)]
    notices += [("note", f"Stale baseline entry: {e.rule} in {e.record}: {e.reason}") for e in report.stale]
    invocation = {
        "executionSuccessful": report.complete,
        "exitCode": report.exit_code,
        "toolExecutionNotifications": [
            {"level": level, "message": _message(text)} for level, text in notices[:_MOST_NOTIFICATIONS]
        ],
    }
    rules = [_rule(report.case.rules[id], severities[id]) for id in numbers]
    run = {
        "tool": {"driver": {"name": "memaudit", "version": __version__, "rules": rules}},
        # GitHub keeps the alerts of each category apart.
        "automationDetails": {"id": f"memaudit/{'+'.join(sorted(map(places.uri, report.case.paths)))}/"},
        "invocations": [invocation],
        "results": [_result(finding, score, numbers[finding.rule], places) for finding, score in findings],
        "properties": {"records": report.record_count, "suppressed": report.suppressed},
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(rule: Rule, severity: Severity) -> dict[str, Any]:
    return {
        "id": rule.id,
        "name": rule.id[:255],
        "shortDescription": {"text": (rule.message or rule.id.replace("-", " ").capitalize())[:1024]},
        "fullDescription": {"text": rule.why[:1024]},
        "help": {"text": f"{rule.why} {rule.fix}"},
        "defaultConfiguration": {"level": _LEVELS[severity]},
        "properties": {"tags": ["security", rule.category], "security-severity": _SECURITY_SEVERITIES[severity]},
    }


def _result(finding: Finding, score: int | None, rule_index: int, places: "_Places") -> dict[str, Any]:
    subject = places.name(finding) if finding.record else f"The whole store {places.name(finding)}"
    where = wording.whereabouts(finding)
    parts = (
        f"{subject} ({where}):" if where else f"{subject}:",
        finding.message,
        finding.evidence and f'Evidence: "{finding.evidence}"',
        wording.brought_in(finding),
    )
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": _message(" ".join(filter(None, parts))),
        "locations": [{"physicalLocation": places.location(finding)}],
        "partialFingerprints": {"primaryLocationLineHash": places.fingerprint(finding)},
        "properties": {"severity": finding.severity, **({"record": finding.record, "score": score} if score else {})},
    }


def _message(text: str) -> dict[str, str]:
    """In a SARIF message, square brackets make a link and braces a placeholder."""
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\\\[\]]", r"\\\g<0>", visible(text).replace("\n", " ")))}


class _Places:
    """Files from the top of their repository, else from the current folder, else from beside the scanned path."""

    def __init__(self, report: Report) -> None:
        self._case = report.case
        self._stores = report.case.stores
        self._mask = cache(masker(report.case.rules))
        self._addresses = Addresses(report.case)
        self._seen: Counter[str] = Counter()
        real = [real_path(path) for path in report.case.paths]
        self._bases = [*filter(None, map(repository_root, real)), Path.cwd(), *(path.parent for path in real)]
        self._by_masked_id = cache(lambda store: {self._mask(id): record for id, record in store.live.items()})
        self.uri = cache(self._uri)

    def name(self, finding: Finding) -> str:
        """With the archive's name for a member, since its location can only be the archive."""
        store = self._stores[finding.store]
        name = self._mask(self._addresses.of(finding.store, finding.record))
        if store.archived:
            return f"{name} in {self._mask(store.location.name)}" if finding.record else self._mask(store.location.name)
        return name if finding.record else self.uri(store.location)

    def location(self, finding: Finding) -> dict[str, Any]:
        """GitHub needs a file and a line. What concerns a whole store or a missing page is on its first file."""
        store = self._stores[finding.store]
        record = self._record(store, finding.record)
        uri = self.uri(store.location)
        line, width = 1, 1
        if not store.archived:
            file = next((r.file for r in ([record] if record else store.entries) if is_stored(r)), "")
            uri = f"{uri}/{quote(self._mask(file))}".removeprefix("./").removesuffix("/")
            if record and is_whole_file(record):
                line = finding.line or 1
                width = len("".join(lines_of(record.data)[line - 1 : line])) or 1
            elif record:
                line = record.line or 1
        region = {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": width + 1}
        return {"artifactLocation": {"uri": uri}, "region": region}

    def fingerprint(self, finding: Finding) -> str:
        identity = fingerprint(self._case, self._addresses.of_finding(finding), finding)
        self._seen[identity] += 1
        return f"{identity}:{self._seen[identity]}"

    def _record(self, store: Store, id: str | None) -> Record | None:
        if id is None:
            return None
        record = store.live.get(id) or self._by_masked_id(store).get(id)
        return record if record and is_stored(record) else None

    def _uri(self, path: Path) -> str:
        real = real_path(path)
        base = next(filter(real.is_relative_to, self._bases), real.parent)
        return quote(self._mask(real.relative_to(base).as_posix()), errors="replace")
