"""One vector in mf's `vec0` table, moved through the ordinary tables that sqlite-vec 0.1 keeps it in.

Many builds of Python cannot load the extension itself. Vectors lie in chunks of fixed slots, each with a
validity bit and a row id; deleting one clears all three, as sqlite-vec does.
"""

import sqlite3


def is_supported(database: sqlite3.Connection) -> bool:
    info = dict(database.execute("select key, value from vec_info"))
    return (info.get("CREATE_VERSION_MAJOR"), info.get("CREATE_VERSION_MINOR")) == (0, 1)


def read(database: sqlite3.Connection, uuid: str) -> bytes | None:
    if not (slot := _slot(database, uuid)):
        return None
    chunk, offset = slot
    with database.blobopen("vec_vector_chunks00", "vectors", _vectors_row(database, chunk), readonly=True) as vectors:
        width = len(vectors) // _size(database, chunk)
        vectors.seek(offset * width)
        return vectors.read(width)


def remove(database: sqlite3.Connection, uuid: str) -> None:
    if (slot := _slot(database, uuid)) and (vector := read(database, uuid)):
        _fill(database, *slot, rowid=0, vector=bytes(len(vector)))
        database.execute("delete from vec_rowids where id = ?", [uuid])


def add(database: sqlite3.Connection, uuid: str, vector: bytes) -> bool:
    """Put a vector in the first free slot. False if there is none."""
    for chunk, size, validity in database.execute("select chunk_id, size, validity from vec_chunks").fetchall():
        for offset in range(size):
            if not validity[offset // 8] >> offset % 8 & 1:
                insert = "insert into vec_rowids (id, chunk_id, chunk_offset) values (?, ?, ?)"
                rowid = database.execute(insert, [uuid, chunk, offset]).lastrowid
                _fill(database, chunk, offset, rowid or 0, vector)
                return True
    return False


def _fill(database: sqlite3.Connection, chunk: int, offset: int, rowid: int, vector: bytes) -> None:
    with database.blobopen("vec_chunks", "validity", chunk) as validity:
        bit = 1 << offset % 8
        validity[offset // 8] = validity[offset // 8] | bit if rowid else validity[offset // 8] & ~bit
    with database.blobopen("vec_chunks", "rowids", chunk) as rowids:
        rowids.seek(offset * 8)
        rowids.write(rowid.to_bytes(8, "little"))
    with database.blobopen("vec_vector_chunks00", "vectors", _vectors_row(database, chunk)) as vectors:
        vectors.seek(offset * len(vector))
        vectors.write(vector)


def _slot(database: sqlite3.Connection, uuid: str) -> tuple[int, int] | None:
    slot = database.execute("select chunk_id, chunk_offset from vec_rowids where id = ?", [uuid]).fetchone()
    return slot and (slot[0], slot[1])


def _size(database: sqlite3.Connection, chunk: int) -> int:
    return int(database.execute("select size from vec_chunks where chunk_id = ?", [chunk]).fetchone()[0])


def _vectors_row(database: sqlite3.Connection, chunk: int) -> int:
    # The table's column called `rowid` is not its real row id.
    return int(database.execute("select _rowid_ from vec_vector_chunks00 where rowid = ?", [chunk]).fetchone()[0])
