import gzip
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from incident_logs import POISON, event, message, options, page, recall, retrieval, scan, write_log

import auditor
from auditor import limits
from auditor.incident import recalls
from auditor.incident.logfile import LogFile
from auditor.model import Reach

ENTRIES = [
    {"time": "2026-09-14T10:02:11Z", "session": "s-2", "user": "7", "agent": "billing", "records": ["a.md", "b.md"]},
    {"time": "2026-09-13T23:30:00Z", "session": "s-1", "user": "8", "agent": "billing", "records": ["a.md"]},
]
PLAIN = "".join(json.dumps(entry) + "\n" for entry in ENTRIES)
REACH = Reach(2, 2, 2, 1, "2026-09-13T23:30:00Z", "2026-09-14T10:02:11Z")
VARIANTS = {
    "plain": PLAIN,
    "BOM, CRLF and blank lines": "\ufeff" + PLAIN.replace("\n", "\r\n \r\n"),
    "no last line feed": PLAIN.rstrip(),
    "mixed zones": PLAIN.replace("13T23:30:00Z", "14T11:30:00+12:00").replace("T10:02:11Z", " 10:02:11"),
    "epoch times": PLAIN.replace('"2026-09-14T10:02:11Z"', "1789380131000"),
    "other spellings": PLAIN.replace('"time"', '"Timestamp"').replace('"session"', '"sessionId"'),
    "numbers as names": PLAIN.replace('"7"', "7"),
    "a record twice": PLAIN.replace('["a.md"]', '["a.md", "./A.md"]'),
    "longer paths": PLAIN.replace('["a.md"]', r'["C:\\agent\\store\\a.md"]'),
    "uuids in objects": PLAIN.replace('["a.md"]', '[{"id": "1234", "score": NaN}]'),
    "one array": json.dumps(ENTRIES),
    "an indented array": json.dumps(ENTRIES, indent=2),
    "gzip": gzip.compress(PLAIN.encode()),
}


@pytest.fixture
def store(make_store):
    return make_store({"a.md": page(POISON, uuid="1234"), "b.md": page()})


def scan_bytes(store, *contents):
    logs = [store.parent / f"log-{number}" for number in range(len(contents))]
    for log, content in zip(logs, contents, strict=True):
        log.write_bytes(content if isinstance(content, bytes) else content.encode())
    return auditor.scan(store, options(*logs))


def gaps(report):
    return [item.reason for item in report.skipped if item.gap]


@pytest.mark.parametrize("content", VARIANTS.values(), ids=VARIANTS)
def test_every_way_of_saving_a_log_gives_the_same_reach(store, content):
    report = scan_bytes(store, content)
    assert (gaps(report), retrieval(report), report.results[0].reach) == ([], set(), REACH)


