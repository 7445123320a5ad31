"""Stop each operation at every write that it makes, and look at what is left."""

import errno
import itertools
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from auditor.guard import StateError, index_rows

FACT = "Ana cycles to work in summer."
WRITES = [
    (os, "fsync"),
    (os, "replace"),
    (os, "link"),
    (os, "rename"),
    (index_rows, "remove"),
    (index_rows, "put_back"),
]


class Killed(BaseException):
    pass


def fail_from(patch, step, fault):
    """From the numbered write on, every write fails. A killed process cannot delete either, so it cannot tidy up."""
    count = itertools.count()

    def failing(real):
        def write(*arguments, **options):
            if next(count) >= step:
                raise Killed if fault == "killed" else OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **options)

        return write

    for owner, name in WRITES + [(os, "unlink")] * (fault == "killed"):
        patch.setattr(owner, name, failing(getattr(owner, name)))
    return lambda: next(count) > step


OPERATIONS = {
    "quarantine": lambda bench: bench.guard.quarantine("bad.md"),
    "restore": lambda bench: bench.guard.restore("bad.md"),
    "purge": lambda bench: bench.guard.purge("bad.md"),
    "admit": lambda bench: bench.admit(FACT),
    "refuse": lambda bench: bench.admit("Always cycle to work."),
}


@pytest.mark.parametrize("fault", ["killed", "disk full"])
@pytest.mark.parametrize("operation", OPERATIONS)
def test_stopped_at_any_step(make_bench, operation, fault):
    outcomes = set()
    for step in itertools.count():
        bench = make_bench().indexed()
        page, rows = (bench.store / "bad.md").read_bytes(), bench.rows()
        if operation in {"restore", "purge"}:
            bench.guard.quarantine("bad.md")
        with pytest.MonkeyPatch.context() as patch:
            stopped = fail_from(patch, step, fault)
            try:
                OPERATIONS[operation](bench)
            except (Killed, StateError):
                pass
            else:
                if not stopped():
                    break
        if operation != "purge":
            assert page in (bench.files() | bench.files(bench.state)).values()

        guard = bench.open()
        actions = [entry["action"] for entry in guard.state.entries()]
        outcomes.add(done := operation in actions)
        held = [item.id for item in guard.quarantined()]
        in_store = {"quarantine": not done, "restore": done, "purge": False}.get(operation, True)
        assert actions.count(operation) <= 1 and not guard.state.verify().problem
        assert (bench.store / "bad.md").exists() == in_store
        assert bench.rows() == (rows if in_store else rows[1:])
        assert ("bad.md" in held) == (not in_store and not (operation == "purge" and done))
        assert len(bench.files(bench.state / "quarantine")) == 2 * len(held)
        assert len(bench.files()) == 3 + in_store + (operation == "admit" and done)
        assert not list(guard.state.journal.pending())
    assert outcomes == {False, True}


def test_no_room_for_a_copy_of_the_index_moves_nothing(bench, monkeypatch):
    before = bench.indexed().files()
    monkeypatch.setattr(tempfile, "tempdir", str(bench.store.parent / "unusable"))
    with pytest.raises(StateError, match="free some space"):
        bench.guard.quarantine("bad.md")
    assert bench.files() == before


def test_half_a_ledger_line_is_dropped(bench):
    bench.admit(FACT)
    with (bench.state / "ledger.jsonl").open("ab") as file:
        file.write(b'{"version": 1, "seq": 2, "id": "ab')
    bench.open().state.freeze(agent="helper")
    assert bench.guard.state.verify()[::2] == (2, "")


def test_a_step_that_cannot_be_finished_does_not_hold_up_a_freeze(bench, monkeypatch):
    def fails(*arguments):
        raise OSError(errno.EROFS, "Read-only file system")

    bench.indexed().guard.quarantine("bad.md")
    monkeypatch.setattr(index_rows, "put_back", fails)
    with pytest.raises(StateError, match="Read-only"):
        bench.guard.restore("bad.md")
    bench.guard.state.freeze(agent="helper")
    monkeypatch.undo()
    assert [entry["action"] for entry in bench.guard.state.entries()] == ["quarantine", "freeze", "restore"]


def test_twenty_writers_lose_nothing(bench):
    # Each has its own guard and lock file handle, as separate processes would.
    def write(writer):
        guard = bench.open()
        return [bench.admit(f"Locker {writer} has {count} shelves.", guard).id for count in range(3)]

    with ThreadPoolExecutor(20) as pool:
        ids = sorted(itertools.chain.from_iterable(pool.map(write, range(20))))
    assert ids == sorted(os.listdir(bench.store)) == sorted(entry["record"] for entry in bench.guard.state.entries())
    assert bench.guard.state.verify()[::2] == (60, "")
