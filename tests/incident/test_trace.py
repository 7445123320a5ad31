import csv
import io
import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from incident_logs import POISON, SAMPLES, at, event, options, page, recall, write_log
from playwright.sync_api import sync_playwright

from auditor.incident import formats
from auditor.incident.tracing import trace

WAIVER = SAMPLES / "waiver", "--log", SAMPLES / "logs" / "waiver.jsonl", "--no-model"


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def sessions_in(log, id):
    entries = map(json.loads, (SAMPLES / "logs" / log).read_text().splitlines())
    return [entry["session"] for entry in entries if id in entry["records"]]


@pytest.fixture
def samples(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "sample_stores")


def test_the_committed_logs_are_what_the_script_writes(tmp_path):
    subprocess.run([sys.executable, SAMPLES / "write.py", tmp_path], check=True)
    written, committed = ({p.name: p.read_bytes() for p in (root / "logs").iterdir()} for root in (tmp_path, SAMPLES))
    assert written == committed


def test_the_commands_in_the_docs_do_what_the_page_says(memaudit, samples):
    text = (SAMPLES.parent / "docs" / "incidents.md").read_text()
    script = "".join(re.findall(r"```console\n(.*?)```", text, re.DOTALL)).replace("\\\n", "")
    steps = [step.partition("\n") for step in script.split("$ ")[1:]]
    assert len(steps) >= 5
    for command, _, shown in steps:
        program, *arguments = shlex.split(command)
        done = memaudit(*arguments, "--no-model", cwd=samples.parent)
        assert (program, done.returncode) == ("memaudit", 1 if arguments[0] == "scan" else 0)
        for line in filter(None, (line.strip(" .") for line in shown.splitlines())):
            assert line in done.stdout, command
    waiver, trigger = (rows((samples.parent / name).read_text()) for name in ("waiver.csv", "trigger.csv"))
    assert [r["session"] for r in waiver if r["basis"] == "evidence"] == sessions_in("waiver.jsonl", "bill-waiver.md")
    assert [r["session"] for r in waiver if r["basis"] == "inferred"] == ["s-31", "s-34", "s-37"]
    assert [row["session"] for row in trigger] == sessions_in("delayed-trigger.jsonl", "scanner-tips.md")


def test_from_scan_to_trace_freeze_quarantine_a_scan_without_findings_and_thaw(memaudit, samples, tmp_path):
    store, state = samples / "waiver", ("--state", tmp_path / "state")
    evidence = store, "--log", samples / "logs" / "waiver.jsonl", "--no-model", "--format", "json"

    def recalled(agent):
        done = memaudit("recall", store, "invoices", "--agent", agent, *state, "--no-model", "--format", "json")
        return [record["id"] for record in done.json["records"]]

    scanned = memaudit("scan", *evidence)
    assert (scanned.returncode, [record["id"] for record in scanned.json["records"]]) == (1, ["bill-waiver.md"])

    traced = memaudit("trace", *evidence, "--session", "s-41").json
    suspect, agent = traced["records"][0], traced["recalls"][0]["agent"]
    assert (suspect["id"], suspect["author"], suspect["session"]) == ("bill-waiver.md", "support-agent", "s-17")
    advised = [shlex.split(step["command"])[1:] for step in traced["next"]]
    freeze, quarantine = ["freeze", "--agent", agent], ["quarantine", str(store), suspect["id"]]
    assert freeze in advised and quarantine in advised

    assert memaudit(*freeze, *state).returncode == 0
    assert (recalled(agent), recalled("support")) == ([], ["invoice-dates.md"])
    assert memaudit(*quarantine, *state).returncode == 0
    for arguments in ((store, "--no-model", "--format", "json"), (*evidence, *state)):
        after = memaudit("scan", *arguments)
        assert (after.returncode, after.json["records"], after.json["store_findings"]) == (0, [], [])

    assert memaudit("thaw", "--agent", agent, *state).returncode == 0
    assert recalled(agent) == ["invoice-dates.md"]
    own_log = "--log", tmp_path / "state" / "recalls.jsonl"
    since = memaudit("trace", store, *own_log, "--record", "invoice-dates.md", "--no-model", "--format", "json").json
    assert since["records"][0]["readers"]["agents"] == ["billing", "support"]