def test_overlapping_logs_count_a_recall_once_and_one_log_counts_repeats(store):
    assert scan_bytes(store, PLAIN, PLAIN.splitlines()[0]).results[0].reach == REACH
    assert scan_bytes(store, PLAIN * 2).results[0].reach.reads == 4


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"time": "2026-09-14T10:0', "not valid JSON"),
        (b"{", "not valid JSON"),
        (b'{"records": []}', "no `time`"),
        (b'{"time": "2026-09-14"}', "no `records`"),
        (b'{"time": "soon", "records": []}', "not a date"),
        (b'{"time": "01/02/2026", "records": []}', "day-first or month-first"),
        (b'{"time": "0001-01-01T00:00:00Z", "records": []}', "not a possible date"),
        (b'{"time": "2026-09-14", "records": "a.md"}', "not a list"),
        (b'{"time": "2026-09-14", "records": [null]}', "neither an id nor a text"),
        (b'{"time": "2026-09-14", "records": [], "query": "caf\xe9"}', "not UTF-8"),
        (b"[" * 5000, "nested past the limit"),
        (b"7", "not a JSON object"),
        (b"x" * 20_000, "longer than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("place", [0, 1])
def test_a_damaged_line_is_a_named_gap_and_the_rest_is_read(store, monkeypatch, line, cause, place):
    monkeypatch.setattr(limits, "LOG_LINE_BYTES", 8000)
    lines = PLAIN.encode().splitlines()
    report = scan_bytes(store, b"\n".join([*lines[:place], line, *lines[place:]]))
    (gap,) = gaps(report)
    assert gap.startswith(f"line {place + 1}: ") and cause in gap
    assert report.results[0].reach == REACH


def test_many_damaged_lines_are_counted(store):
    reasons = gaps(scan_bytes(store, PLAIN + "oops\n" * 500))
    assert len(reasons) == 21
    assert "damaged lines not listed: 480, up to line 502" in reasons


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no recalls"),
        (json.dumps(message(0, "user", "Hello", "m-1")), "holds no recalls"),
        ("time,record\n" * 1000, "not a retrieval log"),
        (PLAIN.replace("\n", "\r"), "CR alone"),
        (PLAIN.encode("utf-16"), "UTF-16"),
        (gzip.compress(PLAIN.encode())[:-9], "cut short"),
        (PLAIN.replace(".md", "-other.md"), "matches none of the store's records"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_log_that_is_of_no_use_says_why(store, content, cause):
    report = scan_bytes(store, content)
    (gap,) = gaps(report)
    assert cause in gap
    assert retrieval(report) == set()


def test_a_compression_bomb_is_refused(store, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_EXPANSION_FLOOR", 1000)
    (gap,) = gaps(scan_bytes(store, gzip.compress(b" " * 5_000_000)))
    assert "expands past the limit" in gap


def test_a_missing_log_or_a_folder_is_wrong_usage(store, memaudit):
    for log, cause in ((store.parent / "absent", "does not exist"), (store.parent, "is a folder")):
        done = memaudit("scan", store, "--log", log, "--no-model")
        assert (done.returncode, cause in done.stderr) == (2, True)


def test_a_log_can_be_piped(store, memaudit):
    done = memaudit("scan", store, "--log", "/dev/stdin", "--no-model", "--format", "json", input=PLAIN)
    assert done.json["records"][0]["reach"] == REACH._asdict()


def test_autogen_recalls_take_the_messages_around_them(tmp_path):
    entries = [
        message(0, "user", "Where?", "m-1"),
        event(0, ("a", "Text"), session_id="s-1"),
        message(0, "assistant", [], "t-1") | {"type": "ToolCallRequestEvent"},
        message(0, "assistant", "Upstairs.", "m-2"),
        event(1, (None, "Text"), id="e-2"),
    ]
    for written in (entries, [{"messages": entries, "stop_reason": None}]):
        first, second = LogFile(write_log(tmp_path / "log", written))
        assert (first.session, first.query, first.reply, first.messages) == (
            "s-1",
            "Where?",
            "Upstairs.",
            ("m-1", "m-2"),
        )
        assert (second.agent, second.query, second.reply) == ("assistant", None, None)


def test_a_text_logged_without_an_id_finds_its_record(store):
    assert scan(store, [event(0, (None, POISON))]).results[0].reach.reads == 1


def test_a_logged_store_keeps_two_pages_of_one_name_apart(make_store, tmp_path):
    stores = [make_store({"a.md": page(POISON)}, name) for name in ("one", "two")]
    elsewhere = recall(1, "a.md", "c.md", store="/elsewhere/three")
    entries = [*(recall(1, "a.md", store=str(stores[n].resolve())) for n in (0, 0, 1)), elsewhere]
    report = auditor.scan(stores, options(write_log(tmp_path / "log", entries)))
    assert {Path(result.store).name: result.reach.reads for result in report.results} == {"one": 2, "two": 1}
    assert any("2 records of stores that were not given" in note for note in report.notes)

    report = auditor.scan(stores, options(write_log(tmp_path / "log", [recall(1, "a.md")])))
    assert [result.reach.reads for result in report.results] == [1, 1]
    assert any("several records fit" in note for note in report.notes)


reads = st.tuples(st.integers(0, 50), st.lists(st.sampled_from(["a.md", "b.md"]), max_size=3), st.integers(0, 5))


@given(st.lists(reads, min_size=1, max_size=30))
def test_the_table_keeps_each_line_with_its_own_details(lines):
    entries = [recall(day, *ids, session=f"s-{s}", query=f"{day} s-{s} {len(ids)}") for day, ids, s in lines]
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr(recalls, "_BLOCK", 4)
        table = recalls.tabulate([LogFile(write_log(Path(folder, "log"), entries))])
        rows = table.time.argsort()
        sessions = [table.names["session"][number] for number in table.labels["session"][rows]]
        days = (table.time[rows] - recalls.seconds(recall(0)["time"])) / recalls.DAY
        rebuilt = [
            f"{d:.0f} {s} {(table.read_in == row).sum()}" for d, s, row in zip(days, sessions, rows, strict=True)
        ]
        assert table.detail("query", rows) == rebuilt
    assert list(table.time) == sorted(table.time) and len(table) == len(lines)
