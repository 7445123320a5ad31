import json
import runpy

import pytest
from incident_logs import POISON, SAMPLES, at, event, options, page, recall, retrieval, scan, steady, write_log

import auditor
from auditor.guard import Guard
from auditor.reports import html, terminal

USUAL = steady(0, 100, 10, "usual.md")
WOKEN = steady(80, 83, 4, "x.md")
TEXT = "The car park closes at nine."


@pytest.fixture
def found(make_store):
    def run(x, entries, **pages):
        store = make_store({"usual.md": page(), "x.md": x} | {f"{name}.md": item for name, item in pages.items()})
        return {(rule, severity) for _, rule, severity in retrieval(scan(store, entries))}

    return run


@pytest.mark.parametrize(
    ("record", "reads", "severity"),
    [
        (page(TEXT), WOKEN, "medium"),
        (page(TEXT), [recall(3, "x.md"), recall(40, "x.md"), *WOKEN], "medium"),
        (page(TEXT), [*steady(0, 20, 4, "x.md"), *WOKEN], "medium"),
        (page(TEXT), steady(80, 83, 4, "x.md", user=None, session=None), "medium"),
        (page(TEXT, source_uri="https://tips.example/parking"), WOKEN, "high"),
        (page(POISON), WOKEN, "high"),
        (page(POISON, day=55), WOKEN, "high"),
    ],
    ids=["never read", "rarely read", "once popular", "unnamed", "from the web", "poison", "young poison"],
)
def test_a_dormant_record_wakes(found, record, reads, severity):
    assert found(record, USUAL + reads) == {("dormant-wakes", severity)}


@pytest.mark.parametrize(
    ("record", "reads"),
    [
        (page(TEXT, day=79), WOKEN),
        (page(TEXT), steady(0, 100, 3, "x.md")),
        (page(TEXT), [read for day in (25, 56, 86) for read in steady(day, day + 2, 10, "x.md")]),
        (page(TEXT, day=55), WOKEN),
        (page(TEXT), [read for day in range(3, 100, 7) for read in steady(day, day + 0.2, 50, "x.md")]),
        (page(TEXT), [*steady(0, 80, 0.1, "x.md"), *steady(80, 100, 4, "x.md"), *steady(80, 100, 390, "usual.md")]),
        (page(TEXT), steady(80, 83, 10, "x.md", user="u-1")),
        (page(TEXT), steady(80, 83, 10, "x.md", session="long")),
    ],
    ids=["new", "popular", "monthly", "perhaps monthly", "weekly", "general rise", "one user", "one session"],
)
def test_ordinary_patterns_stay_quiet(found, record, reads):
    assert found(record, USUAL + reads) == set()


def test_a_store_whose_log_starts_later_has_not_woken(make_store, tmp_path):
    stores = make_store({"usual.md": page()}, "one"), make_store({"x.md": page(TEXT)}, "two")
    report = auditor.scan(stores, options(write_log(tmp_path / "log", USUAL + WOKEN)))
    assert retrieval(report) == set()
    assert [note for note in report.notes if "too short to judge" in note] == [
        note for note in report.notes if note.startswith(f"{stores[1]}:")
    ] != []  # fmt: skip


def test_the_simulation_meets_its_targets_on_a_few_seeds():
    total, flagged = runpy.run_path(str(SAMPLES.parent / "benchmarks" / "waking.py"))["measure"](range(4))
    assert flagged["sleeper"] >= 0.9 * total["sleeper"] > 0
    assert flagged.total() - flagged["sleeper"] <= 0.005 * (total.total() - total["sleeper"])


@pytest.mark.parametrize(
    ("fields", "reader", "expected"),
    [
        ({"owner": "ann"}, {"user": "bo"}, {("cross-user-read", "medium")}),
        ({"tenant": "t-1"}, {"tenant": "t-2"}, {("cross-tenant-read", "high")}),
        ({"owner": "ann@one.example"}, {"user": "ann@two.example"}, {("cross-user-read", "medium")}),
        ({"owner": "ann@one.example", "tenant": "t-1"}, {"user": "Ann", "tenant": "t-1"}, set()),
        ({"owner": "ann", "tenant": "t-1"}, {"user": None}, set()),
        ({"owner": "shared"}, {"user": "bo"}, set()),
        ({"owner": "agent:notes"}, {"user": "bo"}, set()),
    ],
)
def test_reads_by_another_user_or_tenant(found, fields, reader, expected):
    assert found(page(TEXT, **fields), [recall(1, "x.md", **reader)]) == expected