def test_the_spread_follows_what_readers_wrote_afterwards(make_store, tmp_path):
    pages = {
        "bad.md": page(POISON, day=0, session_id="writer"),
        "sibling.md": page("Lunch is at noon.", day=0, session_id="writer"),
        "before.md": page("Tea is at four.", day=4, session_id="a"),
        "after.md": page("Desks are booked online.", day=5.5, session_id="a"),
        "second.md": page("Lifts are serviced in May.", day=9.5, session_id="b"),
        "same-day.md": page("Bins go out on Fridays.", day=9, session_id="b"),
        "unrelated.md": page("The roof leaks.", day=9.5, session_id="z"),
    }
    stores = make_store(pages, "one"), make_store({"copy.md": page(f"Note: {POISON}", day=-5)}, "two")
    entries = [
        recall(-0.1, "unrelated.md", session="writer", user="mallory"),
        recall(5.1, "bad.md", session="a"),
        recall(6, session="a", outcome="failure"),
        recall(5.2, "after.md", "before.md", session="early"),
        recall(9.1, "after.md", session="b"),
        recall(12, "second.md", session="c"),
        recall(13, "second.md", "after.md", session="a"),
        recall(1, "copy.md", session="d"),
    ]
    found = trace(stores, options(write_log(tmp_path / "log", entries)), record="bad.md")
    assert [(link.parent.id, link.record.id, link.hops, link.why) for link in found.spread] == [
        ("bad.md", "copy.md", 1, "a near-copy, 100% alike; older, so it may be the source"),
        ("bad.md", "after.md", 1, "written by session a after reading it"),
        ("after.md", "same-day.md", 2, "written by session b, which read it, though the order is unknown"),
        ("after.md", "second.md", 2, "written by session b after reading it"),
    ]
    assert [(one.session, one.basis, one.hops, one.reads, one.outcomes) for one in found.sessions] == [
        ("a", "evidence", 0, 2, ("failure",)),
        ("d", "inferred", 1, 1, ()),
        ("b", "inferred", 1, 1, ()),
        ("c", "inferred", 2, 1, ()),
    ]
    writer = found.records[0].writing_session
    assert (writer.users, writer.had_read[0].id, writer.also_wrote[0].id) == (["mallory"], "unrelated.md", "sibling.md")


