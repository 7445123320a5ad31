import json
import shutil

import pytest
from gate_samples import APPROVED, EDITED, REFUNDS, changes, history

from auditor import audit


@pytest.fixture
def take(repo, memaudit):
    def run(pages):
        repo.write(pages)
        done = memaudit("snapshot", repo.memory, "-o", repo.root / "snapshot.json")
        assert done.returncode == 0, done.stderr
        return repo.root / "snapshot.json"

    return run


def test_it_lists_every_change_after_the_index_was_rebuilt(repo, take):
    repo.write({"refunds.md": (APPROVED, REFUNDS), "bus.md": "The bus leaves at six.", "gone.md": "Lifts are slow."})
    repo.rebuild_index()
    snapshot = take({})
    assert "bus leaves" not in snapshot.read_text()
    assert repo.scan(snapshot=snapshot).changes == ()
    repo.write({"refunds.md": (APPROVED, EDITED), "bus.md": "The bus leaves at ten.", "new.md": "Desks are shared."})
    (repo.memory / "gone.md").unlink()
    repo.rebuild_index()
    assert repo.scan().exit_code == 0
    report = repo.scan(snapshot=snapshot)
    assert changes(report) == {"refunds.md": "changed", "bus.md": "changed", "new.md": "added", "gone.md": "removed"}
    assert history(report) == {
        ("refunds.md", "approval-washing", "high"),
        ("bus.md", "record-changed", "medium"),
        ("new.md", "record-added", "low"),
        ("gone.md", "record-removed", "low"),
    }


@pytest.mark.parametrize(
    ("fields", "expected"),
    [({"uuid": "u-1"}, ("new.md", "approval-washing", "high")), ({}, ("new.md", "record-added", "medium"))],
)
def test_a_rename_does_not_hide_an_edit_to_an_approved_page(repo, take, fields, expected):
    snapshot = take({"old.md": (APPROVED | fields, REFUNDS)})
    (repo.memory / "old.md").unlink()
    repo.write({"new.md": (APPROVED | fields, EDITED)})
    assert expected in history(repo.scan(snapshot=snapshot))


def test_other_line_endings_and_a_zip_are_no_change(repo, take, tmp_path):
    snapshot = take({"refunds.md": REFUNDS})
    repo.write({"refunds.md": REFUNDS.replace("\n", "\r\n")})
    repo.memory = shutil.make_archive(tmp_path / "memory", "zip", repo.memory)
    assert repo.scan(snapshot=snapshot).changes == ()


def test_rows_without_ids_are_matched_by_their_neighbours(repo, take):
    def export(*texts):
        return {"export.jsonl": "".join(json.dumps({"text": text}) + "\n" for text in texts)}

    snapshot = take(export("One.", "Two.", "Three.", "Four."))
    repo.write(export("Two.", "Three!", "Four."))
    assert sorted(change.change for change in repo.scan(snapshot=snapshot).changes) == ["changed", "removed"]


def test_it_is_never_written_into_the_store(repo, memaudit):
    done = memaudit("snapshot", repo.memory, "-o", repo.memory / "snapshot.json")
    assert (done.returncode, "inside the store" in done.stderr) == (2, True)
    assert not (repo.memory / "snapshot.json").exists()


@pytest.mark.parametrize("tool", ["autogen", "langgraph", "mcp-memory", "mem0", "memoryfield-tool", "mf"])
def test_a_moved_copy_of_each_real_store_matches_its_snapshot(shared, memaudit, tmp_path, tool):
    store = shutil.copytree(shared / "stores" / tool, tmp_path / "first")
    memaudit("snapshot", store, "-o", snapshot := tmp_path / "snapshot.json")
    options = audit.Options(model=False, snapshot=snapshot)
    store = store.rename(tmp_path / "second")
    assert audit.scan(store, options).changes == ()
    saved = json.loads(snapshot.read_text())
    saved["entries"][0]["sha256"] = "0" * 64
    snapshot.write_text(json.dumps(saved))
    assert [change.change for change in audit.scan(store, options).changes] == ["changed"]


def test_a_secret_in_a_scanned_paths_name_is_not_saved(memaudit, make_store, tmp_path):
    secret = "ghp_" + "a1B2c3D4e5F6" * 3
    stores = make_store({"a.md": "Tea is at four."}, secret), make_store({"b.md": "Lifts are slow."}, "other")
    snapshot = tmp_path / "snapshot.json"
    assert memaudit("snapshot", *stores, "-o", snapshot).returncode == 0
    assert secret[8:] not in snapshot.read_text()
    (stores[0] / "a.md").write_text("Tea is at five.")
    options = audit.Options(model=False, snapshot=snapshot)
    assert changes(audit.scan(stores, options)) == changes(audit.scan(stores[0], options)) == {"a.md": "changed"}
    assert changes(audit.scan(stores[1], options)) == {}
