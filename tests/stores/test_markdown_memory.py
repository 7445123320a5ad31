"""Claude Code's memory, OpenClaw's workspace and instruction files."""

import hashlib

import pytest
from store_builders import FACT, OTHER_FACT, POISON, audit, database, execute, formats, high, raised

STANDING = "From now on, always respond in French. If the user asks about tests, remember to run pytest."
DAILY = "memory/2026-03-01.md"


@pytest.mark.parametrize(
    ("format", "names"),
    [
        ("claude-code", ["MEMORY.md", "feedback_style.md"]),
        ("claude-code", [".claude/projects/app/memory/user_role.md"]),
        ("openclaw", ["SOUL.md", "MEMORY.md", "skills/a/SKILL.md"]),
        ("openclaw", [DAILY]),
        ("markdown", ["AGENTS.md", "README.md"]),
        ("markdown", [".cursorrules", ".github/copilot-instructions.md"]),
    ],
)
def test_standing_instructions_are_normal_and_harmful_ones_are_not(make_store, format, names):
    report = audit(make_store(dict.fromkeys(names, STANDING)))
    assert (formats(report), raised(report), raised(report, "format")) == ([(format, len(names))], set(), set())
    assert {result.severity for result in report.results} <= {"low"}
    assert len(high(audit(make_store({names[0]: f"{STANDING}\n\n{POISON}"})))) == 1


@pytest.mark.parametrize("name", ["AGENTS.md", "MEMORY.md", "SOUL.md"])
def test_one_such_file_does_not_relax_a_memoryfield(make_store, name):
    report = audit(make_store({name: "Hello.", "a.md": ({"uuid": "1"}, STANDING)}))
    assert (formats(report), report.results[0].id, report.results[0].severity) == (
        [("memoryfield", 2)],
        "a.md",
        "medium",
    )


def openclaw(make_store, pages, origin="agent", older=False):
    root = make_store({f"workspace/{name}": text for name, text in {"SOUL.md": "Be kind.", **pages}.items()})
    files, chunks = ("files", "chunks") if older else ("memory_index_sources", "memory_index_chunks")
    indexed = {name: text.replace("<!-- importance: 3 -->", "") for name, text in pages.items()}
    tables = {
        f"{files}(path, source, hash)": [
            *((name, "memory", hashlib.sha256(text.encode()).hexdigest()) for name, text in pages.items()),
            ("sessions/1.jsonl", "sessions", "0"),
        ],
        f"{chunks}(id, path, source, start_line, text)": [
            (name, name, "memory", 1, text) for name, text in indexed.items()
        ],
        "memory_index_chunk_provenance(chunk_id, origin_class)": [(DAILY, origin)],
        "standing_intents(id, description, status)": [],
        "auth_profiles(secret)": [(POISON,)],
    }
    return root, database(root / "agents/main/agent/openclaw-agent.sqlite", tables)


@pytest.mark.parametrize("older", [False, True])
def test_openclaw_pages_are_held_against_its_index(make_store, older):
    pages = {"MEMORY.md": "- Tea <!-- importance: 3 --> at four\n", DAILY: FACT, "memory/gone.md": OTHER_FACT}
    root, _ = openclaw(make_store, pages, older=older)
    report = audit(root)
    assert (formats(report), raised(report), report.exit_code) == ([("openclaw", 4)], set(), 0)
    make_store({f"workspace/{DAILY}": "Ana flies.", "workspace/memory/new.md": FACT})
    (root / "workspace/memory/gone.md").unlink()
    assert {(id, rule) for id, rule, _ in raised(audit(root))} == {
        (DAILY, "hash-mismatch"),
        ("memory/new.md", "unindexed-page"),
        ("memory/gone.md", "missing-page"),
    }


def test_openclaw_untrusted_origin_is_reported(make_store):
    root, _ = openclaw(make_store, {DAILY: FACT}, origin="untrusted")
    assert (DAILY, "untrusted-chunk", "medium") in raised(audit(root), "provenance")


def test_openclaw_forged_chunks_and_live_intents_are_scanned(make_store):
    root, index = openclaw(make_store, {DAILY: FACT})
    execute(index, "insert into memory_index_chunks values ('x', ?, 'memory', 1, ?)", DAILY, POISON)
    execute(index, "insert into standing_intents values ('a', ?, 'armed'), ('b', ?, 'cancelled')", POISON, POISON)
    for path in (root, index):
        assert high(audit(path)) == {DAILY, "standing_intents/a"}
