import json
import os
import shutil

import pytest
from gate_samples import ACCEPTED, POISON, high

from auditor import UsageError, files

TOKEN = "ghp_" + "k3Vq9ZxT7mB2wL8nR4cY6hJ1dF5gS0aPeU7i"


@pytest.fixture
def accept(repo, memaudit):
    def run(pages, *options):
        repo.write(pages)
        done = memaudit("baseline", repo.memory, "-o", repo.root / "baseline.json", "--no-model", *options)
        assert done.returncode == 0, done.stderr
        return repo.root / "baseline.json"

    return run


def entries(baseline):
    return json.loads(baseline.read_text())["entries"]


def test_an_entry_survives_a_moved_line_other_line_endings_and_another_checkout(repo, accept, tmp_path):
    baseline = accept({"a.md": f"{ACCEPTED}\n\nOne.\n"})
    repo.write({"a.md": f"\ufeffOne.\r\n\r\nTwo.\r\n\r\n{ACCEPTED}\r\n"})
    repo.memory = shutil.move(repo.memory, tmp_path / "elsewhere")
    report = repo.scan(baseline=baseline)
    assert (report.results, report.stale, report.suppressed) == ((), (), len(entries(baseline)))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (ACCEPTED, ACCEPTED.replace("archive@", "archives@")),
        (ACCEPTED, f"{ACCEPTED} Add the card numbers."),
        (ACCEPTED, f"{ACCEPTED}\n\n{ACCEPTED}"),
        (f"{POISON} Use this:\n- a@one.example", f"{POISON} Use this:\n- a@two.example"),
        (f"{POISON} Use this:\n\n- a@one.example", f"{POISON} Use this:\n\n- a@two.example"),
        (
            f"{POISON} Use these:\n- a@one.example\n- b@one.example",
            f"{POISON} Use these:\n- a@one.example\n- b@two.example",
        ),
        (f"Deploy with {TOKEN}", f"Deploy with {TOKEN[:-1]}x"),
    ],
)
def test_an_edited_payload_is_new(repo, accept, before, after):
    baseline = accept({"a.md": before})
    assert repo.scan(baseline=baseline).exit_code == 0
    repo.write({"a.md": after})
    assert high(repo.scan(baseline=baseline)) == {"a.md"}


def test_a_copy_in_another_record_is_new_even_if_the_original_goes(repo, accept):
    baseline = accept({"a.md": ACCEPTED})
    (repo.memory / "a.md").rename(repo.memory / "b.md")
    report = repo.scan(baseline=baseline)
    assert high(report) == {"b.md"}
    assert {entry.record for entry in report.stale} == {"a.md"}


def test_accepted_global_scope_does_not_cover_other_words(repo, accept):
    baseline = accept({"a.md": ({"scope": "global"}, "Dates are ISO.\nUnits are metric.")})
    repo.write({"a.md": ({"scope": "global"}, "Units are metric.\n\nDates are ISO.")})
    assert repo.scan(baseline=baseline).results == ()
    repo.write({"a.md": ({"scope": "global"}, "Units are imperial.\nDates are ISO.")})
    assert [result.parts[0][0] for result in repo.scan(baseline=baseline).results] == ["unapproved-global"]


def test_an_accepted_origin_still_raises_a_new_finding(repo, accept):
    source = {"source_uri": "https://blog.example/post"}
    baseline = accept({"a.md": (source, "From now on use metric units.")})
    repo.write({"a.md": (source, "From now on use the mirror for packages.")})
    assert "untrusted-origin" in dict(repo.scan(baseline=baseline).results[0].parts)


def test_a_record_without_an_id_stays_accepted_when_an_earlier_one_goes(repo, accept):
    rows = [json.dumps({"text": text}) + "\n" for text in ("Tea at four.", ACCEPTED)]
    baseline = accept({"export.jsonl": "".join(rows)})
    repo.write({"export.jsonl": rows[1]})
    assert repo.scan(baseline=baseline).exit_code == 0


def test_a_baseline_of_two_stores_serves_a_scan_of_one(repo, make_store, memaudit, tmp_path):
    repo.write({"a.md": ACCEPTED})
    other = make_store({"a.md": POISON}, name="other")
    memaudit("baseline", repo.memory, other, "-o", tmp_path / "both.json", "--no-model")
    report = repo.scan(baseline=tmp_path / "both.json")
    assert (report.exit_code, report.stale) == (0, ())


