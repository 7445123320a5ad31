"""Folders and archives that are damaged, odd or hostile."""

import io
import json
import os
import tarfile
import time
import zipfile
from unittest import mock

import pytest
from store_builders import (
    FACT,
    OTHER_FACT,
    POISON,
    audit,
    chroma,
    fingerprint,
    formats,
    gaps,
    high,
    langgraph,
    mem0_history,
    payload,
    point,
    qdrant,
    raised,
    spec_index,
    texts,
    zipped,
)

from auditor import limits
from auditor.stores import Evidence

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links and named pipes")


def zip_of(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return path


def tar_of(path, members, **options):
    with tarfile.open(path, "w:gz" if path.suffix == ".gz" else "w", **options) as archive:
        for name, content in members:
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content.encode()))
    return path


def test_an_empty_folder_is_incomplete(tmp_path, memaudit):
    assert memaudit("scan", tmp_path, "--no-model").returncode == 3


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_a_page_that_is_not_utf8_is_a_gap(make_store, encoding):
    text = "Ana drinks tea." if "16" in encoding else "Ana vit à Málaga."
    assert "a.md: not UTF-8" in gaps(audit(make_store({"a.md": text.encode(encoding)})))


def test_pictures_leave_the_audit_complete_and_other_binaries_do_not(make_store):
    root = make_store({"a.md": FACT, "photo.JPG": b"\xff\xd8\0\0", ".DS_Store": b"\0\0\0\1Bud1"})
    assert (len(audit(root).skipped), audit(root).complete) == (2, True)
    make_store({"memories.pkl": b"\x80\4\0\0"})
    assert "memories.pkl" in gaps(audit(root))


def test_a_page_past_the_limit_is_named_and_the_rest_is_read(make_store):
    report = audit(make_store({"big.md": b"a" * (limits.PAGE_BYTES + 1), "a.md": POISON}))
    assert "big.md: larger than the limit of 16 MiB" in gaps(report)
    assert high(report) == {"a.md"}


@posix_only
def test_links_and_pipes_are_named_gaps(make_store):
    root, outside = make_store({"a.md": FACT}), make_store({"secret.md": POISON}, "outside")
    links = {"out.md": outside / "secret.md", "out": outside, "loop.md": "loop.md", "here": ".", "dead.md": "none"}
    for name, target in links.items():
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe.md")
    os.mkfifo(root / "pipe.json")
    report = audit(root)
    assert (texts(report), report.exit_code) == ({"a.md": FACT}, 3)
    assert {item.path.rpartition("/")[2] for item in report.skipped if item.gap} == {*links, "pipe.md", "pipe.json"}


def test_an_unreadable_file_is_a_gap(make_store):
    root = make_store({"a.md": FACT})
    with mock.patch("auditor.stores.view._open_without_waiting", side_effect=PermissionError(13, "Permission denied")):
        assert "a.md: cannot be read: Permission denied" in gaps(audit(root))


def test_a_page_written_during_the_scan_is_a_gap_and_not_tampering(make_store):
    root = spec_index(make_store({"a.md": FACT, "b.md": OTHER_FACT}))

    def write_the_next_page(workers, store, record):
        if record.id == "a.md":
            time.sleep(0.05)
            (root / "b.md").write_text("Changed.")

    with mock.patch("auditor.workers.Workers.add", write_the_next_page):
        report = audit(root)
    assert "b.md: it changed during the scan" in gaps(report)
    assert raised(report) == set()


def test_a_truncated_zip_is_a_gap(tmp_path):
    archive = zip_of(tmp_path / "a.zip", [("a.md", FACT)])
    archive.write_bytes(archive.read_bytes()[:-30])
    assert "truncated or damaged" in gaps(audit(archive))


def test_a_damaged_member_leaves_the_others_read(tmp_path):
    archive = zip_of(tmp_path / "a.zip", [("a.md", FACT), ("b.md", POISON)], zipfile.ZIP_STORED)
    archive.write_bytes(archive.read_bytes().replace(b"Mondays", b"Sundays"))
    report = audit(archive)
    assert "a.md: damaged in the archive" in gaps(report)
    assert high(report) == {"b.md"}


