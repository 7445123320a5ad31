"""Taking a page's rows out of a store's index, and putting the same rows back. Nothing is ever recomputed."""

import base64
import sqlite3
from typing import Any

from auditor.errors import Unreadable
from auditor.guard import vectors

# Rows by table, as JSON: each is {column: value}, with a blob as {"base64": ...}.
Rows = dict[str, list[dict[str, Any]]]

# Which rows belong to a page, by table.
_SPEC = {"pages": "filename = :file"}
_MF = {
    "fts": "rowid in (select rowid from pages where filename = :file)",
    "pages": "filename = :file",
    "sections": "uuid = :uuid",
    "links": "src = :uuid or (dst = :uuid and kind = 'co_read')",
}


def hash_column(database: sqlite3.Connection) -> str:
    """Where the index keeps hashes, which tells its layout."""
    if database.execute("select 1 from sqlite_master where type in ('trigger', 'view')").fetchone():
        raise Unreadable("it has triggers or views, which memaudit never runs")
    columns = _columns(database, "pages")
    for column in ("sha256_hash", "sha256"):
        if {"filename", column} <= columns:
            return column
    raise Unreadable("its layout is not one that memaudit knows")


def is_mf(database: sqlite3.Connection) -> bool:
    return hash_column(database) == "sha256"


def read(database: sqlite3.Connection, file: str) -> Rows:
    tables, keys = _selection(database, file)
    rows: Rows = {}
    for table, condition in tables.items() if keys else ():
        cursor = database.execute(f"select rowid as rowid, * from {table} where {condition}", keys)
        names = [column[0] for column in cursor.description]
        rows[table] = [dict(zip(names, map(_encoded, row), strict=True)) for row in cursor]
    if keys and is_mf(database) and (vector := vectors.read(database, keys["uuid"])):
        rows["vec"] = [{"model": _model(database), "embedding": _encoded(vector)}]
    return rows


def remove(database: sqlite3.Connection, file: str) -> None:
    tables, keys = _selection(database, file)
    for table, condition in tables.items() if keys else ():
        database.execute(f"delete from {table} where {condition}", keys)
    if keys and is_mf(database):
        vectors.remove(database, keys["uuid"])
        # Until its segments are merged, the full-text index still holds the deleted words.
        database.execute("insert into fts (fts) values ('optimize')")


def put_back(database: sqlite3.Connection, file: str, rows: Rows) -> None:
    """Raises `Unreadable` if the index has moved on, so that only its own indexer can add the page."""
    tables, keys = _selection(database, file)
    page = rows["pages"][0]
    if keys:
        if read(database, file)["pages"][0] | {"rowid": 0} != page | {"rowid": 0}:
            raise Unreadable("it has a newer row of that name")
        return
    if tables.keys() != rows.keys() - {"vec"}:
        raise Unreadable("its layout has changed")
    try:
        rowid = _insert(database, "pages", page)
        for table in tables.keys() - {"pages"}:
            for row in rows[table]:
                # mf pairs a page with its text by row id, and recreates links between pages as they are read.
                _insert(database, table, row | {"rowid": rowid} if table == "fts" else row, table == "links")
        for row in rows.get("vec", ()):
            if row["model"] != _model(database):
                raise Unreadable("it now uses another embedding model")
            if not vectors.add(database, page["uuid"], _decoded(row["embedding"])):
                raise Unreadable("it has no free slot for the vector")
    except sqlite3.IntegrityError:
        raise Unreadable("another page now has the same uuid") from None


def _selection(database: sqlite3.Connection, file: str) -> tuple[dict[str, str], dict[str, str]]:
    """The layout's tables, and the page's keys if it has a row."""
    mf = is_mf(database)
    if mf and not vectors.is_supported(database):
        raise Unreadable("its vectors were written by a version of sqlite-vec that memaudit does not know")
    row = database.execute(f"select {'uuid' if mf else 'filename'} from pages where filename = ?", [file]).fetchone()
    return _MF if mf else _SPEC, {"file": file, "uuid": row[0]} if row else {}


def _insert(database: sqlite3.Connection, table: str, row: dict[str, Any], replace: bool = False) -> int | None:
    if not row.keys() <= _columns(database, table) | {"rowid"}:
        raise Unreadable("its layout has changed")
    if database.execute(f"select 1 from {table} where rowid = ?", [row["rowid"]]).fetchone():
        row = row | {"rowid": None}
    names = ", ".join('"' + name.replace('"', '""') + '"' for name in row)
    insert = f"{'replace' if replace else 'insert'} into {table} ({names}) values ({', '.join('?' * len(row))})"
    return database.execute(insert, [*map(_decoded, row.values())]).lastrowid


def _columns(database: sqlite3.Connection, table: str) -> set[str]:
    return {name for (name,) in database.execute("select name from pragma_table_info(?)", [table])}


def _model(database: sqlite3.Connection) -> str:
    keys = "select value from config where key in ('model_code', 'embedding_dim') order by key"
    return " ".join(value for (value,) in database.execute(keys))


def _encoded(value: Any) -> Any:
    return {"base64": base64.b64encode(value).decode()} if isinstance(value, bytes) else value


def _decoded(value: Any) -> Any:
    return base64.b64decode(value["base64"]) if isinstance(value, dict) else value