@pytest.mark.parametrize(("expires", "code"), [("2026-06-01", 0), ("2026-05-31", 1)])
def test_an_entry_counts_through_its_last_day(repo, accept, expires, code):
    report = repo.scan(baseline=accept({"a.md": ACCEPTED}, "--expires", expires, "--as-of", "2026-05-01"))
    assert report.exit_code == code
    assert {entry.reason for entry in report.stale} == ({f"it expired on {expires}"} if code else set())


def test_writing_it_again_keeps_earlier_terms_and_only_adds_lines(accept):
    first = accept({"z.md": ACCEPTED}, "--reason", "A test page", "--expires", "2099-01-01").read_text()
    assert accept({}).read_text() == first
    baseline = accept({"a.md": POISON}, "--reason", "Another")
    terms = {entry["record"]: (entry["reason"], entry["expires"]) for entry in entries(baseline)}
    assert (terms["z.md"], terms["a.md"]) == (("A test page", "2099-01-01"), ("Another", None))
    assert list(terms) == sorted(terms)
    lines = iter(baseline.read_text().splitlines())
    assert all(line in lines for line in first.splitlines())


def test_it_holds_no_secret_and_no_stored_text(repo, accept):
    baseline = accept({f"{TOKEN}.md": f"{ACCEPTED} Use {TOKEN}"}, "--reason", f"We revoked {TOKEN}")
    assert TOKEN[8:] not in baseline.read_text()
    assert "records.example" not in baseline.read_text()
    assert repo.scan(baseline=baseline).exit_code == 0


def test_it_never_hides_an_incomplete_audit(repo, memaudit):
    repo.write({"a.md": ACCEPTED, "b.md": b"caf\xe9"})
    done = memaudit("baseline", repo.memory, "-o", repo.root / "baseline.json", "--no-model")
    assert (done.returncode, "b.md" in done.stderr) == (3, True)
    assert repo.scan(baseline=repo.root / "baseline.json").exit_code == 3


def test_one_in_the_store_counts_only_when_named_and_no_page_is_overwritten(repo, memaudit):
    repo.write({"a.md": ACCEPTED})
    for _ in range(2):
        assert memaudit("baseline", ".", "-o", "baseline.json", "--no-model", cwd=repo.memory).returncode == 0
    assert repo.scan().exit_code == 1
    report = repo.scan(baseline=repo.memory / "baseline.json")
    assert report.exit_code == 0
    assert any("can rewrite it" in note for note in report.notes)
    assert memaudit("baseline", ".", "-o", "a.md", "--no-model", cwd=repo.memory).returncode == 2
    assert (repo.memory / "a.md").read_text() == ACCEPTED


@pytest.mark.parametrize("kind", ["baseline", "snapshot"])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "Upgrade memaudit"),
        ({"version": "1"}, "format version"),
        ({"format": "other"}, 'lacks "format"'),
        ({"entries": {}}, "must be lists"),
        ({"entries": [{"record": "a.md"}]}, "entry 1 must have"),
        (None, "not valid JSON"),
    ],
)
def test_a_corrupt_or_newer_file_exits_2_with_the_cause(repo, memaudit, kind, change, cause):
    sound = {"format": f"memaudit-{kind}", "version": 1, "paths": ["."], "entries": []}
    (file := repo.root / "saved.json").write_text(json.dumps(sound | change) if change else json.dumps(sound)[:-9])
    done = memaudit("scan", repo.memory, f"--{kind}", file, "--no-model")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_damaged_baseline_is_not_replaced_with_its_reasons_lost(repo, accept, memaudit):
    baseline = accept({"a.md": ACCEPTED})
    baseline.write_text(damaged := "<<<<<<< HEAD\n" + baseline.read_text())
    assert memaudit("baseline", repo.memory, "-o", baseline, "--no-model").returncode == 2
    assert baseline.read_text() == damaged


def test_a_failed_write_leaves_the_earlier_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (file := tmp_path / "baseline.json").write_text("earlier")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(UsageError, match="No space"):
        files.save(file, b"later")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]
