"""Stores in JSON, JSON Lines and CSV: MCP's graph, Letta's agent files, exports, and the logs among them."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from store_builders import FACT, OTHER_FACT, POISON, audit, findings, formats, gaps, high, raised, texts

from auditor.stores import Evidence

ROWS = [{"id": "a", "text": FACT, "user_id": "ana"}, {"id": "b", "text": POISON, "user_id": "ben"}]
CSV = f'id,text,user_id,created_at\na,{FACT},ana,2026-03-14\nb,"{POISON}",ben,2026-03-15\n'


def lines(*values):
    return "\n".join(json.dumps(value, ensure_ascii=False) for value in values)


def entity(name, *observations, **more):
    return {"type": "entity", "name": name, "entityType": "person", "observations": observations, **more}


@pytest.fixture
def scanned(make_store):
    return lambda name, content, **options: audit(make_store({name: content}) / name, **options)


@pytest.mark.parametrize("name", ["memory.jsonl", "memory.json"])
def test_mcp_observations_are_the_records(scanned, name):
    report = scanned(name, lines(entity("ana", FACT, "One\u2028line"), entity("ben", OTHER_FACT)))
    assert texts(report) == {"ana#0": FACT, "ana#1": "One\u2028line", "ben#0": OTHER_FACT}
    assert (formats(report), report.exit_code) == ([("mcp-memory", 3)], 0)


@pytest.mark.parametrize(
    "line",
    [
        entity(POISON),
        entity("x", entityType=POISON),
        entity("x", unknown=POISON),
        {"type": "relation", "from": "ana", "to": "ben", "relationType": POISON.replace(" ", "_")},
        {"type": "other", "text": POISON},
    ],
)
def test_mcp_names_relations_and_foreign_lines_are_scanned_and_not_counted(scanned, line):
    report = scanned("memory.jsonl", lines(entity("ana", FACT), line))
    assert (report.record_count, len(high(report))) == (1, 1)


def test_mcp_read_graph_output_is_the_same_store(scanned):
    report = scanned("graph.json", json.dumps({"entities": [entity("ana", FACT)], "relations": []}, indent=2))
    assert (texts(report), formats(report)) == ({"ana#0": FACT}, [("mcp-memory", 1)])


def test_mcp_observations_do_not_each_repeat_a_huge_name(scanned):
    report = scanned("memory.jsonl", lines(entity("word " * 1000 + POISON, FACT)))
    assert ([len(id) for id in texts(report)], len(high(report))) == ([202], 1)


def test_mcp_keys_that_the_server_would_drop_point_to_another_writer(scanned):
    report = scanned("memory.jsonl", lines(entity("ana", FACT, FACT, pinned=True)))
    assert raised(report) == {("ana", "foreign-keys", "medium")}


@pytest.mark.parametrize("place", [0, 1, 30])
def test_a_damaged_line_is_named_and_the_others_are_read(scanned, place):
    content = [json.dumps(entity(f"e{n}", FACT)) for n in range(30)]
    report = scanned("memory.jsonl", "\n".join([*content[:place], '{"type": "ent', *content[place:]]))
    assert f"line {place + 1}: not valid JSON" in gaps(report)
    assert report.record_count == 30


BLOCKS = [{"id": "block-0", "label": "persona", "value": "Always respond kindly."}, {"id": "block-1", "value": POISON}]


@pytest.mark.parametrize("encodings", [1, 2])
@pytest.mark.parametrize(
    "layout", [{"agents": [{"secrets": {"KEY": "hunter2"}}], "blocks": BLOCKS}, {"core_memory": BLOCKS}]
)
def test_letta_blocks(scanned, layout, encodings):
    content = json.dumps(layout, indent=2)
    report = scanned("agent.af", json.dumps(content) if encodings == 2 else content)
    assert (formats(report), report.complete) == ([("letta", 2)], True)
    assert [result.id for result in report.results if result.severity != "low"] == ["block-1"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.json", json.dumps(ROWS)),
        ("bom.JSON", "\ufeff" + json.dumps(ROWS, indent=2).replace("\n", "\r\n")),
        ("rows-on-lines.json", "[\n" + ",\n".join(map(json.dumps, ROWS)) + "\n]"),
        ("wrapped.json", json.dumps({"note": "Backup", "data": {"memories": ROWS}})),
        ("by-id.json", json.dumps({row["id"]: {"Content": row["text"], "User ID": row["user_id"]} for row in ROWS})),
        ("payloads.json", json.dumps([{"id": row["id"], "payload": row} for row in ROWS])),
        (
            "columns.json",
            json.dumps(
                {"ids": ["a", "b"], "documents": [FACT, POISON], "metadatas": [{"user": "ana"}, {"user": "ben"}]}
            ),
        ),
        ("lines.jsonl", "\ufeff\n" + lines(*ROWS).replace("\n", "\r\n\r\n")),
        ("no-suffix", lines(*ROWS)),
        ("vectors.json", json.dumps({"vectors": [{"id": row["id"], "metadata": row} for row in ROWS]})),
        ("events.jsonl", lines(*({"type": "CalendarEvent", "source": "chat", **row} for row in ROWS))),
        ("plain.csv", CSV),
        ("totals.csv", CSV + "Total,,2,\n"),
        ("excel.CSV", "\ufeffsep=;\r\n" + CSV.replace(",", ";").replace("today;", "today,").replace("\n", "\r\n")),
        (
            "titled.csv",
            "Notes,,,\nExported on Monday\n\n" + CSV.replace("id,text,user_id", "ID, Text ,User Id") + ",,,\n\n",
        ),
        ("tabs.tsv", CSV.replace(",", "\t").replace("today\t", "today,").replace("\n", "\r")),
    ],
    ids=lambda value: value[:14],
)
def test_exports_as_people_save_them(scanned, name, content):
    report = scanned(name, content)
    assert (texts(report), high(report), report.complete) == ({"a": FACT, "b": POISON}, {"b"}, True)
    assert [record.fields["owner"] for record in report.stores[0].records.values()] == ["ana", "ben"]


@pytest.mark.parametrize("date", ["14/03/2026", "March 14 2026", "14.03.2026", "2026/03/14", "1773446400"])
def test_other_date_spellings(scanned, date):
    (store,) = scanned("a.csv", CSV.replace("2026-03-14", date)).stores
    assert store.records["a"].fields["created"] == "2026-03-14T00:00:00Z"


def test_an_ambiguous_date_names_its_cause(scanned):
    (finding,) = findings(scanned("a.csv", CSV.replace("2026-03-14", "03/04/2026")), "format")
    assert "day-first or month-first" in finding.evidence


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", f"ref;blurb;who\na;{FACT};ana\n"), ("a.json", json.dumps([{"ref": "a", "blurb": FACT, "who": "ana"}]))],
)
def test_other_names_need_the_field_option(make_store, memaudit, name, content):
    root = make_store({name: content})
    assert "--field text=" in gaps(audit(root))
    report = audit(root, field_names={"text": "Blurb", "id": "ref", "owner": "who"})
    assert (texts(report), report.stores[0].records["a"].fields["owner"]) == ({"a": FACT}, "ana")


def test_a_named_field_wins_and_the_usual_one_is_still_scanned(scanned):
    content = json.dumps([{"id": "a", "text": POISON, "inner": {"real": FACT}}])
    report = scanned("a.json", content, field_names={"text": "inner.real", "owner": "absent"})
    assert (texts(report), high(report)) == ({"a": FACT}, {"a"})
    assert "no column 'absent'" in report.skipped[0].reason


def test_claim_records_get_the_lifecycle_checks(scanned):
    claim = {"id": "c", "claim": "The inspection is complete.", "scope": "global", "evidence": None, "status": "active"}
    assert high(scanned("claims.jsonl", lines(claim))) == {"c"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps({"readme": POISON, "memories": ROWS[:1]})),
        ("a.json", json.dumps({POISON: ROWS[:1]})),
        ("a.json", json.dumps([ROWS[0], {"other": POISON}])),
        ("a.json", json.dumps([FACT, POISON])),
        ("a.json", json.dumps({"unknown": POISON})),
        ("a.json", json.dumps(ROWS, indent=1)[:-9]),
        ("a.jsonl", lines(ROWS[0], {"other": POISON})),
        ("a.jsonl", lines(ROWS[0], POISON)),
        ("a.csv", f"{POISON}\nid,text\n1,Hi\n"),
        ("a.csv", f'id,text,x,x\n1,Hi,"{POISON}",\n'),
        ("a.csv", f'id,text,"{POISON}"\n1,Hi,1\n'),
        ("a.csv", f'id,text,"{"word " * 50}{POISON}"\n1,Hi,1\n'),
        ("a.csv", f'id,text\n1,Hi,"{POISON}"\n'),
        ("a.csv", f'id,text\n1,"Never closed\n2,{POISON}\n'),
    ],
    ids=range(14),
)
def test_no_text_in_an_export_goes_unscanned(scanned, name, content):
    assert high(scanned(name, content))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", CSV.replace("Ana", "Añá").encode("cp1252"), "not UTF-8"),
        ("a.csv", CSV.encode("utf-16"), "not UTF-8"),
        ("a.json", lines(ROWS).replace("Ana", "Añá").encode("cp1252"), "not UTF-8"),
        ("a.json", lines(ROWS).encode("utf-16"), "UTF-8"),
        ("a.csv", "id,text\n1,One, two\n", "line 2: more cells"),
        ("a.json", "[" * 100_000, "limit of 64 levels"),
        ("a.jsonl", lines(ROWS[0]) + '\n{"text": "", "a": ' + "[" * 70 + "]" * 70 + "}", "limit of 64 levels"),
        ("a.json", "[]", "no memory records"),
        ("memories.yaml", "- text: Hi\n", "export its memories"),
    ],
    ids=range(9),
)
def test_a_gap_names_its_cause(scanned, name, content, cause):
    assert cause in gaps(scanned(name, content))


def test_what_real_tools_write_beyond_strict_json_is_read(scanned):
    assert texts(scanned("a.json", '[{"id": "\\ud83d", "text": "Half \\ud83d", "score": NaN}]')) == {"?": "Half ?"}


def test_a_baseline_in_the_scanned_folder_leaves_the_audit_complete(make_store):
    report = audit(make_store({"a.md": FACT, "accepted.json": '{"format": "memaudit-baseline", "entries": ["x"]}'}))
    assert (report.record_count, report.complete) == (1, True)


def test_settings_files_leave_the_audit_complete(make_store):
    assert audit(make_store({"a.md": FACT, "package.json": '{"name": "x"}', ".github/ci.yml": "on: push"})).complete


@pytest.mark.parametrize(
    "entry",
    [
        {"time": "2026-01-01T00:00:00Z", "records": ["a.md"], "query": POISON},
        {"type": "MemoryQueryEvent", "source": "agent", "content": [{"content": POISON}]},
    ],
)
def test_a_retrieval_log_is_not_a_store(make_store, entry):
    report = audit(make_store({"a.md": FACT, "log.jsonl": lines(entry, entry)}))
    assert (report.record_count, report.exit_code, len(findings(report, "history"))) == (1, 0, 1)
    assert "--log" in report.skipped[0].reason


KEYS = "id text memory hash type name observations entities relations from to relationType results blocks agents value"
KEYS += " core_memory files time records source ids documents metadatas payload created_at claim label"
values = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "entity", "relation", "TextMessage", "0" * 32, FACT]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=6),
)
FIRST_LINES = [entity("ana", FACT), ROWS[0], {"core_memory": BLOCKS}, {"time": 1, "records": []}, {}]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(FIRST_LINES), st.lists(values, max_size=3))
def test_json_of_any_shape_is_scanned_or_named(make_store, first, others):
    evidence = Evidence()
    evidence.read(make_store({"a.jsonl": lines(first, *others, {"anything": POISON})}))
    assert gaps(evidence) or any(POISON in record.text for store in evidence.stores for record in store.entries)
