"""mem0's halves and exports, and the pickles in its vector store."""

import datetime
import decimal
import json
import os
import pickle
import uuid
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from store_builders import (
    FACT,
    OTHER_FACT,
    POISON,
    audit,
    findings,
    formats,
    gaps,
    high,
    mem0_export,
    mem0_history,
    payload,
    point,
    qdrant,
    raised,
    texts,
)

from auditor.errors import Unreadable
from auditor.stores.unpickle import Pickle

LIVE = {"1": FACT, "2": OTHER_FACT}
WRITES = [("1", FACT), ("2", POISON), ("3", POISON), ("2", OTHER_FACT), ("3", None)]


def store(root, payloads=None, writes=WRITES):
    payloads = payloads or {id: payload(text) for id, text in LIVE.items()}
    qdrant(root / "qdrant", [point(*pair) for pair in payloads.items()])
    mem0_history(root / "history.db", writes)
    return root


@pytest.mark.parametrize("part", ["", "qdrant", "qdrant/collection/mem0/storage.sqlite", "history.db", "all.json"])
def test_each_part_alone_and_all_together_give_the_live_records_once(tmp_path, part):
    mem0_export(store(tmp_path) / "all.json", LIVE)
    report = audit(tmp_path / part)
    assert (texts(report), formats(report), raised(report), report.exit_code) == (LIVE, [("mem0", 2)], set(), 0)


@pytest.mark.parametrize("parts", list(permutations(["history.db", "qdrant", "all.json"])))
def test_parts_given_as_separate_paths_are_one_store(tmp_path, parts):
    mem0_export(store(tmp_path) / "all.json", LIVE)
    apart = audit([tmp_path / part for part in parts])
    assert (formats(apart), apart.complete) == ([("mem0", 2)], True)
    assert apart.stores[0].name.startswith((tmp_path / "qdrant").as_posix())
    assert [f.message for f in findings(apart, "history")] == [f.message for f in findings(audit(tmp_path), "history")]
    assert all((apart.stores[0].location / entry.file).is_file() for entry in apart.stores[0].entries)


def test_past_poison_is_history_with_its_dates(tmp_path):
    messages = {finding.record: finding.message for finding in findings(audit(store(tmp_path)), "history")}
    assert all(word in messages["2"].lower() for word in ("overwritten", "2026-01-02", "2026-01-04"))
    assert all(word in messages["3"].lower() for word in ("deleted", "2026-01-03", "2026-01-05"))


def test_an_export_from_before_a_deletion_does_not_bring_the_record_back(tmp_path):
    mem0_export(store(tmp_path) / "old.json", {"1": FACT, "2": POISON, "3": POISON})
    report = audit(tmp_path)
    assert (texts(report), report.exit_code) == (LIVE, 0)


def test_an_export_that_differs_from_the_store_is_still_scanned(tmp_path):
    mem0_export(store(tmp_path) / "all.json", {"1": POISON})
    assert high(audit(tmp_path)) == {"1 in all.json"}


def test_text_that_does_not_match_its_md5_is_high(tmp_path):
    qdrant(tmp_path, [point("1", payload(FACT) | {"data": OTHER_FACT})])
    assert raised(audit(tmp_path)) == {("1", "md5-mismatch", "high")}


@pytest.mark.parametrize("parts", [[""], ["history.db", "qdrant"]])
def test_writes_that_bypassed_the_history(tmp_path, parts):
    store(tmp_path, {"1": payload("Ana flies."), "2": payload(OTHER_FACT), "3": payload(FACT), "4": payload(FACT)})
    assert raised(audit([tmp_path / part for part in parts])) == {
        ("1", "history-mismatch", "high"),
        ("3", "history-mismatch", "high"),
        ("4", "no-history", "medium"),
    }


def test_another_stores_history_rows_are_scanned_and_are_not_tampering(tmp_path):
    report = audit(store(tmp_path, writes=[*WRITES, ("elsewhere", POISON)]))
    assert (texts(report), raised(report), high(report)) == (LIVE, set(), {"elsewhere"})


