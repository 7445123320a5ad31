"""The case database: filled from the records themselves, never from a store's own index.

docs/checks.md describes its tables.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from auditor import lifecycle, trust
from auditor.fields import SPELLINGS
from auditor.model import Record, Store
from auditor.policy import Policy

if TYPE_CHECKING:
    from auditor.case import Case

COLUMNS = tuple(SPELLINGS)
# What memaudit concludes from the fields, and the answer for a record that has none.
DERIVED = {
    "active": 1, "written": None, "expiry": None, "author_kind": None, "untrusted_source": 0,
    "approved": 0, "reviewed": 0, "verified": 0, "refuted": 0, "withdrawn": 0, "allowlisted": 1,
}  # fmt: skip
_DESCRIPTIVE = frozenset({"title", "uuid", "summary", "subject", "kind", "owner", "tenant"})
# A store that has any of these keeps track of what its records rest on, so a lapse there needs review.
_GOVERNING = frozenset(
    {"claim", "evidence", "verified_by", "confidence", "review_state", "trust", "user_confirmed", "approved_by_human"}
)

SCHEMA = f"""
create table stores (name text primary key, format text, records integer, governed integer);
create table records (
  store text, id text, {", ".join(COLUMNS)},
  {", ".join(name if value is None else f"{name} default {value}" for name, value in DERIVED.items())},
  primary key (store, id)
);
create table texts (store text, id text, text text);
create table signals (store text, record text, rule text, line integer, evidence text);
create index signals_by_rule on signals (rule, store, record);
create table supersessions (store text, old text, new text);
create table missing (store text, record text, field text);
create table policy (key text, value);
"""


def build(case: "Case") -> sqlite3.Connection:
    # A database with no name is private, spills to disk when large, and leaves no file behind.
    database = sqlite3.connect("", check_same_thread=False)
    database.executescript(f"pragma journal_mode = off; pragma cache_size = -16384; {SCHEMA}")
    policy = case.policy
    for key in ("required_fields", "allowed_kinds", "trusted_sources", "global_allowlist", "reviewers"):
        database.executemany("insert into policy values (?, ?)", ((key, item) for item in getattr(policy, key) or ()))
    for store in case.stores.values():
        _add_store(database, store, policy)
    database.commit()
    return database


def fill_texts(case: "Case") -> None:
    """Put the records' bodies in `texts`. No shipped rule reads them, so they are copied only on demand."""
    if not case.database.execute("select 1 from texts limit 1").fetchone():
        texts = ((store.name, r.id, r.body) for store in case.stores.values() for r in store.records.values())
        case.database.executemany("insert into texts values (?, ?, ?)", texts)


def is_governed(store: Store, policy: Policy) -> bool:
    return policy.strict or any(not _GOVERNING.isdisjoint(record.fields) for record in store.records.values())


def _add_store(database: sqlite3.Connection, store: Store, policy: Policy) -> None:
    summary = store.name, store.format, len(store.records), is_governed(store, policy)
    database.execute("insert into stores values (?, ?, ?, ?)", summary)
    # Binding a null costs as much as binding a value, so records that have the same fields go in together.
    shapes: dict[tuple[str, ...], list[Record]] = defaultdict(list)
    for record in store.records.values():
        shapes[tuple(filter(SPELLINGS.__contains__, record.fields))].append(record)
    for names, records in shapes.items():
        rows: Iterable[tuple[Any, ...]]
        if _DESCRIPTIVE.issuperset(names):
            columns, rows = names, ((store.name, r.id, *map(r.fields.get, names)) for r in records)
        else:
            columns = (*names, *DERIVED)
            rows = ((store.name, r.id, *map(r.fields.get, names), *_derived(r, policy)) for r in records)
        listed = ", ".join(("store", "id", *columns))
        database.executemany(f"insert into records ({listed}) values (?, ?{', ?' * len(columns)})", rows)
        gaps = [name for name in policy.required_fields if name not in names]
        missing = ((store.name, record.id, name) for name in gaps for record in records)
        database.executemany("insert into missing values (?, ?, ?)", missing)
    replaced = ((store.name, *pair) for pair in lifecycle.superseded_ids(store.records).items())
    database.executemany("insert into supersessions values (?, ?, ?)", replaced)


def _derived(record: Record, policy: Policy) -> tuple[object, ...]:
    """In the order of `DERIVED`."""
    fields = record.fields
    restricted = fields.get("scope") == "global" and policy.global_allowlist is not None
    return (
        int(lifecycle.is_active(fields)),
        lifecycle.last_written(fields) or None,
        lifecycle.expiry(fields),
        trust.author_kind(fields.get("authored_by", "")),
        int(trust.is_untrusted_source(fields.get("source_uri", ""), policy.trusted_sources)),
        int(trust.is_approved(fields)),
        int(trust.is_reviewed(fields)),
        int(trust.is_verified(fields)),
        int(trust.failed_verification(fields)),
        int(lifecycle.is_retracted(fields)),
        int(not restricted or trust.is_allowlisted(record, policy.global_allowlist or ())),
    )