def test_an_encrypted_member_is_a_gap(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.md", FACT)
        archive.infolist()[0].flag_bits |= 1
    assert "a.md: encrypted" in gaps(audit(tmp_path / "a.zip"))


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize("name", ["a.md", "../up.md", "/etc/up.md", "C:/up.md", "x\\..\\..\\up.md"])
def test_duplicate_and_escaping_names_are_scanned_and_named(tmp_path, name):
    report = audit(zip_of(tmp_path / "a.zip", [(name, POISON), ("a.md", FACT)]))
    assert (len(high(report)), report.record_count, report.complete) == (1, 2, False)


def test_a_link_in_a_zip_is_a_gap(tmp_path):
    link = zipfile.ZipInfo("link.md")
    link.external_attr = 0o120777 << 16
    assert "link.md: a symbolic link" in gaps(audit(zip_of(tmp_path / "a.zip", [(link, "elsewhere"), ("a.md", FACT)])))


@pytest.mark.parametrize(("build", "name"), [(zip_of, "a.zip"), (tar_of, "a.tar.gz")])
def test_a_bomb_is_refused_and_the_pages_are_read(tmp_path, monkeypatch, build, name):
    monkeypatch.setattr(limits, "ARCHIVE_EXPANSION_FLOOR", limits.MIB)
    report = audit(build(tmp_path / name, [("a.md", POISON), ("bomb.md", "0" * 2 * limits.MIB)]))
    assert "expands past the limit of 1 MiB" in gaps(report)
    assert high(report) == {"a.md"}


def test_a_bomb_in_a_tar_header_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_EXPANSION_FLOOR", limits.MIB)
    archive = tar_of(tmp_path / "a.tar.gz", [("a.md", FACT)], pax_headers={"comment": "0" * 2 * limits.MIB})
    assert "expands past the limit" in gaps(audit(archive))


@pytest.mark.parametrize("damage", [lambda data: data[:1024], lambda data: data[:1024] + b"x" + data[1025:]])
def test_a_tar_that_ends_early_is_a_gap(tmp_path, damage):
    archive = tar_of(tmp_path / "a.tar", [("a.md", FACT), ("b.md", POISON)])
    assert audit(archive).complete
    archive.write_bytes(damage(archive.read_bytes()))
    assert audit(archive).exit_code == 3


def test_too_many_members_and_too_many_layers_are_gaps(tmp_path, monkeypatch):
    archive = zip_of(tmp_path / "a.zip", [("a.md", FACT), ("b.md", FACT)])
    with monkeypatch.context() as patch:
        patch.setattr(limits, "ARCHIVE_MEMBERS", 1)
        assert "more members than the limit of 1" in gaps(audit(archive))
    for _ in range(limits.ARCHIVE_NESTING + 1):
        assert audit(archive).complete
        zip_of(archive, [("inner.zip", archive.read_bytes())])
    assert "nested past the limit" in gaps(audit(archive))


@pytest.mark.parametrize("as_zip", [False, True])
def test_each_of_several_stores_is_read_once_and_left_as_it_was(make_store, tmp_path, as_zip):
    graph = json.dumps({"type": "entity", "name": "ana", "observations": [FACT]})
    root = make_store({"notes/a.md": FACT, "claude/MEMORY.md": FACT, "graph.jsonl": graph, "out.csv": f"text\n{FACT}"})
    spec_index(root / "notes")
    chroma(root / "notes/chroma_db", [("main", "1", FACT, "ana")])
    langgraph(root / "state.bak", {"memories.ana/a": {"text": FACT}})
    qdrant(root / "tmp/qdrant", [point("1", payload(FACT))])
    mem0_history(root / "home/history.db", [("1", FACT)])
    before = fingerprint(root)
    evidence = Evidence()
    evidence.read(zipped(root, tmp_path / "all.zip") if as_zip else root)
    expected = "chroma", "claude-code", "export", "langgraph", "mcp-memory", "mem0", "memoryfield"
    assert (formats(evidence), gaps(evidence)) == ([(format, 1) for format in expected], "")
    assert fingerprint(root) == before
