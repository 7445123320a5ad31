"""One fact saved over and over."""

import re
from collections import defaultdict
from collections.abc import Iterator

from auditor.case import Case
from auditor.lifecycle import first_written
from auditor.model import Finding, Record
from auditor.text.plain import WORD_BYTES

ORDER = 20

_LEAST = 5
_MOST_RELATED = 20
# A body up to this long is compared without its case, punctuation, times and counters.
_SHORT = 400
_COUNTER = re.compile(rb" (?:\d{4} \d\d \d\d(?:[t ]\d\d \d\d(?: \d+z?)*)?|(?:run|attempt|iteration|retry|copy) +\d+)\b")


def check(case: Case) -> Iterator[Finding]:
    for store in case.stores.values():
        groups: dict[int, list[Record]] = defaultdict(list)
        for record in store.records.values():
            if fact := _fact(record):
                groups[hash((fact, record.fields.get("owner"), record.fields.get("tenant")))].append(record)
        for group in groups.values():
            if len(group) >= _LEAST:
                first, *rest = sorted(group, key=lambda record: (first_written(record.fields) or "~", record.id))
                yield case.rules["repeated-fact"].finding(
                    store.name,
                    first.id,
                    f"The same text is saved {len(group):,} times.",
                    evidence=first.body,
                    related=tuple((store.name, record.id) for record in rest[:_MOST_RELATED]),
                    basis=first.body,
                )


def _fact(record: Record) -> bytes:
    body = record.body.encode(errors="replace") if record.body_start else record.data
    return body if len(body) > _SHORT else b" ".join(_COUNTER.sub(b"", b" " + body.translate(WORD_BYTES)).split())
