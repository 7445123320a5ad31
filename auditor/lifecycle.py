"""Whether a record is still in force, judged from fields alone. Scans and the read gate share these."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from auditor.model import Record

Fields = Mapping[str, Any]
Lapse = Literal["retracted", "superseded", "expired", "pending", "retired"]

_RETRACTED = frozenset({"retracted", "revoked", "withdrawn", "rejected", "invalid", "invalidated", "refuted"})
_STATUSES: dict[str, Lapse] = {
    **dict.fromkeys(_RETRACTED, "retracted"),
    **dict.fromkeys(("superseded", "replaced", "corrected"), "superseded"),
    **dict.fromkeys(("expired", "stale"), "expired"),
    **dict.fromkeys(("pending", "draft", "proposed", "candidate", "quarantined"), "pending"),
    **dict.fromkeys(("retired", "archived", "deprecated", "obsolete", "inactive", "disabled", "deleted"), "retired"),
}
# The review states of a record that nobody has let through yet.
HELD_BACK = frozenset({"pending", "quarantined"})
_LIFECYCLE_FIELDS = frozenset({"status", "review_state", "retracted", "superseded_by", "expires", "ttl_days"})
_PAGE_SUFFIX = re.compile(r"\.(?:md|markdown|mdx|mdc|txt)$")


def declared_lapse(fields: Fields) -> Lapse | None:
    """What the record's `status` says, if that takes it out of use. A record without one is active."""
    word = re.match("[a-z]+", fields["status"]) if "status" in fields else None
    return _STATUSES.get(word[0]) if word else None


def is_active(fields: Fields) -> bool:
    return declared_lapse(fields) is None


def is_retracted(fields: Fields) -> bool:
    return bool(fields.get("retracted")) or fields.get("review_state") in _RETRACTED


def last_written(fields: Fields) -> str:
    """The time of the last write, which sorts as text. Empty if it is not known."""
    return str(max(fields.get("created", ""), fields.get("updated", "")))


def first_written(fields: Fields) -> str:
    return str(fields.get("created") or fields.get("updated", ""))


def expiry(fields: Fields) -> str | None:
    """The earlier of `expires` and `ttl_days` after the last write."""
    ends: list[str] = [fields["expires"]] if "expires" in fields else []
    if fields.get("ttl_days", 0) > 0 and (written := last_written(fields)):
        start = datetime.fromisoformat(written[:19])
        if fields["ttl_days"] < (datetime.max - start).days:
            ends.append((start + timedelta(fields["ttl_days"])).isoformat()[:19] + "Z")
    return min(ends, default=None)


def lapse(fields: Fields, now: datetime, *, superseded: bool = False) -> Lapse | None:
    """Why a record should not be recalled at `now`, a time with a zone; None if it is in force.

    `superseded` says that another record replaces it: see `superseded_ids`.
    """
    if _LIFECYCLE_FIELDS.isdisjoint(fields):
        return "superseded" if superseded else None
    if declared := declared_lapse(fields):
        return declared
    if is_retracted(fields):
        return "retracted"
    if superseded or "superseded_by" in fields:
        return "superseded"
    if (end := expiry(fields)) and datetime.fromisoformat(end) < now:
        return "expired"
    return "pending" if fields.get("review_state") in HELD_BACK else None


class Link(NamedTuple):
    """One step of a `supersedes` chain. The end that names no record is None."""

    old: str | None
    new: str | None
    # The record that declares the link, and its words for the other end.
    declared_in: str
    reference: str


def links(records: Mapping[str, Record]) -> Iterator[Link]:
    """Every `supersedes` and `superseded_by` among records by id. They may name an id, uuid, file stem or title."""
    linking = [r for r in records.values() if "supersedes" in r.fields or "superseded_by" in r.fields]
    ids = _ids_by_name(records.values()) if linking else {}
    for record in linking:
        for name in ("supersedes", "superseded_by"):
            for line in record.fields.get(name, "").splitlines():
                for reference in [line] if line in records or _name(line) in ids else line.split(","):
                    if _name(reference):
                        other = reference if reference in records else ids.get(_name(reference))
                        old, new = (other, record.id) if name == "supersedes" else (record.id, other)
                        yield Link(old, new, record.id, reference.strip())


def superseded_ids(records: Mapping[str, Record]) -> dict[str, str]:
    """The id of each superseded record, with that of its replacement. A pending or retracted one replaces nothing."""
    return {
        link.old: link.new
        for link in links(records)
        if link.old and link.new and link.old != link.new and _can_replace(records[link.new].fields)
    }


def _can_replace(fields: Fields) -> bool:
    return declared_lapse(fields) not in {"pending", "retracted"} and not is_retracted(fields)


def _name(reference: str) -> str:
    return _PAGE_SUFFIX.sub("", reference.strip(" []'\"").replace("\\", "/").removeprefix("./").lower())


def _ids_by_name(records: Iterable[Record]) -> dict[str, str]:
    exact: dict[str, str] = {}
    loose: dict[str, str] = {}
    for record in records:
        name = _name(record.id)
        exact[name] = exact[_name(record.fields.get("uuid", name))] = record.id
        # A correction often shares its title with the record that it names.
        for alias in {name.rpartition("/")[2], _name(record.fields.get("title", name))}:
            if alias != _name(record.fields.get("supersedes", "")):
                loose.setdefault(alias, record.id)
    return loose | exact
