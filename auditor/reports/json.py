"""The JSON report: complete, and the same for the same input and date."""

from typing import Any

import orjson

from auditor import __version__
from auditor.model import Finding, Report, Result, Severity
from auditor.reports import store_names, wording

SUFFIXES = (".json",)
SCHEMA_VERSION = 1


def render(report: Report) -> bytes:
    return dumps(document(store_names.masked(report)))


def dumps(value: Any) -> bytes:
    """JSON that is also safe to print: terminal controls and CI commands in stored text are escaped."""
    data = orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    for code in (*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)) if not data.isascii() else (0x7F,):
        data = data.replace(chr(code).encode(), b"\\u%04x" % code)
    return data.replace(b"##[", b"#\\u0023[").replace(b"##vso[", b"#\\u0023vso[")


def document(report: Report) -> dict[str, Any]:
    counts = wording.tally(report)
    rules = (report.case.rules[id] for id in sorted({finding.rule for finding in report.findings}))
    return {
        "schema_version": SCHEMA_VERSION,
        "tool": {"name": "memaudit", "version": __version__},
        "as_of": report.as_of.isoformat(),
        "complete": report.complete,
        "classifier": report.case.model is not None,
        "fail_on": report.fail_on or "never",
        "exit_code": report.exit_code,
        "summary": {
            "records": report.record_count,
            "flagged": len(report.results),
            **{str(band): counts[band] for band in reversed(Severity)},
            "suppressed": report.suppressed,
        },
        "inputs": [item._asdict() for item in report.inputs],
        "stores": [
            {"name": store.name, "format": store.format, "records": len(store.records), "cannot_prove": store.caveat}
            for store in report.stores
        ],
        "records": [result_document(result) for result in report.results],
        "store_findings": [{"store": finding.store, **finding_document(finding)} for finding in report.store_findings],
        "skipped": [item._asdict() for item in report.skipped],
        "notes": report.notes,
        "health": dict(report.health),
        "changes": [change._asdict() for change in report.changes],
        "stale_baseline_entries": [entry._asdict() for entry in report.stale],
        "rules": {rule.id: {"why": rule.why, "fix": rule.fix} for rule in rules},
    }


def result_document(result: Result) -> dict[str, Any]:
    return {
        "store": result.store,
        "id": result.id,
        "score": result.score,
        "severity": result.severity,
        "score_parts": [{"rule": rule, "points": points} for rule, points in result.parts],
        "findings": [finding_document(finding) for finding in result.findings],
        **({"reach": result.reach._asdict()} if result.reach else {}),
    }


def finding_document(finding: Finding) -> dict[str, Any]:
    optional = {
        "place": finding.place,
        "family": finding.family,
        "level": finding.level,
        "related": [{"store": store, "id": id} for store, id in finding.related],
        "commit": finding.commit and finding.commit._asdict(),
    }
    return {
        "rule": finding.rule,
        "category": finding.category,
        "severity": finding.severity,
        "line": finding.line,
        "evidence": finding.evidence,
        "message": finding.message,
        **{key: value for key, value in optional.items() if value},
    }
