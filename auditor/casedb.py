"""The case database: filled from the records themselves, never from a store's own index."""

import sqlite3
from typing import TYPE_CHECKING

from auditor.fields import SPELLINGS

if TYPE_CHECKING:
    from auditor.case import Case

COLUMNS = tuple(SPELLINGS)

SCHEMA = f"""
create table stores (name text primary key, format text, records integer);
create table records (store text, id text, {", ".join(COLUMNS)}, primary key (store, id));
create table texts (store text, id text, text text);
create table signals (store text, record text, rule text, line integer, evidence text);
create index signals_by_rule on signals (rule, store, record);
"""


def build(case: "Case") -> sqlite3.Connection:
    # A database with no name is private, spills to disk when large, and leaves no file behind.
    database = sqlite3.connect("", check_same_thread=False)
    database.executescript(f"pragma journal_mode = off; pragma cache_size = -65536; {SCHEMA}")
    for store in case.stores.values():
        database.execute("insert into stores values (?, ?, ?)", (store.name, store.format, len(store.records)))
        database.executemany(
            f"insert into records values (?, ?{', ?' * len(COLUMNS)})",
            ((store.name, record.id, *map(record.fields.get, COLUMNS)) for record in store.records.values()),
        )
        texts = ((store.name, record.id, record.body) for record in store.records.values())
        database.executemany("insert into texts values (?, ?, ?)", texts)
    return database
