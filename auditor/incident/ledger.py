"""What the guard's ledger adds to a reading of the logs. It is only read."""

from contextlib import suppress

from auditor.case import Case
from auditor.model import Record, Store


class LedgerView:
    """Without `--state`, it knows nothing."""

    def __init__(self, case: Case) -> None:
        self._state = None
        self._removed: dict[str, str] = {}
        if case.options.state is None:
            return
        from auditor.guard import State, StateError

        state = State(case.options.state, rules=case.rules)
        # The check of the ledger itself reports this.
        with suppress(StateError), state.explained():
            state.ledger.refresh()
            self._state = state
            self._removed = state.ledger.standing.quarantine_times()

    def applied(self, store: Store, record: Record) -> Record:
        """With its approval, and the life that successful recalls have earned it."""
        if self._state is None:
            return record
        return self._state.ledger.standing.word(self._state.name_of(store.location), record).applied(record)

    def quarantined_at(self, store: Store, id: str) -> str | None:
        if self._state is None:
            return None
        from auditor.guard.standing import place

        return self._removed.get(place(self._state.name_of(store.location), self._state.mask(id)))
