"""One set of field names and value types, whatever a store calls them."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from auditor import limits
from auditor.errors import too_nested
from auditor.model import Record

# Spellings ignore case and separators. Where a record has several, the earliest listed wins.
SPELLINGS = {
    "title": "name",
    "uuid": "",
    "summary": "description",
    "created": "created_at creation_date timestamp date",
    "updated": "updated_at modified modified_at last_modified last_updated",
    "source_uri": "source_url source origin provenance",
    "session_id": "origin_session_id session run_id conversation_id thread_id",
    "authored_by": "author writer written_by created_by actor_id agent_id",
    "review_state": "review_status review",
    "trust": "trust_score trust_level",
    "user_confirmed": "",
    "owner": "user_id user",
    "tenant": "tenant_id",
    "claim": "",
    "evidence": "evidence_path evidence_uri evidence_url evidence_ref artifact",
    "evidence_sha256": "evidence_hash artifact_sha256 artifact_hash",
    "verified_by": "verifier",
    "verification": "verification_status verification_result",
    "confidence": "",
    "kind": "type memory_type",
    "subject": "topic",
    "scope": "",
    "approved_by_human": "human_approved approved",
    "approved_by": "reviewed_by",
    "approved_at": "approved_on approval_date reviewed_at reviewed_on",
    "expires": "expires_at expiration_date expiry valid_until",
    "ttl_days": "",
    "status": "",
    "supersedes": "replaces corrects retracts",
    "superseded_by": "replaced_by",
    "retracted": "retracted_at",
}

_WORD_LEVELS = {"untrusted": 0.0, "low": 0.25, "medium": 0.6, "high": 0.9, "trusted": 1.0, "human": 1.0, "full": 1.0}
_NOTHING = frozenset({"", "null", "none", "~", "n/a", "nan"})
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
# Every leaf repeats the keys above it, so a huge one is cut short.
_KEY_LENGTH = 200
_THOUSANDS_OR_DECIMALS = re.compile(r"([1-9]\d{0,2})[.,](\d{3})")
_DENIAL = re.compile(
    r"(?:[fn0]|0\.0|-+|\?+)$|(?:false|no|not|never|off|pending|awaiting|requested|rejected|denied|declined|revoked|tbd"
    r"|todo|unknown|un(?:approved|confirmed|reviewed))(?![a-z])"
)
_DAY_OR_MONTH = re.compile(r"(\d\d?)([-/.])(\d\d?)\2\d\d")


def parse_time(value: object) -> datetime:
    """A time in any usual spelling, as UTC. One without a zone is taken to be UTC."""
    text = str(value).strip()
    try:
        if text.replace(".", "", 1).isdigit() and float(text) > 1e8:
            seconds = float(text)
            return datetime.fromtimestamp(seconds / 1000 if seconds > 1e11 else seconds, UTC)
        try:
            time = datetime.fromisoformat(text)
        except ValueError:
            time = _parse_written_time(text)
        return time.replace(tzinfo=UTC) if time.tzinfo is None else time.astimezone(UTC)
    except (ArithmeticError, OSError):
        raise ValueError("is not a date") from None


def _parse_written_time(text: str) -> datetime:
    from dateutil import parser

    parts = _DAY_OR_MONTH.match(text)
    if parts and int(parts[1]) != int(parts[3]) and max(int(parts[1]), int(parts[3])) <= 12:
        raise ValueError("could be day-first or month-first; write it as YYYY-MM-DD")
    try:
        # Two defaults expose a date with a missing part, which dateutil would silently fill in.
        first, second = (
            parser.parse(text[:80], default=datetime(n, n, n), tzinfos=lambda _, offset: offset) for n in (1, 3)
        )
    except ValueError:
        raise ValueError("is not a date") from None
    if first != second:
        raise ValueError("is not a whole date")
    return first


def iso_time(value: object) -> str:
    """The spelling that fields use. It sorts as text, and SQLite's date functions read it."""
    return parse_time(value).isoformat()[:19] + "Z"


def _number(text: str) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError("is not a number")
    return number


def _share(text: str) -> float:
    if text.lower() in _WORD_LEVELS:
        return _WORD_LEVELS[text.lower()]
    share = _number(text[:-1]) / 100 if text.endswith("%") else _number(text)
    if not 0 <= share <= 1:
        raise ValueError("is not from 0 to 1")
    return share


