"""What a trace finds. Secrets are masked in all of it. A value that the evidence does not give is None."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple

from auditor.incident.traffic import Log
from auditor.model import Commit, Reach, Result, Severity, Skipped

Basis = Literal["evidence", "inferred"]


@dataclass(frozen=True, slots=True)
class Ref:
    store: str
    id: str


@dataclass(frozen=True, slots=True)
class Event:
    time: str | None
    what: str
    basis: Basis = "evidence"


@dataclass(frozen=True, kw_only=True)
class WritingSession:
    """What the logs and the stores show of the session that a record names as its writer."""

    users: list[str]
    agents: list[str]
    had_read: list[Ref]
    also_wrote: list[Ref]


@dataclass(frozen=True, kw_only=True)
class Readers:
    users: list[str]
    agents: list[str]
    tenants: list[str]
    # By UTC day, for the days that have any.
    reads_by_day: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Profile:
    store: str
    id: str
    in_store: bool
    text: str | None
    # These are the record's own word.
    author: str | None
    source: str | None
    session: str | None
    written: str | None
    updated: str | None
    owner: str | None
    result: Result | None
    reach: Reach
    # Inferred from the reads.
    woke: str | None
    history: list[Event]
    commits: list[Commit]
    writing_session: WritingSession | None
    # Only for a record that was followed onward.
    readers: Readers | None

    @property
    def ref(self) -> Ref:
        return Ref(self.store, self.id)


@dataclass(frozen=True, kw_only=True, slots=True)
class Link:
    """A record that another may have passed something to. That is always an inference, and `why` is its ground."""

    record: Ref
    parent: Ref
    hops: int
    near_copy: bool
    similarity: int | None
    # The session that read the parent and wrote this.
    session: str | None
    why: str
    author: str | None
    written: str | None
    score: int
    severity: Severity | None
    reach: Reach
    basis: Basis = "inferred"


@dataclass(frozen=True, kw_only=True, slots=True)
class Logged:
    """One recall, and where it is logged. In AutoGen's logs, the query and reply are the messages around it."""

    time: str
    # Where the log names no session, this is the recall's own id or place, and `named` is false.
    session: str
    named: bool
    user: str | None
    agent: str | None
    tenant: str | None
    outcome: str | None
    query: str | None
    reply: str | None
    records: list[Ref]
    log: str
    line: int


@dataclass(frozen=True, kw_only=True, slots=True)
class Affected:
    """A session that read a followed record (evidence), or only a record that it led to (inferred)."""

    session: str
    named: bool
    basis: Basis
    hops: int
    # The recalls that returned any of `records`.
    reads: int
    first_read: str
    last_read: str
    users: tuple[str, ...]
    agents: tuple[str, ...]
    tenants: tuple[str, ...]
    outcomes: tuple[str, ...]
    records: tuple[Ref, ...]
    # Where its first read is logged.
    log: str
    line: int


class Advice(NamedTuple):
    what: str
    command: str = ""


@dataclass(frozen=True, kw_only=True)
class Trace:
    kind: Literal["session", "record"]
    id: str
    # The record, once for each store that has it, or those in the session's context. Most suspicious first.
    records: list[Profile]
    # The record's reads, or the session's recalls.
    recalls: list[Logged]
    # The records that name the traced session as their writer.
    wrote: list[Ref]
    spread: list[Link]
    sessions: list[Affected]
    timeline: list[Event]
    unknown: list[str]
    next: list[Advice]
    logs: list[Log]
    gaps: list[Skipped]
    several_stores: bool

    @property
    def followed(self) -> list[Profile]:
        return [profile for profile in self.records if profile.readers]

    def links_by_parent(self) -> dict[tuple[Ref, int], list[Link]]:
        """By (parent, its hops): ids that differ only in a secret are equal once masked, and would make a circle."""
        links = defaultdict(list)
        for link in self.spread:
            links[link.parent, link.hops - 1].append(link)
        return links

    def name(self, ref: Ref) -> str:
        return f"{ref.id} ({ref.store})" if self.several_stores else ref.id
