"""The case database and the audit's outcome, with secrets masked in every column. docs/outputs.md has its tables."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache, lru_cache
from typing import Any

from auditor import __version__, casedb
from auditor.case import Case
from auditor.model import Finding, Report
from auditor.reports.safe import visible, without_ci_commands
from auditor.text.secrets import masker

SUFFIXES = (".sqlite", ".sqlite3", ".db")
SCHEMA_VERSION = 1

Row = Sequence[Any]
# The columns that tables are joined by. A name must be masked the same way wherever it stands.
_NAMES = {"store", "name", "id", "record", "old", "new"}
_NUMBERS = {"line", "score", "points", "gap", "complete", "exit_code", "suppressed"}


def render(report: Report) -> bytes:
    from sqlite_utils import Database

    case = report.case
    casedb.fill_texts(case)
    cleaner = _Cleaner(case)
    with closing(sqlite3.connect(":memory:")) as connection:
        database = Database(connection, execute_plugins=False)
        source = Database(case.database, execute_plugins=False)
        # Row by row into a new file, so that no free page keeps an unmasked value.
        for table in source.tables:
            columns = {column.name: column.type for column in table.columns}
            rows = cleaner.masked(list(columns), source.execute(f'select * from "{table.name}"'))
            # Ids that differ only in a secret are equal once masked, so nothing is declared unique.
            database.execute(f"create table {table.name} ({', '.join(map(' '.join, columns.items()))})")
            _insert(connection, table.name, len(columns), rows)
        for name, header, own in _outcome(report):
            names = header.split()
            database.table(name).create({column: int if column in _NUMBERS else str for column in names})
            _insert(connection, name, len(names), cleaner.named(names, own))
        for name, id in {"records": "id", "texts": "id", "scores": "record", "findings": "record"}.items():
            database.table(name).create_index(["store", id])
        database.execute(f"pragma user_version = {SCHEMA_VERSION}")
        connection.commit()
        return connection.serialize()


def _insert(connection: sqlite3.Connection, table: str, width: int, rows: Iterable[Row]) -> None:
    """In one statement: sqlite-utils' `insert_all` inspects every cell, which doubles the report's time."""
    inert = lru_cache(maxsize=1024)(lambda text: without_ci_commands(visible(text)))
    safe = ([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    connection.executemany(f"insert into {table} values ({', '.join('?' * width)})", safe)


def _outcome(report: Report) -> Iterator[tuple[str, str, Iterable[Row]]]:
    """Each table's name, columns and rows."""
    results, findings = report.results, report.findings
    rules = [report.case.rules[id] for id in sorted({finding.rule for finding in findings})]
    about = __version__, str(report.as_of), report.fail_on or "never", report.complete, report.exit_code
    yield "audit", "version as_of fail_on complete exit_code suppressed", [(*about, report.suppressed)]
    yield "scores", "store record score severity", (result[:4] for result in results)
    yield "score_parts", "store record rule points", ((r.store, r.id, *part) for r in results for part in r.parts)
    columns = "store record rule category severity line place level family message evidence commit_id author date"
    yield "findings", columns, map(_finding, findings)
    yield "rules", "rule category why fix", ((rule.id, rule.category, rule.why, rule.fix) for rule in rules)
    yield "skipped", "path reason gap", report.skipped
    yield "changes", "store record change since", report.changes
    yield "stale_entries", "rule record reason", report.stale
    yield "notes", "note", ((note,) for note in report.notes)


def _finding(f: Finding) -> Row:
    optional = (value or None for value in (f.line, f.place, f.level, f.family))
    return (
        f.store,
        f.record,
        f.rule,
        f.category,
        f.severity,
        *optional,
        f.message,
        f.evidence,
        *(f.commit or [None] * 3),
    )


class _Cleaner:
    """Masks each cell together with its record, where the words that mark a value as a secret may be."""

    def __init__(self, case: Case) -> None:
        self._stores = case.stores
        self._mask = masker(case.rules)
        self._name = cache(self._mask)
        self._masked_text = lru_cache(maxsize=64)(self._mask)
        self._secrets = cache(self._whole_if_secret)

    def named(self, columns: list[str], rows: Iterable[Row]) -> Iterator[Row]:
        """For the report's rows, in which all but the store's name is masked already."""
        return ((self._name(row[0]), *row[1:]) for row in rows) if columns[0] == "store" else iter(rows)

    def masked(self, columns: list[str], rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            cells = dict(zip(columns, row, strict=True))
            context = self._secrets(cells.get("store"), cells.get("id", cells.get("record")))
            yield [self._cell(name, cell, context) if isinstance(cell, str) else cell for name, cell in cells.items()]

    def _cell(self, column: str, cell: str, context: str | None) -> str:
        if column in _NAMES or context is None:
            return self._name(cell)
        if not context:
            return cell
        if (start := context.find(cell)) >= 0:
            return self._masked_text(context)[start : start + len(cell)]
        return self._mask(f"{context}\n\n{cell}")[len(context) + 2 :]

    def _whole_if_secret(self, store: str | None, id: str | None) -> str | None:
        """All that a record says if there is a secret in it, "" if there is none, and None if there is no record."""
        if store not in self._stores or not (record := self._stores[store].live.get(id or "")):
            return None
        labelled = (f"{name}: {value}" for name, value in (*record.fields.items(), *record.extras))
        whole = "\n\n".join([record.text, *labelled])
        return whole if self._mask(whole) != whole else ""
