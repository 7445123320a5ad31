"""From a store's log of writes to the texts that are no longer live."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from auditor import fields
from auditor.model import Fact, Record

# Its value is the text that the store's own log last wrote for the record, or None if the log deletes it.
LAST_WRITTEN = "last written"


class Write(NamedTuple):
    time: object
    # What the record became; None for a deletion.
    record: Record | None


def as_past(record: Record, fate: str, live_from: object = None, live_until: object = None) -> Record:
    values = {**record.fields, "fate": fate}
    for name, time in (("live_from", live_from), ("live_until", live_until)):
        with suppress(ValueError):
            values |= {name: fields.iso_time(time)} if time else {}
    return record._replace(role="past", fields=values)


def past_texts(writes: Iterable[Write]) -> Iterator[Record]:
    """What each of one record's writes replaced."""
    before, since = None, None
    for time, after in writes:
        if before and after and before.data == after.data:
            if gone := tuple(set(before.extras) - set(after.extras)):
                yield as_past(before._replace(data=b"", extras=tuple(sorted(gone))), "overwritten", since, time)
        else:
            if before:
                yield as_past(before, "overwritten" if after else "deleted", since, time)
            since = time
        before = after


def last_written(id: str, write: Write) -> Fact:
    return Fact(LAST_WRITTEN, write.record and write.record.text, id)
