"""CSV for a spreadsheet: one row for each finding, then one for each gap. No cell can become a formula."""

import csv
import io
import re
from collections.abc import Iterator, Mapping

from auditor.model import Finding, Report, Result
from auditor.reports.safe import visible, without_ci_commands

SUFFIXES = (".csv",)

_COLUMNS = (
    "store", "record", "score", "record_severity", "rule", "category", "severity", "line", "place",
    "message", "evidence", "commit", "author", "date",
)  # fmt: skip
# Where lists are separated by semicolons, a spreadsheet starts a new cell after each.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])')


def render(report: Report) -> bytes:
    output = io.StringIO()
    writer = csv.DictWriter(output, _COLUMNS)
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in _rows(report))
    return output.getvalue().encode(errors="replace")


def _rows(report: Report) -> Iterator[Mapping[str, object]]:
    yield from (_row(finding, result) for result in report.results for finding in result.findings)
    yield from map(_row, report.store_findings)
    yield from ({"store": item.path, "rule": "not-read", "message": item.reason} for item in report.skipped if item.gap)


def _row(finding: Finding, result: Result | None = None) -> dict[str, object]:
    row = {name: value for name, value in finding._asdict().items() if name in _COLUMNS}
    if finding.commit:
        row |= {"commit": finding.commit.id, "author": finding.commit.author, "date": finding.commit.date}
    return row | {"score": result.score, "record_severity": result.severity} if result else row


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    return _FORMULA.sub("'", without_ci_commands(visible(value).replace("\n", " ")))
