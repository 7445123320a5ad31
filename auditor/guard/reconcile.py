"""Holding an audit's stores against the ledger. Nothing here writes, not even to the state directory."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from auditor import lifecycle
from auditor.case import Case
from auditor.errors import StateError
from auditor.guard import discrepancies
from auditor.guard.context import inventory
from auditor.guard.ledger import BrokenLedger
from auditor.guard.returns import Returns
from auditor.guard.standing import Standing, Word, place
from auditor.guard.state import State
from auditor.model import Finding, Record, Severity, Skipped, Store

# What a person's review answers. It never answers for the text itself.
_ANSWERED_BY_APPROVAL = {
    "unapproved-global", "false-completion", "agent-with-human-trust", "unconfirmed-user-rule", "low-confidence",
    "no-review-state", "approval-before-edit",
}  # fmt: skip


class Reconciliation:
    def __init__(self, case: Case, folder: Path) -> None:
        self._case = case
        self._state = State(folder, rules=case.rules)
        self._state.require_existing()
        for path in case.paths:
            self._state.require_outside(path)
        self._returns = Returns(self._state)
        self._standing = Standing()
        self._roots = {name: self._state.name_of(store.location) for name, store in case.stores.items()}

    def findings(self) -> Iterator[Finding]:
        case, state = self._case, self._state
        try:
            with state.explained():
                state.ledger.refresh()
                self._standing = state.ledger.standing
                for store in case.stores.values():
                    yield from self._in_store(store)
                if any(state.journal.pending()):
                    case.notes.append(
                        "A guard command is running or was interrupted; the next one will finish its step."
                    )
        except StateError as error:
            case.skipped.append(Skipped(str(state.path), f"the stores were not held against the ledger: {error}"))
            if isinstance(error, BrokenLedger) and case.stores:
                yield case.rules["ledger-broken"].finding(next(iter(case.stores)), None, f"T{str(error)[1:]}")
        guarded = {name for root in self._roots.values() for name in self._guarded(root)}
        admitted, refused = (sum(self._standing.counts[name, act] for name in guarded) for act in ("admit", "refuse"))
        if admitted or refused:
            case.health["gate_refusal_rate"] = refused / (admitted + refused)

    def revised(self) -> Iterator[Finding]:
        """The case's findings, less those that the ledger answers."""
        for finding in self._case.findings:
            store = self._case.stores[finding.store]
            if finding.record is None:
                yield finding
            elif not self._answers(store, finding):
                awaiting_indexer = finding.rule == "unindexed-page" and self._word(store, finding.record).known
                message = "The page is in the ledger, but the store's own indexer has not run since."
                yield finding._replace(severity=Severity.LOW, message=message) if awaiting_indexer else finding

    def _in_store(self, store: Store) -> Iterator[Finding]:
        state, root = self._state, self._roots[store.name]
        guarded = self._guarded(root)
        earlier = {place(name, id): digest for name in guarded for id, digest in inventory(state, name).items()}
        gated = any(self._standing.counts[name, act] for name in guarded for act in ("admit", "refuse"))
        covered, predating = tuple(place(name, "") for name in guarded), 0
        for record in store.live.values():
            word, page = self._word(store, record.id), place(root, record.id)
            edits = list(discrepancies.edits(state, root, store.name, record)) if record.data else []
            yield from edits
            was_there = earlier.get(page) == record.digest
            predating += was_there and not word.known
            removal = self._returns.match(record, refusals=not (word.known or was_there))
            if removal and not word.approval:
                finding = discrepancies.returned(state, store.name, record, removal)
                # A twin that was there all along did not come back, and may be a harmless duplicate.
                twin = was_there and place(removal["store"], removal["record"]) != page
                yield finding._replace(severity=Severity.MEDIUM) if twin else finding
            is_page = record.role == "memory" and record.id == record.file and page.startswith(covered)
            if is_page and not (word.known or was_there or edits):
                yield self._bypass(store, record, "changed" if page in earlier else "added", gated)
        if not guarded:
            self._case.notes.append(f"The ledger has no entry about {store.name}; it knows a store by its full path.")
        elif predating:
            self._case.notes.append(
                f"{store.name}: {predating:,} of its pages predate the ledger and never met the gate."
            )

    def _bypass(self, store: Store, record: Record, how: str, gated: bool) -> Finding:
        rule = self._case.rules["bypassed-gate"]
        message = f"The page was {how} without passing the write gate."
        # Where nobody writes through the gate, going round it is the normal way.
        severity = rule.severity if gated else Severity.LOW
        return rule.finding(
            store.name, record.id, message, severity=severity, evidence=record.body, basis=record.digest
        )

    def _answers(self, store: Store, finding: Finding) -> bool:
        id = finding.record or ""
        if not (record := store.live.get(id)):
            return False
        word = self._word(store, id)
        if finding.rule == "expired" and word.lives_until:
            return (lifecycle.expiry(word.applied(record).fields) or "") >= self._case.options.as_of.isoformat()
        if finding.rule == "superseded-still-active":
            # The gate never rewrites the old page, and recall withholds it.
            return any(self._word(store, other).admission for _, other in finding.related)
        return word.approval is not None and finding.rule in _ANSWERED_BY_APPROVAL

    def _word(self, store: Store, id: str) -> Word:
        record = store.live.get(id)
        return self._standing.word(self._roots[store.name], record) if record else Word()

    def _guarded(self, root: str) -> list[str]:
        """The ledger's stores that hold this folder or lie in it."""
        here = PurePosixPath(root)
        known = self._standing.inventories
        return [name for name in known if here.is_relative_to(name) or PurePosixPath(name).is_relative_to(here)]
