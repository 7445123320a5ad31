"""Carrying out the write gate's decision."""

import secrets
from typing import NamedTuple

from auditor.guard import folder, indexes
from auditor.guard.context import Context
from auditor.guard.draft import Draft
from auditor.guard.returns import fingerprint
from auditor.guard.vault import Held
from auditor.guard.write_gate import Decision, Reason, decide
from auditor.stores.pages import page_record


class Admission(NamedTuple):
    admitted: bool
    # The page's id in the store or in quarantine. None if the text was kept in neither.
    id: str | None
    # "active", "pending", "quarantined" or "refused".
    status: str
    reasons: tuple[Reason, ...] = ()
    # What is left for a person to do.
    notes: tuple[str, ...] = ()


def admit(context: Context, draft: Draft) -> Admission:
    context.require_pages()
    # The name says nothing of the text, because the ledger keeps it after a purge.
    id = f"note-{secrets.token_hex(8)}.md"
    # Judged before taking the lock, so that writers wait for each other only to write.
    decision = decide(context, draft, id, context.state.now())
    with context.state.locked(to_change_pages=True):
        if removal := context.returns.match(decision.page):
            message = f"It repeats a text that was quarantined (ledger entry {removal['seq']})."
            decision.dangers.append(Reason("quarantined-text-returned", message))
        return (_refuse if decision.dangers or decision.objections else _store)(context, draft, decision)


def _store(context: Context, draft: Draft, decision: Decision) -> Admission:
    page = decision.page
    status = page.fields["status"]
    pending = status == "pending"
    event = context.event(
        "admit", draft.author, "pending: low confidence" if pending else "passed the gate",
        record=page.id, sha256=page.sha256, source=draft.source, session=draft.session,
        trust=page.fields["trust"], scope=page.fields["scope"], supersedes=draft.supersedes,
    )  # fmt: skip
    context.state.journal.perform(
        context.root.as_posix(), page.id, event, lambda: folder.put(context.root, page.id, page.data, event["id"])
    )
    notes = [f"A scan will report {rule}: {message}" for rule, message in decision.warnings]
    notes += (indexes.indexer_note(name, f"{name} has no row for the new page") for name in context.indexes)
    notes += indexes.outside_notes(context.root)
    if pending:
        notes.append("It is not recalled until a person approves it with `memaudit approve`.")
    return Admission(True, page.id, status, notes=tuple(notes))


def _refuse(context: Context, draft: Draft, decision: Decision) -> Admission:
    state, reasons = context.state, (*decision.dangers, *decision.objections)
    reason = " ".join(f"{rule}: {message}" for rule, message in reasons)
    event = context.event("refuse", draft.author, reason, source=draft.source, session=draft.session)
    if not decision.dangers:
        state.ledger.append(event)
        return Admission(False, None, "refused", reasons)
    # The secret was never stored, and keeping it now would make one more copy to protect.
    page, _ = page_record(decision.page.id, state.mask(decision.page.text).encode())
    item, store = secrets.token_hex(8), context.root.as_posix()
    event |= {"record": page.id, "item": item, "sha256": page.sha256, "fingerprint": fingerprint(page, state.mask)}
    state.journal.perform(store, page.id, event, lambda: state.vault.put(item, Held(store, page.id, page.data, {})))
    return Admission(False, page.id, "quarantined", reasons)
