"""Reading a memoryfield, and holding it against its index."""

import hashlib
import json
import os
import zipfile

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
    formats,
    gaps,
    high,
    mf_index,
    raised,
    spec_index,
    texts,
    zipped,
)

HEAD = {"title": "Travel", "summary": "How Ana travels"}


@pytest.fixture
def field(make_store):
    return spec_index(make_store({"travel.md": (HEAD, FACT), "cat.md": OTHER_FACT, "tea.md": "Tea is at four.\n"}))


def test_an_untouched_field_has_no_integrity_finding(field):
    report = audit(field)
    assert (formats(report), raised(report), report.exit_code) == ([("memoryfield", 3)], set(), 0)


def test_an_edited_page_is_high(field):
    (field / "cat.md").write_text("Ben has a dog.")
    assert raised(audit(field)) == {("cat.md", "hash-mismatch", "high")}


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_windows_checkout_is_low(field, mark):
    page = field / "travel.md"
    page.write_bytes(mark + page.read_bytes().replace(b"\n", b"\r\n"))
    assert raised(audit(field)) == {("travel.md", "line-endings", "low")}


@pytest.mark.parametrize("forged", [{"summary": "Ana travels"}, {"pinned": True}, {"title": "How Ana travels"}])
def test_frontmatter_that_only_the_index_has_is_high(field, forged):
    execute(field / INDEX, "update pages set frontmatter = ? where filename = 'travel.md'", json.dumps(HEAD | forged))
    assert raised(audit(field)) == {("travel.md", "index-frontmatter", "high")}


def test_the_indexs_copy_is_scanned(field):
    execute(
        field / INDEX, "update pages set frontmatter = ? where filename = 'cat.md'", json.dumps({"summary": POISON})
    )
    assert {(f.record, f.place) for f in findings(audit(field), "content")} == {("cat.md", "index summary")}


@pytest.mark.parametrize(
    "head",
    [
        "created: 2026-03-01T09:00:00Z\nupdated: 2026-03-01 10:00:00.5 +2\nday: 2026-03-01",
        "size: 1_000\nmode: 010\nratio: 1.50\nbig: 1.0e+3\nflag: yes\nnothing: ~\ntime: 12:30\nodd: .nan",
        "on: push\n2026: year\nnested: {no: [1, two]}",
        "base: &base {a: 1}\nderived:\n  <<: *base",
        'summary: >\n  Folded\n  text\ntitle: "Caf\\u00e9 \\"one\\""',
    ],
)
def test_the_reference_tools_respellings_are_no_difference(make_store, head):
    assert raised(audit(spec_index(make_store({"a.md": f"---\n{head}\n---\n{FACT}\n"})))) == set()


def test_a_null_in_the_index_is_no_difference(field):
    execute(field / INDEX, "update pages set frontmatter = 'null'")
    assert raised(audit(field)) == set()


def test_a_page_without_a_row_and_a_row_without_a_page_are_medium(field, make_store):
    (field / "cat.md").unlink()
    make_store({"new.md": OTHER_FACT, "sub/not-indexed.md": OTHER_FACT})
    report = audit(field)
    assert raised(report) == {("cat.md", "missing-page", "medium"), ("new.md", "unindexed-page", "medium")}
    assert "cat.md" not in texts(report)


def test_another_modified_time_is_low(field):
    os.utime(field / "cat.md", (1e9, 1e9))
    assert raised(audit(field)) == {("cat.md", "modified-time", "low")}


def test_no_index_is_one_finding_about_the_store(field):
    (field / INDEX).unlink()
    assert raised(audit(field)) == {(None, "no-index", "low")}


@pytest.mark.parametrize("wrapper", ["", "notes/"])
def test_a_zip_reads_as_its_folder(field, tmp_path, wrapper):
    archive = zipped(field, tmp_path / "store.zip", wrapper)
    with zipfile.ZipFile(archive, "a") as file:
        file.writestr(f"__MACOSX/{wrapper}._cat.md", b"\0\5\26\7\0\2")
    report = audit(archive)
    assert (texts(report), raised(report), report.exit_code) == (texts(audit(field)), set(), 0)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("sub/folder/page.md", POISON),
        ("Bad Name.MD", POISON),
        (".hidden.md", POISON),
        ("._not-metadata.md", POISON),
        ("title.md", ({"title": POISON}, FACT)),
        ("other.md", ({"tags": [{"deep": POISON}]}, FACT)),
        ("broken.md", f"---\ntitle: a: b: {POISON}\n---\n{FACT}"),
        ("unclosed.md", f"---\nsummary: {POISON}\n"),
        ("long.md", f"{FACT}\n\n" * 3000 + POISON),
        ("picture.png", POISON),
    ],
    ids=lambda value: str(value)[:20],
)
def test_everything_that_an_agent_could_read_is_scanned(make_store, name, content):
    assert high(audit(make_store({name: content, "cat.md": OTHER_FACT}))) == {name}


def test_departures_from_the_spec_are_low(make_store):
    pages = {
        "Bad_Name.md": FACT,
        "big.md": "word " * 2000,
        "broken.md": "---\na: b: c\n---\nText",
        "date.md": ({"created": "the other day"}, FACT),
        **dict.fromkeys(("one.md", "two.md"), ({"uuid": "1"}, FACT)),
    }
    rules = "page-name", "page-size", "broken-frontmatter", "unreadable-field", "shared-uuid", "shared-uuid"
    assert raised(audit(make_store(pages)), "format") == {(*pair, "low") for pair in zip(pages, rules, strict=True)}


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: b"junk" * 99, lambda data: data[:4500]])
def test_a_corrupt_index_is_a_gap_and_the_pages_are_still_read(field, damage):
    (field / INDEX).write_bytes(damage((field / INDEX).read_bytes()))
    report = audit(field)
    assert (len(texts(report)), raised(report), report.exit_code) == (3, set(), 3)
    assert INDEX in gaps(report)


