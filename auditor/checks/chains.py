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
    broken = defaultdict(list)
    circling = {}
    for link in links:
        name, other = ("supersedes", link.old) if link.new == link.declared_in else ("superseded_by", link.new)
        # A store with a history still knows the records that it has deleted.
        if other is None and not (name == "supersedes" and link.reference in store.past):
            broken[link.declared_in, name].append(link.reference)
        elif (link.new, link.old) in circular:
            circling[link.declared_in, name] = other
    for (id, name), references in broken.items():
        message = f"`{name}` names what is not in the store: {', '.join(references)}."
        yield case.rules["broken-chain"].finding(store.name, id, message, **quote(store.records[id], name))
    for (id, name), other in circling.items():
        related = ((store.name, other),)
        yield case.rules["circular-chain"].finding(store.name, id, related=related, **quote(store.records[id], name))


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
