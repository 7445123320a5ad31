"""Running the SQL rules on the case database. They can read it and do nothing else."""

import sqlite3
import time
from collections.abc import Iterator

from auditor import limits
from auditor.case import Case
from auditor.errors import UsageError
from auditor.model import Finding, Skipped
from auditor.rulebook import Rule

ORDER = 40

_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}


def check(case: Case) -> Iterator[Finding]:
    for rule in case.rules.values():
        if rule.sql:
            for row in _run(case, rule):
                yield rule.finding(row.pop("store"), row.pop("record"), **row)


def _run(case: Case, rule: Rule) -> list[dict[str, str]]:
    seconds = limits.SQL_SECONDS + limits.SQL_SECONDS_PER_RECORD * sum(len(s.records) for s in case.stores.values())
    deadline = time.monotonic() + seconds
    database = case.database
    database.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY)
    database.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)
    try:
        cursor = database.execute(rule.sql, {"as_of": case.options.as_of.isoformat()})
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor]
    except sqlite3.Error as error:
        if time.monotonic() <= deadline:
            raise UsageError(f"the SQL of rule '{rule.id}' failed: {error}.") from None
        case.skipped.append(
            Skipped(f"rule {rule.id}", f"ran past the limit of {seconds:.0f} seconds; simplify its SQL")
        )
        return []
    finally:
        database.set_authorizer(None)
        database.set_progress_handler(None, 0)
