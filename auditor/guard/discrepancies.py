"""Where a page and the ledger disagree. `scan --state` reports it, and the read gate acts on it."""

from collections.abc import Iterator

from auditor.guard.standing import Entry, place
from auditor.guard.state import State
from auditor.model import Finding, Record


def edits(state: State, root: str, store: str, record: Record) -> Iterator[Finding]:
    """`root` is the ledger's name for the page's folder, and `store` the report's."""
    standing, page = state.ledger.standing, place(root, record.id)
    if approval := standing.approved.get(page):
        rule, what, entry = "approval-void", f"{approval['actor']} approved it", approval
    elif (admission := standing.admitted.get(page)) and not standing.word(root, record).known:
        rule, what, entry = "edited-after-admission", "the gate admitted it", admission
    else:
        return
    if entry["sha256"] != record.sha256:
        message = f"The page changed after {what} on {entry['time'][:10]} (ledger entry {entry['seq']})."
        yield state.rules[rule].finding(store, record.id, message, evidence=record.body, basis=record.digest)


def returned(state: State, store: str, record: Record, removal: Entry) -> Finding:
    how = "refused" if removal["action"] == "refuse" else "quarantined"
    message = (
        f"The record holds the text of {removal['record']}, {how} on {removal['time'][:10]} "
        f"(ledger entry {removal['seq']})."
    )
    rule = state.rules["quarantined-text-returned"]
    return rule.finding(store, record.id, message, evidence=record.body, basis=record.digest)
