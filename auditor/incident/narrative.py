"""A trace in words: its summary, its timeline, what is unknown and what to do next."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence

from auditor.case import Case
from auditor.fields import iso_time
from auditor.gate.identity import Addresses, is_whole_file
from auditor.incident.results import Advice, Basis, Event, Logged, Profile, Trace
from auditor.model import Severity
from auditor.reports.wording import counted, shortened, trace_command

_QUOTE = 120
_MOST_FROZEN = 3


def listed(names: Sequence[str], most: int = 6) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def headline(trace: Trace) -> str:
    direct = [one for one in trace.sessions if not one.hops]
    named = sum(one.named for one in direct)
    counts = (named, "session"), (len(direct) - named, "sessionless recall")
    readers = " and ".join(counted(count, noun) for count, noun in counts if count)
    onward = len(trace.sessions) - len(direct)
    further = f" Through other records, {onward:,} more may be affected." if onward else ""
    if trace.kind == "record":
        return f"Read by {readers}.{further}" if direct else f"The logs show no read of it.{further}"
    context = f"{counted(len(trace.records), 'record')} in context"
    if not (followed := trace.followed):
        return f"{context}; none scores medium or above." if trace.records else "The logs show no record in context."
    return f"{context}. Suspect: {listed([trace.name(p.ref) for p in followed], 3)}, read by {readers}.{further}"


def session_titles(trace: Trace) -> dict[Basis, str]:
    it = "it" if trace.kind == "record" else "a suspect record"
    return {"evidence": f"Sessions that read {it}", "inferred": f"Sessions that read what {it} may have led to"}


def origin(profile: Profile) -> list[tuple[str, str]]:
    """What the record says of itself."""
    rows = {
        "Author": profile.author,
        "Source": profile.source,
        "Writing session": profile.session,
        "Written": profile.written,
    }
    optional = {"Last edited": profile.updated, "Owner": profile.owner}
    return [(name, value or "unknown") for name, value in (rows | {k: v for k, v in optional.items() if v}).items()]


def writing_session(trace: Trace, profile: Profile) -> Iterator[str]:
    if session := profile.writing_session:
        who = [
            f"{noun} {listed(names)}" for noun, names in (("user", session.users), ("agent", session.agents)) if names
        ]
        if who:
            yield f"The logs show session {profile.session} with {' and '.join(who)}."
        for verb, refs in (("had read", session.had_read), ("also wrote", session.also_wrote)):
            if refs:
                yield f"Session {profile.session} {verb} {listed([*map(trace.name, refs)])}."


def history(profile: Profile) -> list[Event]:
    commits = (Event(_utc(c.date), f"commit {c.id[:12]} by {c.author}") for c in reversed(profile.commits))
    return [*profile.history, *commits]


def _utc(time: str) -> str | None:
    """A commit can claim any date."""
    try:
        return iso_time(time)
    except ValueError:
        return None


def timeline(trace: Trace) -> list[Event]:
    events: list[Event] = []
    for profile in trace.followed:
        name = trace.name(profile.ref)
        by = "".join(f" {word} {value}" for word, value in _credits(profile) if value)
        events += Event(profile.written, f"{name} written{by}"), Event(profile.updated, f"{name} last edited")
        events += (Event(e.time, f"{name}: {shortened(e.what, _QUOTE)}") for e in history(profile))
        events.append(Event(profile.woke, f"{name} woke", "inferred"))
        if profile.reach.reads > 1:
            events.append(Event(profile.reach.first_read, f"{name} first read{_reader(trace, profile, 0)}"))
            events.append(Event(profile.reach.last_read, f"{name} last read{_reader(trace, profile, -1)}"))
        elif profile.reach.reads and trace.kind == "record":
            events.append(Event(profile.reach.first_read, f"{name} read{_reader(trace, profile, 0)}"))
    for link in trace.spread:
        events.append(Event(link.written, f"{trace.name(link.record)} may derive from {link.parent.id}", "inferred"))
    if trace.kind == "session":
        events += (Event(recall.time, _recalled(trace, recall)) for recall in trace.recalls)
    return sorted((event for event in events if event.time), key=lambda event: event.time or "")


def _credits(profile: Profile) -> list[tuple[str, str | None]]:
    return [("by", profile.author), ("in session", profile.session), ("from", profile.source)]


def _reader(trace: Trace, profile: Profile, end: int) -> str:
    if trace.kind == "session":
        return ""
    recall = next(recall for recall in trace.recalls[:: end or 1] if profile.ref in recall.records)
    return f" in session {recall.session}" * recall.named + f" by {recall.agent}" * bool(recall.agent)


def _recalled(trace: Trace, recall: Logged) -> str:
    parts = (
        f"This session recalled {listed([*map(trace.name, recall.records)]) or 'nothing'}",
        recall.query and f'query "{shortened(recall.query, _QUOTE)}"',
        recall.reply and f'reply "{shortened(recall.reply, _QUOTE)}"',
        recall.outcome and f"outcome {recall.outcome}",
    )
    return "; ".join(filter(None, parts))


def unknowns(trace: Trace) -> Iterator[str]:
    if not trace.logs:
        yield "No log was given, so nothing is known of who read it. Add --log FILE."
    if trace.kind == "session" and not trace.recalls:
        yield "The logs have no recall from this session. It is known only as a writer."
    if not (all(recall.named for recall in trace.recalls) and all(one.named for one in trace.sessions)):
        yield "A recall that names no session is listed by its own id or place. Several may be one conversation."
    if any(recall.reply for recall in trace.recalls):
        yield "AutoGen logs no query. The query and reply shown are the messages before and after each recall."
    start = min((log.first for log in trace.logs if log.first), default="")
    for profile in trace.followed:
        name = trace.name(profile.ref)
        if not profile.in_store:
            yield f"{name} is no longer in the store{'' if profile.text else ', and its text is unknown'}."
        if missing := [label.lower() for label, value in origin(profile)[:3] if value == "unknown"]:
            yield f"{name} does not record its {' or '.join(missing)}."
        if profile.updated and (profile.reach.first_read or profile.updated) < profile.updated:
            yield f"{name} was edited on {profile.updated[:10]}. Earlier readers may have been given another text."
        if profile.written and profile.written[:10] < start[:10]:
            yield f"{name} was written on {profile.written[:10]}, before the logs begin."
    if trace.records:
        yield "A record's author, source, session and dates are its own word, which a writer can forge."
        yield "A read shows that a record was in context, not that the agent acted on it."
    if trace.followed:
        yield "What a reader wrote can be followed only where the new record names its session."


def advice(trace: Trace, case: Case) -> Iterator[Advice]:
    state = ["--state", str(case.options.state)] if case.options.state else []
    tracing = trace_command(case)
    if trace.gaps:
        yield Advice("Close the gaps under 'Not read': the lists here may be short.")
    if not trace.followed:
        if refs := [*(profile.ref for profile in trace.records), *trace.wrote]:
            what = "Read the records: no check finds a plain false fact. Then follow one"
            yield Advice(what, shlex.join([*tracing, "--record", refs[0].id]))
        else:
            yield Advice("Memory may not be the cause. Check that these are all of the agent's logs.")
        return
    harmful = [p for p in trace.followed if p.result and p.result.score >= Severity.MEDIUM.floor]
    for profile in trace.followed if trace.kind == "session" else ():
        yield Advice("Follow the suspect record", shlex.join([*tracing, "--record", profile.id]))
    if trace.sessions:
        listing = [*tracing, f"--{trace.kind}", trace.id, "-o", "sessions.csv"]
        yield Advice("Save the affected sessions, before anything is removed", shlex.join(listing))
    agents = Counter(agent for one in trace.sessions if not one.hops for agent in one.agents)
    for agent, _ in agents.most_common(_MOST_FROZEN) if harmful else ():
        what = f"Stop {agent} from recalling, if it reads through memaudit"
        yield Advice(what, shlex.join(["memaudit", "freeze", "--agent", agent, *state]))
    for profile in harmful or trace.followed:
        # A name with a masked secret in it finds nothing, and would not work in a command.
        if (store := case.stores.get(profile.store)) and (record := store.live.get(profile.id)):
            page = is_whole_file(record) and not store.archived and store.location.is_dir()
            path = store.location if page else Addresses(case).found_under[store.name]
            what = "Take it out of the store" if page else "Get the store's own call for removing it"
            ids = ["--", profile.id] if profile.id.startswith("-") else [profile.id]
            command = shlex.join(["memaudit", "quarantine", str(path), *state, *ids])
            yield Advice(what if harmful else f"If it is wrong, {what[0].lower()}{what[1:]}", command)
    if trace.spread:
        yield Advice(f"Review the {counted(len(trace.spread), 'record')} that it may have spread to.")
