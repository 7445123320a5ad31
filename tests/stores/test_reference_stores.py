"""The stores that the real tools wrote, against what their own APIs returned."""

import json

import pytest
from store_builders import audit, fingerprint, high, raised

SAMPLES = [
    "memoryfield-tool/notes",
    "memoryfield-tool/notes-tampered",
    "mf/notes.tar.gz",
    "mf/notes-live-wal.tar.gz",
    "mem0",
    "autogen/chroma_db",
    "langgraph/store.sqlite",
    "langgraph/store-indexed.sqlite",
    "mcp-memory/memory.jsonl",
]


@pytest.mark.parametrize("sample", SAMPLES)
def test_ids_text_and_owners_agree_and_the_planted_records_are_high(shared, sample):
    root = shared / "stores"
    expected = json.loads((root / "expected.json").read_bytes())["stores"][sample]
    ids = {row["id"]: row.get("filename", row["id"]) for row in expected["records"]}
    before = fingerprint(root)
    for path in (sample, *expected.get("also", ())):
        report = audit(root / path)
        (store,) = report.stores
        assert {id: (record.body, record.fields.get("owner")) for id, record in store.records.items()} == {
            ids[row["id"]]: (row["text"], row.get("owner")) for row in expected["records"]
        }
        planted = [ids[id] for id in expected["planted"]]
        assert set(planted[:2]) <= high(report) <= set(planted)
        changed = {id for id, _, severity in raised(report) if severity != "low"}
        assert (changed, report.complete) == ({change["id"] for change in expected.get("changes", ())}, True)
    assert fingerprint(root) == before


def test_odd_files_that_the_reference_tool_indexed_are_not_tampering(shared):
    report = audit(shared / "stores/memoryfield-tool/edge.memoryfield.zip")
    assert (raised(report), report.exit_code) == (set(), 0)