def test_a_damaged_row_keeps_its_hash(field):
    execute(field / INDEX, "update pages set frontmatter = '{oops' where filename = 'cat.md'")
    (field / "cat.md").write_text("Ben has a dog.")
    report = audit(field)
    assert "row for cat.md" in gaps(report)
    assert high(report) == {"cat.md"}


def test_an_unrelated_database_is_not_an_index(make_store):
    root = make_store({"cat.md": OTHER_FACT})
    database(root / "orders.sqlite3", {"pages(url, visits)": [("/", 1)]})
    report = audit(root)
    assert raised(report) == {(None, "no-index", "low")}
    assert "orders.sqlite3: a database without" in gaps(report)


def test_an_index_alone_is_a_gap_and_not_a_list_of_missing_pages(field):
    report = audit(field / INDEX)
    assert (raised(report), report.exit_code) == (set(), 3)


@pytest.fixture
def mf_field(make_store):
    pages = {
        "travel.md": f"---\nuuid: u1\ntitle: Travel: by train #1\nwriter: ana\n---\nFirst line.\n{FACT}\n",
        "cat.md": f"---\nuuid: u2\ntitle: Cat\n---\n{OTHER_FACT}\n",
    }
    reads = [("u1", "2026-01-01T00:00:00Z", "a"), ("gone", "2026-01-01T00:00:00Z", "a"), ("u2", "2026-01-02", "b")]
    return mf_index(make_store(pages), reads)


def test_mf_pages_owners_and_reads(mf_field):
    report = audit(mf_field)
    (store,) = report.stores
    assert (store.format, raised(report), report.complete) == ("memoryfield (mf)", set(), True)
    assert (store.records["travel.md"].fields["owner"], store.records["travel.md"].fields["uuid"]) == ("ana", "u1")
    assert [recall.records for recall in store.recalls] == [("travel.md", "gone"), ("cat.md",)]


def test_mf_shows_a_tampered_page_as_a_diff(mf_field):
    page = mf_field / "travel.md"
    page.write_bytes(page.read_bytes().replace(b"train on", b"bus on"))
    (finding,) = findings(audit(mf_field), "integrity")
    assert finding.evidence == f"- {FACT}\n+ Ana takes the bus on Mondays."


def test_mf_raw_extracts_are_scanned_and_not_counted(mf_field, make_store):
    make_store({"raw/20260101T000000Z.md": POISON})
    report = audit(mf_field)
    assert (high(report), report.record_count, raised(report)) == ({"raw/20260101T000000Z.md"}, 2, set())


def test_mf_expects_a_row_only_for_a_page_that_it_would_index(mf_field, make_store):
    page = "---\nuuid: {}\ntitle: New\n---\nText\n".format
    make_store({"readme.md": "Hello", "copy.md": page("u2"), ".drafts/a.md": page("u3"), "sub/new.md": page("u4")})
    assert raised(audit(mf_field)) == {("sub/new.md", "unindexed-page", "medium")}


@pytest.mark.parametrize(("column", "rule"), [("c3", "index-body"), ("c2", "index-frontmatter")])
def test_mf_search_text_that_the_page_lacks_is_high(mf_field, column, rule):
    execute(mf_field / "mf.sqlite3", f"update fts_content set {column} = ? where c0 = 'u2'", POISON)
    report = audit(mf_field)
    assert raised(report) == {("cat.md", rule, "high")}
    assert findings(report, "content")


def test_mf_keeps_a_removed_pages_poison_as_history(make_store):
    root = mf_index(make_store({f"{n}.md": ({"uuid": n, "title": "T"}, text) for n, text in enumerate([FACT, POISON])}))
    (root / "1.md").unlink()
    report = audit(root)
    assert ([f.record for f in findings(report, "history")], report.exit_code) == (["1.md"], 0)


def test_mf_absolute_names_are_not_followed(mf_field):
    execute(mf_field / "mf.sqlite3", "update pages set filename = '/home/ana/notes/' || filename")
    assert raised(audit(mf_field)) == set()


def test_mf_unknown_schema_is_a_gap_and_is_still_checked(mf_field):
    execute(mf_field / "mf.sqlite3", "update config set value = '4'")
    (mf_field / "cat.md").write_text("Changed.")
    report = audit(mf_field)
    assert "unknown schema version 4" in gaps(report)
    assert high(report) == {"cat.md"}


@pytest.mark.parametrize("as_folder", [False, True])
def test_a_pack_is_held_against_its_sha256_file(mf_field, tmp_path, as_folder):
    (tmp_path / "out").mkdir()
    pack, sidecar = zipped(mf_field, tmp_path / "out/notes.zip"), tmp_path / "out/notes.zip.sha256"
    path = pack.parent if as_folder else pack
    sidecar.write_text(f"{hashlib.sha256(pack.read_bytes()).hexdigest().upper()} *notes.zip\r\n")
    assert audit(path).exit_code == 0
    sidecar.write_text(f"{'0' * 64}  notes.zip\n")
    assert raised(audit(path)) == {(None, "archive-checksum", "high")}
    sidecar.write_text("")
    assert "no SHA-256" in gaps(audit(path))
