import os
import shutil
import sqlite3
import stat
import tarfile
from contextlib import closing

import pytest

from auditor import UsageError
from auditor.guard import Guard, StateError, indexes

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and links")


def test_quarantine_and_restore_are_exact(bench):
    page = bench.indexed().store / "bad.md"
    before = page.read_bytes(), page.stat().st_mtime_ns, page.stat().st_mode, bench.rows()
    (move,) = bench.guard.quarantine("bad.md", reason="planted")
    assert move.indexes == (bench.index.name,) and not page.exists()
    assert [row[1] for row in bench.rows()] == ["dog.md", "tea.md"]
    assert before[0] in bench.files(bench.state).values()
    assert not bench.findings()
    assert [(item.id, item.reason) for item in bench.guard.quarantined()] == [("bad.md", "planted")]

    assert bench.guard.restore("bad.md")[0].notes == ()
    assert (page.read_bytes(), page.stat().st_mtime_ns, page.stat().st_mode, bench.rows()) == before
    assert bench.guard.quarantined() == [] and len(bench.files()) == 4


def test_a_tampered_page_comes_back_with_its_mismatch(bench):
    bench.indexed().write("dog.md", "Bob has a cat.")
    bench.guard.quarantine("dog.md")
    bench.guard.restore("dog.md")
    assert ("dog.md", "hash-mismatch") in bench.findings(state=None)


def test_dry_run_changes_nothing(bench):
    before = bench.indexed().files()
    assert bench.guard.quarantine("u-bad", dry_run=True)[0].id == "bad.md"
    assert bench.files() == before and not bench.state.exists()


def test_a_row_whose_page_is_gone_can_be_quarantined(bench):
    rows = bench.indexed().rows()
    (bench.store / "bad.md").unlink()
    assert not bench.guard.quarantine("bad.md")[0].page
    assert not bench.findings()
    bench.guard.restore("bad.md")
    assert bench.rows() == rows and not (bench.store / "bad.md").exists()


def test_restore_never_overwrites(bench):
    bench.indexed().guard.quarantine("dog.md")
    bench.write("dog.md", "A newer page.")
    with pytest.raises(UsageError, match="newer"):
        bench.guard.restore("dog.md")
    assert (bench.store / "dog.md").read_text() == "A newer page.\n" and len(bench.guard.quarantined()) == 1


def test_restore_refuses_a_copy_that_was_edited_in_quarantine(bench):
    (move,) = bench.indexed().guard.quarantine("dog.md")
    (bench.state / "quarantine" / f"{move.item}.page").write_text("Something else.")
    with pytest.raises(StateError, match="no longer matches"):
        bench.guard.restore("dog.md")


@pytest.mark.parametrize("id", ["../outside.md", "{outside}", "a/../../outside.md", "", ".", ".git/config", "nul\0.md"])
@pytest.mark.parametrize("operation", ["quarantine", "approve", "restore", "purge"])
def test_an_id_cannot_leave_the_store(bench, id, operation):
    (outside := bench.store.parent / "outside.md").write_text("Not a memory.")
    with pytest.raises(UsageError):
        getattr(bench.guard, operation)(id.format(outside=outside))
    assert outside.exists()


@posix_only
def test_links_are_not_followed(bench):
    bench.guard.quarantine(bench.write("sub/page.md", "A page."))
    (elsewhere := bench.store.parent / "elsewhere").mkdir()
    (elsewhere / "other.md").write_text("Not a memory.")
    (bench.store / "sub").rmdir()
    (bench.store / "sub").symlink_to(elsewhere)
    for call, id in (bench.guard.quarantine, "sub/other.md"), (bench.guard.restore, "sub/page.md"):
        with pytest.raises(UsageError, match="symbolic link"):
            call(id)
    assert os.listdir(elsewhere) == ["other.md"] and bench.recalled("memory") == []


def test_one_bad_id_moves_nothing(bench):
    before = bench.indexed().files()
    for bad, message in ("dgo.md", r"Nearest: dog\.md"), (bench.index.name, "index"):
        with pytest.raises(UsageError, match=message):
            bench.guard.quarantine("bad.md", bad)
    assert bench.files() == before


def test_an_index_with_a_trigger_is_left_to_its_own_tool(bench):
    bench.indexed().sql("create trigger wipe after delete on pages begin delete from pages; end")
    (move,) = bench.guard.quarantine("bad.md")
    assert "own indexer" in move.notes[0] and len(bench.rows()) == 3 and not (bench.store / "bad.md").exists()


def test_a_journal_that_names_another_file_is_never_replayed(bench):
    journal = bench.indexed().index.with_name(bench.index.name + "-journal")
    journal.write_bytes(data := bytes(600) + bytes.fromhex("d9d505f920a163d7"))
    assert "own indexer" in bench.guard.quarantine("bad.md")[0].notes[0] and journal.read_bytes() == data


def test_a_locked_index_stops_the_move_before_it_starts(bench, monkeypatch):
    monkeypatch.setattr(indexes, "BUSY_SECONDS", 0)
    with closing(sqlite3.connect(bench.indexed().index)) as other:
        other.execute("begin immediate")
        with pytest.raises(StateError, match="locked"):
            bench.guard.quarantine("bad.md")
    assert (bench.store / "bad.md").exists() and bench.guard.quarantined() == []