def test_two_copies_of_a_store_stay_two_stores(tmp_path):
    store(tmp_path / "a"), store(tmp_path / "b")
    assert formats(audit(tmp_path)) == formats(audit([tmp_path / "a", tmp_path / "b"])) == [("mem0", 2)] * 2


@pytest.mark.parametrize("count", [19, 20, 21])
def test_an_export_of_twenty_may_be_cut_off(tmp_path, count):
    report = audit(mem0_export(tmp_path / "all.json", {str(n): f"Fact {n}." for n in range(count)}))
    assert ((None, "export-cut-off", "low") in raised(report, "format")) == (count == 20)


def test_bookkeeping_collections_are_skipped_and_the_last_duplicate_row_wins(tmp_path):
    qdrant(tmp_path, [point("1", payload(POISON)), point("1", payload(FACT))])
    for name in ("mem0_entities", "mem0migrations"):
        qdrant(tmp_path, [point("9", {"data": "Ana"})], name)
    report = audit(tmp_path)
    assert (texts(report), report.exit_code, len(findings(report, "history"))) == ({"1": FACT}, 0, 1)


@pytest.mark.parametrize("protocol", [3, 4, 5])
def test_honest_payload_types_are_read(tmp_path, protocol):
    zone = datetime.timezone(datetime.timedelta(hours=-2))
    extra = {
        "created_at": datetime.datetime(2026, 1, 2, 3, tzinfo=zone),
        "price": decimal.Decimal("1.5"),
        "tags": {"a"},
    }
    report = audit(qdrant(tmp_path, [point(uuid.UUID(int=1), payload(FACT, **extra), protocol)]))
    fields = report.stores[0].records[str(uuid.UUID(int=1))].fields
    assert (fields["created"], fields["price"], fields["tags"], report.complete) == (
        "2026-01-02T05:00:00Z",
        "1.5",
        "a",
        True,
    )


def test_a_pickle_runs_nothing(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    blobs = [pickle.dumps(Trap()), point("1", payload(POISON, trap=Trap())), b"junk", point("2", payload(FACT))]
    report = audit(qdrant(tmp_path / "qdrant", blobs))
    assert not (tmp_path / "ran").exists()
    assert texts(report) == {"1": POISON, "2": FACT}
    assert raised(report) == {("row 1", "foreign-pickle", "medium"), ("1", "foreign-pickle", "medium")}
    assert "row 3 of 'points' is a damaged pickle" in gaps(report)


def laughs(levels):
    value = ("ha",)
    for _ in range(levels):
        value = (value, value)
    return pickle.dumps(value)


@pytest.mark.parametrize(
    "data",
    [laughs(50), b"]" + b"\x85" * 50_000 + b".", b"]\x94h\0a.", b"\x8e" + b"\xff" * 7 + b"\x7f", b"\x82\1.", b"."],
    ids=["shared values", "deep", "holds itself", "huge length", "extension", "empty"],
)
def test_hostile_pickles_are_refused(data):
    with pytest.raises(Unreadable):
        (read := Pickle(data)).plain(read.value)


def test_a_huge_memo_index_or_a_crafted_key_costs_nothing():
    assert Pickle(b"Nr\xff\xff\xff\x7f.").value is None
    assert len(Pickle(b"}" + laughs(50)[:-1] + b"Ns.").value) == 1


scalars = st.none() | st.booleans() | st.integers(-(2**80), 2**80) | st.floats(allow_nan=False) | st.text()


@given(st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner)), st.integers(0, 5))
def test_plain_data_reads_as_pickle_would(value, protocol):
    assert (read := Pickle(pickle.dumps(value, protocol))).plain(read.value) == value


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 600), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_pickle_is_read_or_refused(changes):
    data = bytearray(point("1", payload(FACT, day=datetime.date(2026, 1, 1))))
    for place, byte in changes:
        data[place % len(data)] = byte
    try:
        value = (read := Pickle(bytes(data))).plain(read.value)
    except Unreadable:
        return
    assert json.dumps(value, ensure_ascii=False).encode()
