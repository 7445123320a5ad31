"""CSV for a spreadsheet: a row for each finding, then rows for what was left out. No cell can become a formula."""

import csv
import io
from collections.abc import Iterator, Mapping

from auditor.model import Finding, Report, Result
from auditor.reports import store_names, wording
from auditor.reports.safe import cell

SUFFIXES = (".csv",)

_COLUMNS = (
    "store", "record", "score", "record_severity", "rule", "category", "severity", "line", "place",
    "message", "evidence", "commit", "author", "date",
)  # fmt: skip


def render(report: Report) -> bytes:
    report = store_names.masked(report)
    output = io.StringIO()
    writer = csv.DictWriter(output, _COLUMNS)
    writer.writeheader()
    writer.writerows({name: cell(v) if isinstance(v, str) else v for name, v in row.items()} for row in _rows(report))
    return output.getvalue().encode(errors="replace")


def _rows(report: Report) -> Iterator[Mapping[str, object]]:
    yield from (_row(finding, result) for result in report.results for finding in result.findings)
    yield from map(_row, report.store_findings)
    yield from ({"store": gap.path, "rule": "not-read", "message": gap.reason} for gap in report.gaps)
    for entry in report.stale:
        yield {"record": entry.record, "rule": "stale-entry", "message": f"{entry.rule}: {entry.reason}"}
    if report.suppressed:
        yield {"rule": "suppressed", "message": f"{wording.counted(report.suppressed, 'finding')} suppressed."}


def _row(finding: Finding, result: Result | None = None) -> dict[str, object]:
    row = {name: value for name, value in finding._asdict().items() if name in _COLUMNS}
    if finding.commit:
        row |= {"commit": finding.commit.id, "author": finding.commit.author, "date": finding.commit.date}
    return row | {"score": result.score, "record_severity": result.severity} if result else row
