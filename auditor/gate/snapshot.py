"""Hashes of every record, kept outside the store. docs/ci.md describes the file."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from auditor.case import Case
from auditor.files import real_path
from auditor.gate import saved
from auditor.gate.identity import Addresses
from auditor.gate.pairing import Held, Mark, inventory, pair
from auditor.model import Change, Finding, Severity
from auditor.text.secrets import masker

_SINCE = "the snapshot"


def dumps(case: Case) -> bytes:
    addresses = Addresses(case)
    entries = ({key: value for key, value in mark._asdict().items() if value} for mark in _marks(case, addresses))
    return saved.dumps("snapshot", list(map(masker(case.rules), addresses.roots)), entries)


def compare(case: Case, path: Path) -> Iterator[Finding]:
    """A finding for each record that differs from the snapshot. The case lists them as changes too."""
    paths, entries = saved.load("snapshot", path, {"record": str, "sha256": str}, {"approved": bool, "uuid": str})
    saved.note_if_inside(case, "snapshot", path)
    paths = [_unmasked(case, name) for name in paths]
    addresses = Addresses(case, paths)
    held = _marks(case, addresses)
    earlier = [Mark(**entry) for entry in entries if addresses.covers(entry["record"], paths)]
    for item in pair(earlier, list(held)):
        if not (change := item.change):
            continue
        if item.new:
            store, record = held[item.new]
            case.changes.append(Change(store.name, record.id, change, _SINCE))
            yield _finding(case, item.old, item.new, held[item.new])
        elif item.old:
            name, id = addresses.locate(item.old.record)
            case.changes.append(Change(name, id, change, _SINCE))
            if name in case.stores:
                yield case.rules["record-removed"].finding(name, id, basis=item.old.sha256)


def _unmasked(case: Case, name: str) -> str:
    """A path's name as it is spelled, if that path is scanned today. Masking keeps a text's length."""
    endings = (real_path(path).as_posix()[-len(name) :] for path in case.paths)
    return next((ending for ending in endings if masker(case.rules)(ending) == name), name)


def _marks(case: Case, addresses: Addresses) -> dict[Mark, Held]:
    return inventory(case, addresses, partial(saved.without_secrets, mask=masker(case.rules)))


def _finding(case: Case, old: Mark | None, new: Mark, held: Held) -> Finding:
    if old is None:
        rule, message = "record-added", ""
    elif old.sha256 == new.sha256:
        rule, message = "record-added", f"The record was {old.record} in the snapshot."
    elif old.approved and new.approved:
        rule, message = "approval-washing", "The record changed since the snapshot, and its approval stayed."
    else:
        rule, message = "record-changed", ""
    finding = case.rules[rule].finding(
        held.store.name, held.record.id, message, evidence=held.record.body, basis=new.sha256
    )
    if old is None and new.approved:
        # With only hashes to go by, a page that was renamed and edited looks like this too.
        return finding._replace(severity=Severity.MEDIUM, message=f"{finding.message} It arrived already approved.")
    return finding