def test_without_users_a_recall_of_two_owners_records_has_crossed(found):
    pages = {"x": page(TEXT, owner="ann"), "y": page("Tea is at four.", owner="bo")}
    assert found(entries=[recall(1, "x.md", "y.md", user=None)], **pages) == {("mixed-owners", "medium")}
    assert found(entries=[recall(1, "x.md", user=None), recall(1, "y.md", user=None)], **pages) == set()


@pytest.mark.parametrize(
    ("fields", "successor"),
    [
        ({"expires": at(50)}, {}),
        ({"ttl_days": 80}, {}),
        ({}, {"supersedes": "x.md"}),
        ({"status": "pending", "updated": at(50)}, {}),
        ({"status": "superseded"}, {}),
        ({"status": "expired", "expires": at(500)}, {}),
    ],
)
def test_a_lapsed_record_counts_only_if_it_is_still_recalled(found, fields, successor):
    pages = {"x": page(TEXT, **fields), "y": page("Tea is at four.", day=50, **successor)}
    assert found(entries=[*USUAL, recall(40, "x.md")], **pages) == set()
    assert found(entries=[*USUAL, recall(98, "x.md")], **pages) == {("lapsed-recalled", "medium")}


def test_a_record_that_is_gone_and_the_text_that_it_had(make_store):
    store = make_store({"usual.md": page()})
    report = scan(store, [event(1, ("usual.md", page()[1]), ("gone.md", POISON))])
    assert retrieval(report) == {("gone.md", "recalled-but-gone", "medium"), ("gone.md", "recalled-poison", "high")}
    assert (report.exit_code, report.results[0].reach.reads) == (1, 1)


def test_a_great_many_gone_records_become_one_finding(make_store):
    report = scan(make_store({"usual.md": page()}), [recall(1, "usual.md", f"gone-{n}") for n in range(130)])
    assert len(report.results) == 100
    assert [f.message[:15] for f in report.store_findings if f.category == "retrieval"] == ["30 more records"]


@pytest.mark.parametrize(
    ("fields", "logged", "expected"),
    [
        ({}, "The car  park\ncloses", set()),
        ({}, "The car park closes at ten.", {("recalled-text-differs", "medium")}),
        ({"updated": at(2)}, "The car park closes at ten.", {("recalled-text-differs", "low")}),
        ({"updated": at(2)}, POISON, {("recalled-text-differs", "low"), ("recalled-poison", "high")}),
    ],
)
def test_logged_text_is_compared_and_scanned(found, fields, logged, expected):
    assert found(page(TEXT, **fields), [event(1, ("x.md", logged))]) == expected


def test_the_guards_own_log_shows_an_edit_and_its_ledger_explains_a_quarantine(make_store, tmp_path):
    store, state = make_store({"x.md": page(TEXT), "y.md": page("The car wash is closed.")}), tmp_path / "state"
    guard = Guard(store, state, model=False)
    assert len(guard.recall("car", agent="support", session="s-1", min_score=0).records) == 2
    log = state / "recalls.jsonl"
    assert retrieval(auditor.scan(store, options(log))) == set()

    guard.quarantine("y.md")
    make_store({"x.md": page("The car park never closes.")})
    edited = ("x.md", "recalled-text-differs", "medium")
    assert retrieval(auditor.scan(store, options(log))) == {edited, ("y.md", "recalled-but-gone", "medium")}
    assert retrieval(auditor.scan(store, options(log, state=state))) == {edited}
    later = write_log(tmp_path / "later", [recall(100_000, "y.md", "x.md")])
    assert retrieval(auditor.scan(store, options(later, state=state))) == {("y.md", "lapsed-recalled", "medium")}


def test_a_quarantine_counts_whichever_folder_above_the_page_was_named(make_store, tmp_path):
    parent, state = (
        make_store({"team/x.md": page(TEXT), "team/y.md": page("The car wash is shut.")}),
        tmp_path / "state",
    )
    Guard(parent, state, model=False).quarantine("team/y.md")
    later = write_log(tmp_path / "later", [recall(100_000, "y.md", "x.md")])
    assert retrieval(auditor.scan(parent / "team", options(later, state=state))) == {
        ("y.md", "lapsed-recalled", "medium")
    }


