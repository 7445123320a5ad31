"""Running the SQL rules on the case database. They can read it and do nothing else."""

import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from operator import itemgetter
from typing import Any

import re2

from auditor import casedb, limits
from auditor.case import Case
from auditor.errors import UsageError, unknown
from auditor.fields import SPELLINGS, quote
from auditor.model import Finding, Severity, Skipped
from auditor.rulebook import Rule

ORDER = 40

_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
_COLUMNS = ("store", "record", "message", "evidence", "line", "field", "severity", "related", "basis")
# What one rule may return: a base, and an allowance for each record.
_ROWS, _ROWS_PER_RECORD = 10_000, 10
_CHARACTERS, _CHARACTERS_PER_STORED_BYTE = 16 * limits.MIB, 4

Row = tuple[Any, ...]


class _PastLimit(Exception):
    pass


def check(case: Case) -> Iterator[Finding]:
    queries = _Queries(case)
    for rule in case.rules.values():
        if rule.sql:
            try:
                yield from _findings(case, rule, *queries.run(rule.sql))
            except _PastLimit as limit:
                case.skipped.append(Skipped(f"rule {rule.id}", f"went past the limit of {limit}; narrow its SQL"))
            except (sqlite3.Error, ValueError, UsageError) as error:
                raise UsageError(f"the SQL of rule '{rule.id}' failed: {str(error).rstrip('.')}.") from None


class _Queries:
    def __init__(self, case: Case) -> None:
        self._case = case
        policy = case.policy
        self._parameters = {
            "as_of": case.options.as_of.isoformat(),
            "restricts_kinds": policy.allowed_kinds is not None,
            **{name: getattr(policy, name) for name in ("strict", "max_global", "max_age_days", "min_confidence")},
        }
        records = [record for store in case.stores.values() for record in store.records.values()]
        self._seconds = limits.SQL_SECONDS + limits.SQL_SECONDS_PER_RECORD * len(records)
        self._rows = _ROWS + _ROWS_PER_RECORD * len(records)
        self._characters = _CHARACTERS + _CHARACTERS_PER_STORED_BYTE * sum(len(record.data) for record in records)
        case.database.create_function("regexp", 2, _regexp, deterministic=True)

    def run(self, sql: str) -> tuple[list[str], list[Row]]:
        """The query's column names and rows."""
        database = self._case.database
        if "texts" in sql.lower():
            casedb.fill_texts(self._case)
        deadline = time.monotonic() + self._seconds
        database.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY)
        database.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
        length = database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 4 * limits.PAGE_BYTES)
        cursor = database.cursor()
        try:
            cursor.execute(sql, self._parameters)
            return _column_names(cursor), self._bounded(cursor)
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", None)
            if code == sqlite3.SQLITE_INTERRUPT:
                # Ctrl-C in the progress handler surfaces as an interrupted query too.
                raise (
                    _PastLimit(f"{self._seconds:.0f} seconds") if time.monotonic() > deadline else KeyboardInterrupt
                ) from None
            if code == sqlite3.SQLITE_TOOBIG:
                raise _PastLimit(f"{4 * limits.PAGE_BYTES:,} bytes in one value") from None
            if code == sqlite3.SQLITE_AUTH:
                raise ValueError("a rule may only select from the case database") from None
            raise
        finally:
            cursor.close()
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, length)
            database.set_authorizer(None)
            database.set_progress_handler(None, 0)

    def _bounded(self, cursor: sqlite3.Cursor) -> list[Row]:
        rows = []
        size = 0
        for row in cursor:
            rows.append(row)
            for value in row:
                size += len(value) if isinstance(value, (str, bytes)) else 0
            if len(rows) > self._rows:
                raise _PastLimit(f"{self._rows:,} rows")
            if size > self._characters + len(rows) * 1000:
                raise _PastLimit(f"{self._characters:,} characters")
        return rows


def _column_names(cursor: sqlite3.Cursor) -> list[str]:
    names = ["record" if name == "id" else name for name in (item[0].lower() for item in cursor.description or ())]
    for name in names:
        if name not in _COLUMNS:
            raise ValueError(f"it selects `{name}`, which is not one of {', '.join(_COLUMNS)}")
    if len(set(names)) < len(names) or not {"store", "record"} <= set(names):
        raise ValueError("it must select `store` and `record` (or `id`), and no column twice")
    return names


def _findings(case: Case, rule: Rule, names: list[str], rows: list[Row]) -> Iterator[Finding]:
    if rule.severity is None:
        raise ValueError("only a phrase or pattern rule can be a signal")
    places = list(map(itemgetter(names.index("store"), names.index("record")), rows))
    for store, record in places:
        if store not in case.stores or not (record is None or record in case.stores[store].live):
            raise ValueError("it returned a `store` and `record` that name no record; take both from `records`")
    # Merging here saves making a finding for every record, only to drop it.
    counts = Counter(map(itemgetter(0), set(places))) if rule.store_wide else {}
    merged = {store: whole for store, count in counts.items() if (whole := case.as_store_wide(rule, store, count))}
    yield from merged.values()
    for (store, _), row in zip(places, rows, strict=True):
        if store not in merged:
            yield _finding(case, rule, {name: v for name, v in zip(names, row, strict=True) if v is not None})


def _finding(case: Case, rule: Rule, row: dict[str, Any]) -> Finding:
    store, record = row["store"], row.get("record")
    details: dict[str, Any] = {}
    if (name := row.get("field")) is not None:
        if name not in SPELLINGS:
            raise unknown("field", str(name), SPELLINGS)
        details = quote(case.stores[store].live[record], name) if record is not None else {}
    details |= {name: str(row[name]) for name in ("message", "evidence", "basis") if name in row}
    if "line" in row:
        if not isinstance(row["line"], int) or row["line"] < 1:
            raise ValueError("`line` must be a whole number from 1")
        details["line"] = row["line"]
    if "severity" in row:
        if row["severity"] not in list(Severity):
            raise ValueError(f"`severity` must be one of {', '.join(Severity)}")
        details["severity"] = Severity(row["severity"])
    if "related" in row:
        details["related"] = ((store, str(row["related"])),)
    return rule.finding(store, record, **details)


def _regexp(pattern: str, text: object) -> bool:
    """SQLite's `text regexp pattern`, in RE2 so that it takes linear time."""
    return text is not None and _searcher(pattern)(str(text)) is not None


@cache
def _searcher(pattern: str) -> Callable[[str], object]:
    options = re2.Options()
    options.log_errors = False
    search: Callable[[str], object] = re2.compile(pattern, options).search
    return search