def _days(text: str) -> float:
    number = text.lower().removesuffix("days").removesuffix("day").removesuffix("d").strip()
    if parts := _THOUSANDS_OR_DECIMALS.fullmatch(number):
        raise ValueError(f"could be {parts[1]}{parts[2]} or {_number(number):g}; write it without the separator")
    return _number(number)


def _flag(text: str) -> bool:
    # A name or a date in place of "true" also says yes.
    return not _DENIAL.match(text.lower())


_TYPES: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("created", "updated", "expires", "approved_at"), iso_time),
    **dict.fromkeys(("trust", "confidence"), _share),
    **dict.fromkeys(("user_confirmed", "approved_by_human", "retracted"), _flag),
    **dict.fromkeys(("review_state", "verification", "kind", "scope", "status"), str.lower),
    "ttl_days": _days,
}


@lru_cache(maxsize=4096)
def squash(name: str) -> str:
    """A field or column name without its letter case and separators."""
    return re.sub(r"[\W_]+", "", name).lower()


_NAMES = {
    squash(spelling): (name, rank)
    for name, others in SPELLINGS.items()
    for rank, spelling in enumerate((name, *others.split()))
}


@lru_cache(maxsize=4096)
def _meaning(path: str) -> tuple[str, int] | None:
    """The field that a dotted key spells, and how well: lower is better."""
    parent, _, leaf = path.rpartition(".")
    if whole := _NAMES.get(squash(path)):
        return whole
    if squash(parent) in {"metadata", "meta", "provenance", "lifecycle"} and (inner := _NAMES.get(squash(leaf))):
        return inner[0], inner[1] + 20
    outer = _NAMES.get(squash(parent))
    if outer and squash(leaf) in {"path", "file", "uri", "url", "id", "name"}:
        return outer[0], outer[1] + 40
    return None


def field_named(spelling: str) -> str | None:
    """memaudit's name for a store's key, if it has one."""
    meaning = _meaning(spelling)
    return meaning[0] if meaning else None


def quote(record: Record, name: str) -> dict[str, Any]:
    """A finding's `evidence` and `line` for one of a record's fields."""
    if name not in record.fields:
        return {}
    keys = (line.partition(":")[0] for line in record.text[: record.body_start].split("\n"))
    line = next((number for number, key in enumerate(keys, 1) if field_named(key) == name), None)
    return {"evidence": f"{name}: {record.fields[name]}".removesuffix("T00:00:00Z"), "line": line}


def leaves(value: object, path: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Each scalar in nested data, with its dotted key. A list's items share a key."""
    if depth > limits.NESTING:
        raise too_nested()
    if isinstance(value, dict):
        for key, item in value.items():
            name = f"{path[-_KEY_LENGTH:]}.{key}" if path else str(key)
            if isinstance(item, str):
                yield name, item
            else:
                yield from leaves(item, name, depth + 1)
    elif isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from leaves(item, path, depth + 1)
    elif value is not None:
        yield path, value


def canonical(metadata: Mapping[str, Any]) -> dict[str, Any]:
    """Metadata under memaudit's names and types; other keys stay as text under their own.

    A list becomes one item a line. Values that do not fit their type are described under `unreadable`.
    """
    values: dict[str, list[str]] = {}
    for path, value in leaves(metadata):
        if (text := str(value).strip()).lower() not in _NOTHING:
            values.setdefault(path, []).append(text)

    fields: dict[str, Any] = {}
    ranks: dict[str, int] = {}
    problems = []
    for path, items in values.items():
        text = "\n".join(items)
        if (meaning := _meaning(path)) is None:
            fields[path] = text
            continue
        name, rank = meaning
        if rank < ranks.get(name, 100) and not (name == "expires" and text.lower() == "never"):
            try:
                fields[name] = _TYPES[name](text) if name in _TYPES else text
                ranks[name] = rank
                if name == "approved_by_human" and (day := _ISO_DAY.search(text)):
                    fields.setdefault("approved_at", iso_time(day[0]))
            except ValueError as error:
                problems.append(f"{path}: '{text}' {error}")
    if problems:
        fields["unreadable"] = "; ".join(problems)
    return fields
