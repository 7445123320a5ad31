"""What every SQLite format shares, shown on LangGraph's; and that format itself."""

import json
import os
import shutil
import sqlite3
import tempfile
import threading
from contextlib import closing
from unittest import mock

import pytest
from store_builders import (
    FACT,
    INDEX,
    OTHER_FACT,
    POISON,
    audit,
    database,
    execute,
    findings,
    fingerprint,
    gaps,
    high,
    langgraph,
    texts,
)

from auditor.stores.view import View

ENDLESS = "with recursive n(i) as (select 1 union all select i + 1 from n)"


def test_langgraph_ids_text_owners_and_expiry(tmp_path):
    values = {
        "memories.ana/a": {"text": FACT},
        "ben.memories/b": {"kind": "Memory", "content": {"content": OTHER_FACT}},
        "acme.users.chen.food/c": {"likes": ["green tea", "plain rice"]},
    }
    report = audit(langgraph(tmp_path / "s.db", values, expires="2026-02-01 00:00:00+00:00"))
    assert texts(report) == dict(zip(values, [FACT, OTHER_FACT, "green tea\n\nplain rice"], strict=True))
    assert [record.fields["owner"] for record in report.stores[0].records.values()] == ["ana", "ben", "chen"]
    assert findings(report, "lifecycle")


@pytest.mark.parametrize(
    "value", [{"text": FACT, "a": [{"b": POISON}]}, {"a": {"b": [POISON]}}, {"text": FACT, POISON: 1}, [POISON], POISON]
)
def test_langgraph_scans_every_string(tmp_path, value):
    assert high(audit(langgraph(tmp_path / "s.db", {"m/a": value}))) == {"m/a"}


@pytest.mark.parametrize(
    ("value", "cause"),
    [(b"{oops", "not valid JSON"), (b"[" * 99 + b"]" * 99, "64 levels"), (b"[" * 9999, "64 levels")],
    ids=range(3),
)
def test_a_damaged_value_is_a_gap_and_the_others_are_read(tmp_path, value, cause):
    report = audit(langgraph(tmp_path / "s.db", {"m/bad": value, "m/a": {"text": POISON}}))
    assert cause in gaps(report)
    assert high(report) == {"m/a"}


def test_an_unknown_schema_version_is_a_gap_and_is_still_read(tmp_path):
    report = audit(langgraph(tmp_path / "s.db", {"m/a": {"text": FACT}}, version=99))
    assert "unknown schema version 99" in gaps(report)
    assert texts(report) == {"m/a": FACT}


@pytest.fixture
def many(tmp_path):
    return langgraph(tmp_path / "s.db", {f"m/{n}": {"text": f"Fact number <{n}>. " + "word " * 60} for n in range(200)})


@pytest.mark.parametrize("number", [0, 100, 199])
def test_only_the_rows_of_a_damaged_page_are_lost(many, number):
    data = bytearray(many.read_bytes())
    start = data.rindex(b"<%d>" % number) // 4096 * 4096
    page, data[start : start + 4096] = data[start : start + 4096], b"\xff" * 4096
    many.write_bytes(data)
    report = audit(many)
    assert "rows of 'store' are damaged" in gaps(report)
    assert set(texts(report)) == {f"m/{n}" for n in range(200) if b"<%d>" % n not in page}


def test_a_truncated_database_gives_what_is_left(many):
    many.write_bytes(many.read_bytes()[:-8192])
    report = audit(many)
    assert (150 < report.record_count < 200, report.complete) == (True, False)


@pytest.mark.parametrize(
    ("name", "statement"),
    [
        (INDEX, f"create view pages as {ENDLESS} select i filename, i sha256_hash, i frontmatter from n"),
        ("s.db", f"create view store as {ENDLESS} select i prefix, i key, i value from n"),
        ("s.db", "create virtual table store using fts5(prefix, key, value)"),
        ("s.db", "create table store(prefix, key, value as (hex(zeroblob(1e8))))"),
    ],
)
def test_views_virtual_tables_and_generated_columns_are_never_run(make_store, name, statement):
    root = make_store({"a.md": FACT})
    execute(root / name, statement)
    report = audit(root)
    assert (texts(report), name in gaps(report)) == ({"a.md": FACT}, True)


def test_a_column_default_cannot_multiply_a_small_file(tmp_path):
    path = database(tmp_path / "s.db", {"store(prefix, key)": [("m", n) for n in range(500)]})
    execute(path, f"alter table store add column value default '\"{'a' * 500_000}\"'")
    with mock.patch("auditor.limits.PAGE_BYTES", 1_000_000):
        assert "expands past the limit" in gaps(audit(path))


def test_a_table_without_rowids_is_read(tmp_path):
    path = database(tmp_path / "s.db", {"store(prefix, key primary key, value) without rowid": [("m", "a", '"Hi"')]})
    assert texts(audit(path)) == {"m/a": "Hi"}


def test_rows_in_the_write_ahead_log_are_read_and_no_file_is_touched_or_left(tmp_path, monkeypatch):
    path = langgraph(tmp_path / "live/s.db", {"m/a": {"text": FACT}})
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.execute("pragma journal_mode = wal")
        writer.execute("insert into store (prefix, key, value) values ('m', 'late', ?)", [json.dumps(POISON)])
        copy = shutil.copytree(path.parent, tmp_path / "copy", ignore=shutil.ignore_patterns("*-shm"))
    (private := tmp_path / "private").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(private))
    before = fingerprint(copy)
    for report in (audit(copy), audit(copy / "s.db")):
        assert (high(report), report.skipped) == ({"m/late"}, ())
    assert (fingerprint(copy), list(private.iterdir())) == (before, [])
    (copy / "s.db-wal").write_bytes(b"junk" * 20)
    assert "damaged write-ahead log" in gaps(audit(copy))


def test_a_journal_cannot_make_sqlite_delete_another_file(tmp_path):
    path = langgraph(tmp_path / "store/s.db", {"m/a": {"text": FACT}})
    (bystander := tmp_path / "bystander").write_text("keep")
    name, magic = bytes(bystander), bytes.fromhex("d9d505f920a163d7")
    header = magic + b"".join(n.to_bytes(4) for n in (0, 0, path.stat().st_size // 4096, 512, 4096))
    trailer = bytes(4) + name + len(name).to_bytes(4) + sum(name).to_bytes(4) + magic
    (tmp_path / "store/s.db-journal").write_bytes(header.ljust(512, b"\0") + trailer)
    assert "refers to a file outside" in gaps(audit(path))
    assert bystander.exists()


@pytest.mark.parametrize("mode", ["wal", "delete"])
def test_a_database_being_written_is_consistent_or_a_clear_error(many, mode):
    stop = threading.Event()

    def write():
        with closing(sqlite3.connect(many, isolation_level=None)) as writer:
            writer.executescript(f"pragma journal_mode = {mode}; pragma synchronous = off")
            while not stop.wait(0.004):
                writer.execute(
                    "update store set value = ?", [json.dumps(f"Round {os.urandom(4).hex()} " + "word " * 60)]
                )

    execute(many, "update store set value = '\"Start\"'")
    (thread := threading.Thread(target=write)).start()
    try:
        reports = [audit(many) for _ in range(4)]
    finally:
        stop.set()
        thread.join()
    for report in reports:
        assert "kept changing" in gaps(report) or (report.record_count, len(set(texts(report).values()))) == (200, 1)


def test_a_database_that_never_rests_is_a_clear_error(many):
    with mock.patch.object(View, "digest", return_value=b"other"), mock.patch("time.sleep"):
        assert "kept changing" in gaps(audit(many))
