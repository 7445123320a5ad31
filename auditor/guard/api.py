"""The guard's operations on one store, for an agent's memory tool to call."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Unpack

from auditor.audit import model_folder
from auditor.guard import contain, recall_log
from auditor.guard.about import About, about
from auditor.guard.admit import Admission, admit
from auditor.guard.approve import Approval, approve
from auditor.guard.catalog import Catalog
from auditor.guard.context import Context
from auditor.guard.draft import Details, Draft
from auditor.guard.read_gate import Caller
from auditor.guard.recall import MIN_SCORE, K, Recollection, Request, Retrieved, recall
from auditor.guard.state import Clock, State, StrPath
from auditor.model import Severity
from auditor.policy import load_policy
from auditor.rulebook import load_rules


class Guard:
    """Keep one for as long as the agent runs: the first call loads the rules, the classifier and the catalogue.

    Calls raise `UsageError` for a wrong argument, and `StateError` when something cannot be read or written.
    """

    def __init__(
        self,
        store: StrPath,
        state: StrPath | None = None,
        *,
        policy: Path | str | None = None,
        rules: Path | None = None,
        model: Path | bool = True,
        clock: Clock | None = None,
    ) -> None:
        self.state = State(state, rules=load_rules(rules), clock=clock)
        self._context = Context(Path(store), self.state, load_policy(policy), model_folder(model))
        self._context.policy.check_rule_names(self.state.rules)

    def admit(self, text: str, *, source: str, session: str, author: str, **options: Unpack[Details]) -> Admission:
        """Store a fact, or refuse it."""
        return admit(self._context, Draft(text, source, session, author, **options))

    def recall(
        self,
        query: str | None = None,
        *,
        agent: str,
        user: str | None = None,
        tenant: str | None = None,
        session: str | None = None,
        k: int = K,
        min_score: float = MIN_SCORE,
        withhold: Severity = Severity.HIGH,
        retrieved: Iterable[Retrieved | str] | None = None,
        as_of: datetime | None = None,
    ) -> Recollection:
        """The best `k` records that this caller may read. It returns none, and why, rather than raise `StateError`.

        With `retrieved`, those results or ids go through the gate in place of a search.
        """
        results = None if retrieved is None else [Retrieved(r) if isinstance(r, str) else r for r in retrieved]
        caller, now = Caller(agent, user, tenant, session), as_of or self.state.now()
        request = Request(caller, (query or "").strip(), results, k, min_score, Severity(withhold), now)
        return recall(self._context, self._catalog, request)

    def report(self, recall_id: str, outcome: recall_log.Outcome, *, by: str = "") -> dict[str, str]:
        """Say how a recall turned out. Success extends its records' lives; returns until when, by id."""
        return recall_log.report(self.state, recall_id, outcome, by)

    def quarantine(self, *ids: str, reason: str = "", by: str = "", dry_run: bool = False) -> list[contain.Move]:
        """Move pages and their index rows out of the store."""
        return contain.quarantine(self._context, ids, reason, by, dry_run)

    def restore(self, *ids: str, reason: str = "", by: str = "") -> list[contain.Move]:
        """Put back the latest quarantined version of each page, unless a newer page has its name."""
        return contain.restore(self._context, ids, reason, by)

    def approve(self, *ids: str, by: str = "", reason: str = "", scope: str | None = None) -> list[Approval]:
        """Record a person's review of each page as it stands, at `scope` or else at the scope that it has."""
        return approve(self._context, ids, reason, by, scope)

    def quarantined(self) -> list[contain.Quarantined]:
        return contain.quarantined(self.state, self._context.root)

    def purge(self, *ids: str, reason: str = "", by: str = "") -> int:
        """Delete every quarantined version of these records for good. Returns how many there were."""
        return contain.purge(self.state, self._context.root, ids, reason, by)

    def about(self, user: str) -> About:
        """Everything in the store or its quarantine that a user owns or that names them. It reads the whole store."""
        return about(self._context, user)

    @cached_property
    def _catalog(self) -> Catalog:
        return Catalog(self._context)