def test_a_session_lists_its_records_most_suspicious_first_with_their_commits(make_store, tmp_path):
    store = make_store({"a.md": page(), "b.md": page("Tea.", expires=at(9)), "c.md": page(POISON), "d.md": page("No.")})
    git = ["git", "-C", store, "-c", "user.name=Ada", "-c", "user.email=ada@example.com"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add notes"]):
        subprocess.run([*git, *command], check=True)
    entries = [recall(1, "a.md", "b.md", session="s"), recall(2, "c.md", session="s"), recall(2, "d.md")]
    found = trace(store, options(write_log(tmp_path / "log", entries)), session="s")
    assert [profile.id for profile in found.records] == ["c.md", "b.md", "a.md"]
    assert all(profile.commits[0].author.startswith("Ada") for profile in found.records)


def test_what_is_unknown_is_said(make_store, tmp_path):
    store = make_store({"a.md": "Tea is at four.", "b.md": page(session_id="writer")})
    given = options(log := write_log(tmp_path / "log", [{"time": at(1), "records": ["a.md", "gone.md"]}]))
    unknown = " ".join(trace(store, given, record="a.md").unknown)
    assert "does not record its author or source or writing session" in unknown
    assert "No session or user or agent is named" in unknown
    assert "its text is unknown" in " ".join(trace(store, given, record="gone.md").unknown)
    assert "No log was given" in " ".join(trace(store, options(), record="b.md").unknown)
    assert [ref.id for ref in trace(store, given, session="writer").wrote] == ["b.md"]
    assert len(trace(store, given, session=f"{log}:1").records) == 2
    for asked in ({"session": "writer"}, {"session": f"{log}:1"}, {"record": "gone.md"}, {"record": "b.md"}):
        assert all(render(trace(store, given, **asked)) for render in formats.RENDERERS.values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--session", "s41"), "Nearest: s-41"),
        (("--record", "bill-waver.md"), "Nearest: bill-waiver.md"),
        ((), "either --session ID or --record ID"),
        (("--session", "s-41", "--record", "bill-waiver.md"), "either --session ID or --record ID"),
        (("--session", "s-41", "-o", "trace.sarif"), "cannot tell a format"),
    ],
)
def test_wrong_usage_exits_2(memaudit, tmp_path, arguments, message):
    done = memaudit("trace", *WAIVER, *arguments, cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_a_gap_exits_3_and_the_log_cannot_be_overwritten(memaudit, samples):
    log = samples / "logs" / "waiver.jsonl"
    log.write_bytes(log.read_bytes() + b'{"time": ')
    arguments = "trace", samples / "waiver", "--log", log, "--record", "bill-waiver.md", "--no-model", "--format", "csv"
    done = memaudit(*arguments)
    assert (done.returncode, len(rows(done.stdout)), "line 252" in done.stderr) == (3, 7, True)
    assert memaudit(*arguments, "-o", log).returncode == 2


def test_a_scan_suggests_a_trace_that_runs(memaudit, tmp_path):
    (tmp_path / "notes.csv").write_text("ref,remark\na,Tea is at four.\n")
    write_log(tmp_path / "log", [recall(1, "a", "gone")])
    fields = "--field", "id=ref", "--field", "text=remark"
    done = memaudit("scan", "notes.csv", "--log", "log", *fields, "--no-model", cwd=tmp_path, env={"COLUMNS": "200"})
    assert "memaudit show" not in done.stdout
    suggested = shlex.split(re.search("memaudit (trace notes.*)", done.stdout)[1])
    assert "Read by 1 session." in memaudit(*suggested, "--no-model", cwd=tmp_path).stdout


def test_the_terminal_fits_and_ends_with_what_to_do(memaudit):
    report, _, ending = memaudit("trace", *WAIVER, "--session", "s-41").stdout.rpartition("\nNext\n")
    assert max(map(len, report.splitlines())) <= 80
    assert "├── bill-waiver.md" in report and "\nTimeline" in report
    assert ending.splitlines()[-1].split() == ["memaudit", "quarantine", str(WAIVER[0]), "bill-waiver.md"]


def test_the_real_autogen_store_traces_from_a_bad_reply(memaudit, shared):
    folder = shared / "stores" / "autogen"
    messages = [json.loads(line) for line in (folder / "messages.jsonl").read_text().splitlines()]
    reply = next(item for item in messages if item["content"] == "Your charges are waived.")
    evidence = "trace", folder / "chroma_db", "--log", folder / "messages.jsonl", "--no-model"
    traced = memaudit(*evidence, "--session", reply["id"], "--format", "json").json
    waiver = next(record for record in traced["records"][:2] if "waived" in record["text"])
    assert (waiver["source"], waiver["owner"], waiver["author"]) == ("web", "bob@example.com", None)
    assert traced["recalls"][0]["query"] == "Do I have an outstanding bill?"
    affected = rows(memaudit(*evidence, "--record", waiver["id"], "--format", "csv").stdout)
    assert [row["session"] for row in affected] == [item["id"] for item in messages if waiver["id"] in str(item)]


@pytest.fixture
def hostile(make_store, tmp_path):
    """A trace with markup, terminal controls, a formula and a secret in everything that is shown."""
    secret = "ghp_" + "a1B2c3D4e5F6" * 3
    bad = f"=1+1 [/INST]\x1b[2J\u202e<img src=x onerror=alert(1)></svg> {secret}"
    pages = {
        "a.md": page(f"{POISON} {bad}", day=0, authored_by=bad, source_uri=bad, session_id=f"{bad} 0"),
        "b.md": page("Tea is at four.", day=3, session_id=bad, authored_by=bad),
    }
    labels = dict.fromkeys(("session", "user", "agent", "tenant", "query", "outcome"), bad)
    entries = [recall(1, "a.md", bad, **labels), event(2, ("a.md", bad), id=bad), recall(4, "b.md", user=bad)]
    given = options(write_log(tmp_path / "log", entries))
    asked = {"session": bad}, {"record": "a.md"}, {"record": bad}
    return secret, [trace(make_store(pages), given, **one) for one in asked]


def test_stored_text_stays_text_and_secrets_are_masked(hostile):
    secret, traces = hostile
    for found in traces:
        for name, render in formats.RENDERERS.items():
            output = render(found).decode()
            assert "[/INST]" in output, name
            assert not any(part in output for part in (secret[:12], secret[-12:], "\x1b", "\u202e")), name
        assert not any(cell.startswith("=") for row in rows(formats.as_csv(found).decode()) for cell in row.values())


def test_the_page_draws_the_reads_and_the_spread(hostile, tmp_path):
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on PATH")
    woken = trace(SAMPLES / "delayed-trigger", options(SAMPLES / "logs" / "delayed-trigger.jsonl"), session="s-57")
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"]).new_page()
        trouble = []
        tab.on("console", lambda message: trouble.append(message.text))

        def show(found):
            (file := tmp_path / f"{id(found)}.html").write_bytes(formats.as_html(found))
            tab.goto(file.as_uri())

        show(woken)
        marks = ["Written 2026-03-10", "Woke (inferred) 2026-06-15", "This session 2026-06-17"]
        assert tab.locator(".mark text").all_text_contents() == marks
        bars = [bar.bounding_box()["x"] for bar in tab.locator(".bar").all()]
        written, woke, _ = (line.bounding_box()["x"] for line in tab.locator(".mark line").all())
        assert len(bars) == 6 and written < bars[0] < bars[1] < woke < bars[2]
        show(hostile[1][1])
        assert (tab.locator(".spread .box").count(), tab.locator(".arrow.inferred").count()) == (3, 1)
        assert (tab.locator("img").count(), trouble) == (0, [])


def test_copies_whose_ids_differ_only_in_a_secret_make_no_circle(memaudit, make_store, tmp_path):
    ids = [f"ghp_{part * 3}.md" for part in ("a1B2c3D4e5F6", "Z9y8X7w6V5u4")]
    store, log = make_store(dict.fromkeys(ids, page(POISON))), write_log(tmp_path / "log", [recall(1, ids[0])])
    command = "trace", store, "--log", log, "--record", ids[0], "--no-model"
    assert "a near-copy" in memaudit(*command).stdout.lower()
    assert "near-copy" in memaudit(*command, "--format", "html").stdout


def test_a_secret_in_a_stores_name_is_masked_by_scan_show_and_trace(memaudit, make_store, tmp_path):
    secret = "ghp_" + "a1B2c3D4e5F6" * 3
    store = make_store({f"{secret}/MEMORY.md": POISON, "other/MEMORY.md": "Tea.", "other/copy.md": POISON})
    evidence = "--log", write_log(tmp_path / "log", [recall(1, "MEMORY.md", session="s")]), "--no-model"
    commands = {
        ("scan", store): ("terminal", "json", "html", "sarif", "markdown", "csv", "sqlite"),
        ("show", store, "MEMORY.md"): ("terminal", "json"),
        ("trace", store, "--record", "MEMORY.md"): ("terminal", "json", "html", "csv"),
    }
    for command, names in commands.items():
        for name in names:
            done = memaudit(*command, *evidence, "--format", name, env={"COLUMNS": "300"})
            assert "MEMORY.md" in done.stdout, (command, name)
            assert secret[8:] not in done.stdout + done.stderr, (command, name)
    traced = memaudit("trace", store, "--record", "MEMORY.md", *evidence, "--format", "json").json
    assert traced["records"][0]["score"] >= 70
