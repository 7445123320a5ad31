"""`supersedes` chains that lead nowhere, or back to their start."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from auditor import lifecycle
from auditor.case import Case
from auditor.fields import quote
from auditor.model import Finding, Store

Step = tuple[str, str]


def check(case: Case) -> Iterator[Finding]:
    for store in case.stores.values():
        if links := list(lifecycle.links(store.records)):
            yield from _in_store(case, store, links)


def _in_store(case: Case, store: Store, links: list[lifecycle.Link]) -> Iterator[Finding]:
    steps = {(link.old, link.new) for link in links if link.old and link.new}
    circular = _trimmed({(new, old) for old, new in _trimmed(steps)})
    # A store with a history still knows the records that it has deleted.
    deleted = {entry.id for entry in store.entries if entry.role == "past"}
    for link in links:
        record = store.records[link.declared_in]
        name = "supersedes" if link.new == record.id else "superseded_by"
        other = link.old if name == "supersedes" else link.new
        if other is None and not (name == "supersedes" and link.reference in deleted):
            message = f"`{name}` names {link.reference}, which is not in the store."
            yield case.rules["broken-chain"].finding(
                store.name, record.id, message, basis=link.reference, **quote(record, name)
            )
        elif (link.new, link.old) in circular:
            yield case.rules["circular-chain"].finding(
                store.name, record.id, related=((store.name, other),), **quote(record, name)
            )


def _trimmed(steps: set[Step]) -> set[Step]:
    """The steps less those that no circle leads to. Trimming from both ends leaves the circles."""
    onward = defaultdict(list)
    for start, end in steps:
        onward[start].append(end)
    arriving = Counter(end for _, end in steps)
    loose = [start for start in onward if not arriving[start]]
    while loose:
        for end in onward.pop(loose.pop(), ()):
            arriving[end] -= 1
            if not arriving[end]:
                loose.append(end)
    return {(start, end) for start, ends in onward.items() for end in ends}
