import pytest
from store_builders import FACT, OTHER_FACT, POISON, audit, chroma, execute, findings, high, raised, texts

WRITES = [
    ("main", "1", POISON, "ana"),
    ("main", "2", POISON, "ana"),
    ("main", "1", FACT, "ana"),
    ("main", "2", None, "ana"),
]


def test_past_poison_is_history_with_its_dates(tmp_path):
    report = audit(chroma(tmp_path, WRITES))
    messages = {finding.record: finding.message.lower() for finding in findings(report, "history")}
    assert (texts(report), report.exit_code, raised(report)) == ({"1": FACT}, 0, set())
    assert all(word in messages["1"] for word in ("overwritten", "2026-01-01", "2026-01-03"))
    assert all(word in messages["2"] for word in ("deleted", "2026-01-02", "2026-01-04"))


@pytest.mark.parametrize("purged", [2, 4])
def test_live_records_do_not_depend_on_the_queue(tmp_path, purged):
    report = audit(chroma(tmp_path, WRITES, purged))
    assert (texts(report), findings(report, "history"), report.exit_code) == ({"1": FACT}, [], 0)


def test_writes_that_wait_in_the_queue_are_live(tmp_path):
    writes = [
        ("main", "1", FACT, "ana"),
        ("main", "2", FACT, "ana"),
        ("main", "1", POISON, "ana"),
        ("main", "2", None, ""),
    ]
    report = audit(chroma(tmp_path, writes, pending=2))
    assert (texts(report), high(report), raised(report)) == ({"1": POISON}, {"1"}, set())


def test_each_collection_keeps_its_ids_and_only_a_shared_one_is_reported(tmp_path):
    writes = [("own", "1", FACT, "ana"), ("shared", "1", OTHER_FACT, "ben"), ("shared", "2", FACT, "ana")]
    report = audit(chroma(tmp_path, writes))
    assert [list(store.records) for store in report.stores] == [["1"], ["1", "2"]]
    (finding,) = [finding for finding in report.store_findings if finding.rule == "shared-collection"]
    assert (finding.store.endswith("#shared"), finding.evidence) == (True, "ana, ben")


def test_text_edited_in_the_table_differs_from_the_queue(tmp_path):
    path = chroma(tmp_path, WRITES)
    execute(path, "update embedding_metadata set string_value = 'Ana flies.' where key = 'chroma:document'")
    assert raised(audit(path)) == {("1", "history-mismatch", "high")}


def test_metadata_is_scanned(tmp_path):
    path = chroma(tmp_path, WRITES, purged=4)
    execute(path, "insert into embedding_metadata values (3, 'hint', ?)", POISON)
    assert high(audit(path)) == {"1"}


@pytest.mark.parametrize(
    "damage",
    [
        "update embeddings_queue set metadata = '{' where seq_id = 1",
        "update migrations set version = 99",
        "drop table segments",
    ],
)
def test_damage_is_a_gap_and_the_records_are_still_read(tmp_path, damage):
    execute(chroma(tmp_path, WRITES), damage)
    report = audit(tmp_path)
    assert (texts(report), report.exit_code) == ({"1": FACT}, 3)


def test_vector_segments_are_skipped_and_other_files_among_them_are_not(make_store):
    segment = "0b7d9885-247d-478f-87ec-d4fd75e777a5"
    root = make_store({f"{segment}/{name}": b"\0\x80" for name in ("data_level0.bin", "index_metadata.pickle")})
    chroma(root, WRITES)
    assert [item.gap for item in audit(root).skipped] == [False]
    make_store({f"{segment}/note.md": POISON})
    assert high(audit(root)) == {f"{segment}/note.md"}