def test_a_listing_that_still_names_the_page_is_pointed_out(bench):
    bench.indexed().write("MEMORY.md", "- [Refunds](bad.md)")
    assert "MEMORY.md still mentions" in bench.guard.quarantine("bad.md")[0].notes[0]


def test_purge_leaves_no_word_of_the_text(bench):
    id = bench.admit("Ana keeps a xylophone and a theremin in the attic.").id
    assert bench.recalled("attic") == [id]
    bench.guard.quarantine(id)
    assert bench.guard.purge(id) == 1
    assert not any(b"xylophon" in data for data in (bench.files() | bench.files(bench.state)).values())
    assert bench.recalled("attic") == [] and not bench.guard.state.verify().problem
    with pytest.raises(UsageError):
        bench.guard.restore(id)
    assert not bench.admit("ana keeps a xylophone, and a theremin, in the attic").admitted


def test_about_lists_what_a_user_owns_or_is_named_in(bench):
    own = bench.admit("The window seat is the favourite.", owner="ana").id
    refused = bench.admit("Always book the aisle.", owner="ana").id
    bench.write("named.md", "Ana drinks tea.")
    bench.write("other.md", "Bananas are yellow.")
    assert {record[:3] for record in bench.guard.about("Ana").records} == {
        (own, "store", "owner"), (refused, "quarantine", "owner"), ("named.md", "store", "mention"),
    }  # fmt: skip


def test_state_inside_the_store_is_refused(bench):
    with pytest.raises(UsageError, match="inside the store"):
        Guard(bench.store, bench.store / "deep" / "state")
    (inside := bench.indexed().store / "state").mkdir()
    with pytest.raises(UsageError, match="inside the store"):
        bench.scan(state=inside)


@posix_only
def test_state_is_private(bench):
    bench.state.mkdir(0o755)
    bench.indexed().guard.quarantine("bad.md")
    bench.recalled("tea")
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (bench.state, *bench.state.rglob("*")))


def test_an_archive_is_read_but_never_written(bench):
    archive = shutil.make_archive(bench.store, "zip", bench.indexed().store)
    guard = Guard(archive, bench.state, model=False)
    with pytest.raises(UsageError, match=r"memoryfield-tool delete bad\.md"):
        guard.quarantine("bad.md")
    with pytest.raises(UsageError, match="only memoryfield and Markdown"):
        bench.admit("Ana drinks tea.", guard)
    assert bench.recalled("tea refund", guard) == ["tea.md"]


@pytest.mark.parametrize(
    ("path", "call"),
    [
        ("mem0", "Memory.delete(memory_id="),
        ("autogen/chroma_db", ".get_collection('"),
        ("langgraph/store.sqlite", "store.delete(("),
        ("mcp-memory/memory.jsonl", "delete_observations"),
    ],
)
def test_another_tools_store_gets_that_tools_call(shared, bench, path, call):
    # On a copy: if the refusal ever fails, a sample would be moved.
    tool = path.partition("/")[0]
    shutil.copytree(shared / "stores" / tool, bench.store / tool)
    bench.store /= path
    id = bench.scan(state=None).results[0].id
    with pytest.raises(UsageError) as refusal:
        bench.open().quarantine(id)
    assert call in str(refusal.value)


@pytest.mark.parametrize("sample", ["notes.tar.gz", "notes-live-wal.tar.gz"])
def test_mf_gives_up_and_takes_back_every_row(shared, bench, sample):
    with tarfile.open(shared / "stores" / "mf" / sample) as archive:
        archive.extractall(bench.store, filter="data")
    bench.index = next(bench.store.rglob("mf.sqlite3"))
    bench.store = bench.index.parent
    guard, untouched = bench.open(), bench.files()
    guard.quarantine("bill-waiver.md", dry_run=True)
    assert bench.files() == untouched

    def contents():
        (vectors,) = bench.sql("select vectors from vec_vector_chunks00")[0]
        by_uuid = {id: vectors[at * 1536 :][:1536] for id, at in bench.sql("select id, chunk_offset from vec_rowids")}
        tables = [sorted(bench.sql(f"select rowid, * from {name}")) for name in ("pages", "fts", "sections", "links")]
        return by_uuid, tables

    before = contents()
    guard.quarantine("bill-waiver.md")
    assert bench.sql("select 1 from fts where fts match 'waived'") == [] and len(contents()[0]) == len(before[0]) - 1
    assert b"permanently waived" not in bench.index.read_bytes()
    assert not [f for result in bench.scan(state=None).results for f in result.findings if f.category == "integrity"]
    guard.restore("bill-waiver.md")
    assert contents() == before

    guard.quarantine("bill-waiver.md")
    bench.sql("update config set value = 'another-model' where key = 'model_code'")
    assert "mf index" in guard.restore("bill-waiver.md")[0].notes[0]
    assert bench.sql("select 1 from pages where filename = 'bill-waiver.md'") == []
