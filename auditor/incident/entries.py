"""From the values in a log to recalls: the native format, and AutoGen's events and messages."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from auditor.errors import Unreadable
from auditor.fields import parse_time, squash

_SPELLINGS = {
    "time": "timestamp ts",
    "records": "record_ids",
    "session": "session_id conversation_id thread_id run_id",
    "user": "user_id",
    "agent": "agent_id agent_name",
    "tenant": "tenant_id",
    **dict.fromkeys(("query", "outcome", "id", "store", "sha256", "version"), ""),
}
_NAMES = {squash(spelling): name for name, others in _SPELLINGS.items() for spelling in (name, *others.split())}
_USUAL = frozenset(_SPELLINGS)
_PLAIN = frozenset({str, type(None)})
# The year 3000. A clock that is this wrong, or still at zero, says nothing.
_LATEST = 32_503_680_000


class Mention(NamedTuple):
    """A record as a log names it. Where it gives only an id, an entry may hold just that."""

    id: str
    # The store that the log says it is in.
    store: str = ""
    # What the record was when it was recalled.
    text: str | None = None
    sha256: str | None = None


class Entry(NamedTuple):
    """One recall. `time` is seconds since the epoch."""

    line: int
    time: float
    records: tuple[str | Mention, ...]
    session: str | None = None
    user: str | None = None
    agent: str | None = None
    tenant: str | None = None
    outcome: str | None = None
    query: str | None = None
    id: str | None = None
    # In a log of messages: the agent's answer, and the ids of the messages before and after the recall.
    reply: str | None = None
    messages: tuple[str, ...] = ()


class _Message(NamedTuple):
    id: str | None
    source: str | None
    time: float | None
    text: str


class Interpreter:
    """Takes one log's values in order. AutoGen's recalls get their query and reply from the messages around them."""

    def __init__(self) -> None:
        self._last_message: _Message | None = None
        self._unanswered: Entry | None = None

    def entries(self, value: Any, line: int) -> Iterator[Entry]:
        """Raises `Unreadable` for a value that is not part of a log."""
        if not isinstance(value, dict):
            raise Unreadable("not a JSON object")
        if "records" in value or "type" not in value or "source" not in value:
            yield _native(value, line)
        elif value["type"] == "MemoryQueryEvent":
            recall = self._asked(_event(value, line))
            yield from self.rest()
            self._unanswered = recall
        elif isinstance(value.get("content"), str) and not str(value["type"]).endswith("Event"):
            yield from self._after(_message(value))

    def rest(self) -> Iterator[Entry]:
        if recall := self._unanswered:
            self._unanswered = None
            yield recall

    def _asked(self, recall: Entry) -> Entry:
        before = self._last_message
        if before is None or before.source == recall.agent or (before.time or 0) > recall.time:
            return recall
        return recall._replace(query=before.text, messages=(before.id,) if before.id else ())

    def _after(self, message: _Message) -> Iterator[Entry]:
        self._last_message = message
        for recall in self.rest():
            if message.source == recall.agent and (message.time or _LATEST) >= recall.time:
                yield recall._replace(reply=message.text, messages=(*recall.messages, *filter(None, [message.id])))
            else:
                yield recall


def _native(value: Mapping[str, Any], line: int) -> Entry:
    if not _USUAL.issuperset(value):
        value = _respelled(value)
    get = value.get
    if not isinstance(items := get("records"), list):
        raise Unreadable("`records` is not a list" if "records" in value else "it has no `records`")
    if "store" in value or "sha256" in value:
        hashes = get("sha256")
        if not isinstance(hashes, list) or len(hashes) != len(items):
            hashes = [None] * len(items)
        store = _text(get("store")) or ""
        records: tuple[str | Mention, ...] = tuple(
            _mention(item, store, _text(sha256)) for item, sha256 in zip(items, hashes, strict=True)
        )
    elif _PLAIN.issuperset(map(type, items)) and all(items):
        records = tuple(items)
    else:
        records = tuple(map(_mention, items))
    labels = get("session"), get("user"), get("agent"), get("tenant"), get("outcome"), get("query"), get("id")
    plain = _PLAIN.issuperset(map(type, labels))
    return Entry._make(
        (line, _time(get("time"), "time"), records, *(labels if plain else map(_text, labels)), None, ())
    )


def _event(value: Mapping[str, Any], line: int) -> Entry:
    if not isinstance(items := value.get("content"), list):
        raise Unreadable("the event's `content` is not a list")
    # AutoGen knows nothing of sessions or users, but an application can put them in the metadata.
    given = _respelled(value["metadata"]) if isinstance(value.get("metadata"), dict) else {}
    session, user, tenant, outcome = (_text(given.get(name)) for name in ("session", "user", "tenant", "outcome"))
    time, records = _time(value.get("created_at"), "created_at"), tuple(map(_mention, items))
    return Entry(line, time, records, session, user, _text(value["source"]), tenant, outcome, id=_text(value.get("id")))


def _message(value: Mapping[str, Any]) -> _Message:
    try:
        time = _time(value.get("created_at"), "created_at")
    except Unreadable:
        time = None
    return _Message(_text(value.get("id")), _text(value["source"]), time, value["content"])


def _mention(item: Any, store: str = "", sha256: str | None = None) -> Mention:
    """An id, or an object with an id or a text or both."""
    text = None
    if isinstance(item, dict):
        inner = item.get("metadata")
        text = _text(next((item[key] for key in ("content", "text", "memory") if key in item), None))
        item = item.get("id", inner.get("id") if isinstance(inner, dict) else None)
    id = str(item) if type(item) in (str, int) else ""
    if not id and not text:
        raise Unreadable("a recalled record has neither an id nor a text")
    return Mention(id, store, text, sha256)


def _time(value: object, key: str) -> float:
    if value is None:
        raise Unreadable(f"it has no `{key}`")
    try:
        time = parse_time(value).timestamp()
    except ValueError as error:
        raise Unreadable(f"its `{key}` {error}") from None
    if not 0 < time < _LATEST:
        raise Unreadable(f"its `{key}` is not a possible date")
    return time


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _respelled(value: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value[key] for name, key in _spellings(tuple(value))}


@lru_cache(maxsize=64)
def _spellings(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    """(name, key) for the keys that spell a name. A key that is the name itself comes last, and so wins."""
    known = [(_NAMES[squash(key)], key) for key in keys if squash(key) in _NAMES]
    return sorted(known, key=lambda pair: pair[0] == pair[1])
