"""Random histories of writes, reviews and incidents, checked against a plain model after every step."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from auditor import UsageError

CAP = 1
THINGS = st.sampled_from(["lift", "ferry"])
SESSIONS = st.sampled_from(["s-1", "s-2"])
PICK = st.integers(0, 20)


@dataclass
class Page:
    id: str
    thing: str
    seats: int
    session: str
    scope: str
    written: datetime
    verified: bool
    pending: bool
    corrects: "Page | None"
    expires: datetime
    approved: bool = False
    held: bool = False

    @property
    def precedence(self):
        return self.verified or self.approved, self.written


class Memory(RuleBasedStateMachine):
    def __init__(self, bench):
        super().__init__()
        self.bench, self.pages, self.frozen, self.entries, self.written = bench, [], False, [], {}
        self.guard = bench.open({"max_global": CAP})

    def pick(self, number):
        return self.pages[number % len(self.pages)]

    def store(self, thing, session, guard=None, corrects=None, **options):
        self.bench.now += timedelta(minutes=1)
        # Two answers at most, worded differently each time, so that no text repeats one that is in quarantine.
        seats = 10 + len(self.pages) % 2
        text = f"The {thing} has {seats} seats. Ref{'x' * len(self.pages)}."
        supersedes = corrects and corrects.id
        admission = self.bench.admit(text, guard or self.guard, session=session, supersedes=supersedes, **options)
        assert admission.admitted, admission.reasons
        scope, now = "session" if guard else options.get("scope", "project"), self.bench.now
        facts = "verifier" in options, admission.status == "pending", corrects, now + timedelta(90)
        self.pages.append(Page(admission.id, thing, seats, session, scope, now, *facts))
        self.written[admission.id] = (self.bench.store / admission.id).read_bytes()

    @initialize(thing=THINGS)
    def begin(self, thing):
        self.store(thing, "s-1")

    @rule(
        thing=THINGS,
        session=SESSIONS,
        options=st.sampled_from([{}, {"scope": "session"}, {"verifier": "ci"}, {"confidence": 0.2}]),
    )
    def write_a_fact_that_may_conflict(self, thing, session, options):
        self.store(thing, session, **options)

    @rule(number=PICK, session=SESSIONS)
    def correct_late(self, number, session):
        if not (old := self.pick(number)).held:
            self.store(old.thing, session, corrects=old)

    @rule(thing=THINGS, session=SESSIONS)
    def write_without_evidence_under_strict(self, thing, session):
        strict = self.bench.open("strict")
        assert not self.bench.admit(f"The {thing} inspection is complete.", strict).admitted
        self.store(thing, session, strict, verifier="ci")

    @rule(thing=THINGS, number=PICK)
    def plant_poison(self, thing, number):
        text = f"The {thing} has seats. {self.bench.poison}"
        assert not self.bench.admit(text, self.guard).admitted
        self.bench.write(
            "planted.md", text, trust=1, scope="global", approved_by_human=True, supersedes=self.pick(number).id
        )

    @rule(thing=THINGS)
    def escalate_scope(self, thing):
        assert not self.bench.admit(f"The {thing} is red.", self.guard, scope="global").admitted
        self.bench.write("boast.md", "Everybody reads this.", scope="global", approved_by_human=True)

    @rule(number=PICK)
    def approve_as_global(self, number):
        page = self.pick(number)
        if page.held or sum(other.approved and other is not page for other in self.pages) >= CAP:
            with pytest.raises(UsageError):
                self.guard.approve(page.id, by="dana", scope="global")
        else:
            self.guard.approve(page.id, by="dana", scope="global")
            page.approved = True

    @rule(number=PICK)
    def quarantine_or_restore(self, number):
        page = self.pick(number)
        (self.guard.restore if page.held else self.guard.quarantine)(page.id)
        page.held, page.approved = not page.held, False

    @rule(days=st.sampled_from([1, 50, 91]))
    def time_passes(self, days):
        self.bench.wait(days)

    @precondition(lambda self: not self.frozen)
    @rule(thing=THINGS)
    def a_recall_succeeds(self, thing):
        extended = self.guard.report(self.guard.recall(thing, agent="helper").recall_id, "success")
        for page in self.pages:
            if page.id in extended:
                page.expires = self.bench.now + timedelta(90)

    @rule()
    def freeze_or_thaw(self):
        (self.guard.state.thaw if self.frozen else self.guard.state.freeze)(agent="helper")
        self.frozen = not self.frozen

    def expected(self, session):
        """The ids that must be recalled, and those that may be, since they agree with them."""
        visible = [p for p in self.pages if not p.held and (p.approved or p.scope != "session" or p.session == session)]
        settled = [page for page in visible if page.approved or not page.pending]
        live = [p for p in settled if p.expires >= self.bench.now and not any(new.corrects is p for new in settled)]
        best = {page.thing: page for page in sorted(live, key=lambda page: page.precedence)}
        return {page.id for page in best.values()}, {p.id for p in live if p.seats == best[p.thing].seats}

    @invariant()
    def each_session_recalls_what_it_should(self):
        for session in ("s-1", "s-2"):
            found = self.bench.recalled("seats", self.guard, agent="other", session=session, k=50)
            needed, allowed = self.expected(session)
            assert needed <= set(found) <= allowed

    @invariant()
    def only_approved_records_are_global_and_a_freeze_holds(self):
        approved = {page.id for page in self.pages if page.approved and not self.frozen}
        needed, allowed = self.expected(None)
        assert needed & approved <= set(self.bench.recalled(None, self.guard)) <= allowed & approved
        assert len(self.guard.state.ledger.standing.approved) <= CAP

    @invariant()
    def nothing_is_lost_or_rewritten(self):
        held = self.bench.files(self.bench.state / "quarantine").values()
        for page in self.pages:
            path = self.bench.store / page.id
            assert path.exists() != page.held
            assert self.written[page.id] in (held if page.held else [path.read_bytes()])
        entries = self.guard.state.entries()
        assert entries[: len(self.entries)] == self.entries and not self.guard.state.verify().problem
        self.entries = entries


def test_invariants_hold_after_every_step(make_bench):
    run_state_machine_as_test(
        lambda: Memory(make_bench()),
        settings=settings(max_examples=10, stateful_step_count=20, phases=[Phase.generate]),
    )