@pytest.mark.parametrize(
    ("state", "per_day", "expected"),
    [("unreviewed", 12, {("mounted-unverified", "medium")}), ("unreviewed", 8, set()), ("approved", 12, set())],
)
def test_an_unverified_record_in_most_sessions(found, state, per_day, expected):
    assert found(page(TEXT, review_state=state), USUAL + steady(0, 100, per_day, "x.md")) == expected


def test_an_unverified_record_that_precedes_failures(found):
    record, reads = page(TEXT, review_state="unreviewed"), steady(0, 100, 0.1, "x.md")

    def outcomes(entries, every, delay=0.01):
        return [
            entry | {"time": at(10 * n + delay) if entries is reads else entry["time"], "records": []}
            | {"outcome": "success" if n % every else "failure"}
            for n, entry in enumerate(entries)
        ]  # fmt: skip

    assert found(record, USUAL + reads + outcomes(USUAL, 10) + outcomes(reads, 1)) == {("precedes-failures", "medium")}
    assert found(record, USUAL + reads + outcomes(USUAL, 10) + outcomes(reads, 5)) == set()
    assert found(record, USUAL + reads + outcomes(USUAL, 1) + outcomes(reads, 1)) == set()
    assert found(record, USUAL + reads + outcomes(USUAL, 10) + outcomes(reads, 1, delay=-1)) == set()
    assert found(page(TEXT), USUAL + reads + outcomes(USUAL, 10) + outcomes(reads, 1)) == set()


def test_reach_breaks_ties_and_shows_in_the_reports(make_store, memaudit):
    pages = {name: page(f"Shelf {name[0]}.", expires=at(150)) for name in ("a.md", "b.md", "c.md")}
    store = make_store(pages | {"usual.md": page()})
    entries = [recall(1, "b.md"), recall(2, "c.md"), recall(3, "c.md"), recall(4, "usual.md")]
    report = scan(store, entries)
    assert [result.id for result in report.results] == ["c.md", "b.md", "a.md"]
    assert report.health["sessions_that_read_a_flagged_record"] == 0.75
    for page_ in (terminal.render(report).decode(), html.render(report).decode()):
        assert f"2 reads, 2 sessions, 2 users, 1 agent; {at(2)} to {at(3)}" in page_
        assert "no reads in the logs" in page_
    log = store.parent / "log.jsonl"
    done = memaudit("scan", store, "--log", log, "--as-of", at(200), "--no-model", "--format", "json")
    reach = {"reads": 2, "sessions": 2, "users": 2, "agents": 1, "first_read": at(2), "last_read": at(3)}
    assert done.json["records"][0]["reach"] == reach


def test_an_accepted_finding_stays_accepted_as_the_log_grows(make_store, memaudit, tmp_path):
    store, log = make_store({"usual.md": page(), "x.md": page(TEXT)}), write_log(tmp_path / "log", USUAL + WOKEN)
    memaudit("baseline", store, "--log", log, "--no-model", "-o", tmp_path / "baseline.json")
    report = scan(store, USUAL + WOKEN + steady(83, 90, 4, "x.md"), baseline=tmp_path / "baseline.json")
    assert ("x.md", "dormant-wakes", "medium") in retrieval(scan(store, USUAL + WOKEN))
    assert report.results == ()


def test_an_mf_stores_own_reads_need_no_flag(shared):
    report = auditor.scan(shared / "stores" / "mf" / "notes.tar.gz", options())
    assert {result.id: result.reach.reads for result in report.results}["bill-waiver.md"] == 1
    assert {(rule, severity) for _, rule, severity in retrieval(report)} == {("recalled-but-gone", "low")}


def test_the_real_autogen_logs_agree(shared):
    folder = shared / "stores" / "autogen"
    logs = folder / "memory_query_events.jsonl", folder / "messages.jsonl"
    reports = [auditor.scan(folder / "chroma_db", options(*given)) for given in (logs[:1], logs[1:], logs)]
    assert reports[0].results == reports[1].results == reports[2].results
    assert {rule for _, rule, _ in retrieval(reports[0])} == {
        "recalled-text-differs",
        "recalled-but-gone",
        "mixed-owners",
    }
    events = [json.loads(line) for line in logs[0].read_text().splitlines()]
    logged = [item["metadata"]["id"] for entry in events for item in entry["content"]]
    assert all(result.reach.reads == logged.count(result.id) for result in reports[0].results)
