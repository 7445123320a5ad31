"""What only one kind of store can show: its own hashes, history and habits."""

import hashlib
from collections.abc import Iterator

from auditor.case import Case
from auditor.model import Fact, Finding, Store
from auditor.rulebook import Rulebook
from auditor.stores import checksum, chroma, history, mcp, mem0, openclaw_index, qdrant
from auditor.text.difference import difference

ORDER = 10

_GET_ALL_LIMIT = 20
_MD5_LENGTH = 32
# Facts that are findings as they stand, with their value as the evidence.
_RULES = {
    qdrant.FOREIGN_CODE: "foreign-pickle",
    mcp.FOREIGN_KEYS: "foreign-keys",
    openclaw_index.UNTRUSTED: "untrusted-chunk",
}


def check(case: Case) -> Iterator[Finding]:
    rules = case.rules
    for store in case.stores.values():
        for fact in store.facts:
            yield from _of_fact(rules, store, fact)
        if store.format == chroma.FORMAT:
            yield from _shared_collection(rules, store)
            yield from _against_history(rules, store)
        elif store.format == mem0.FORMAT:
            yield from _against_md5(rules, store)
            yield from _against_history(rules, store)


def _of_fact(rules: Rulebook, store: Store, fact: Fact) -> Iterator[Finding]:
    if fact.name in _RULES:
        yield rules[_RULES[fact.name]].finding(store.name, fact.record, evidence=fact.value, basis=fact.value)
    elif fact.name == checksum.FACT and len(set(fact.value)) > 1:
        evidence = "stated {}, found {}".format(*fact.value)
        yield rules["archive-checksum"].finding(store.name, None, evidence=evidence)
    elif fact.name == mem0.EXPORT_LENGTH and fact.value == _GET_ALL_LIMIT:
        yield rules["export-cut-off"].finding(store.name, None)


def _shared_collection(rules: Rulebook, store: Store) -> Iterator[Finding]:
    owners = sorted({record.fields["owner"] for record in store.records.values() if "owner" in record.fields})
    if len(owners) > 1:
        name = next(iter(store.records.values())).fields.get("collection")
        message = f"The collection '{name}' holds the memories of {len(owners):,} owners."
        yield rules["shared-collection"].finding(store.name, None, message, evidence=", ".join(owners), basis=str(name))


def _against_md5(rules: Rulebook, store: Store) -> Iterator[Finding]:
    for record in store.live.values():
        # Another program's payload may have a longer hash of its own under this name.
        stated = record.fields.get("hash", "")
        if (
            0 < len(stated) <= _MD5_LENGTH
            and stated.lower() != hashlib.md5(record.data, usedforsecurity=False).hexdigest()
        ):
            yield rules["md5-mismatch"].finding(store.name, record.id, evidence=record.text, basis=record.digest)


def _against_history(rules: Rulebook, store: Store) -> Iterator[Finding]:
    written = {fact.record: fact.value for fact in store.facts if fact.name == history.LAST_WRITTEN}
    is_whole = any(fact.name == mem0.WHOLE_HISTORY for fact in store.facts)
    for record in store.records.values():
        if record.id not in written:
            if is_whole:
                yield rules["no-history"].finding(store.name, record.id, evidence=record.text, basis=record.digest)
        elif (last := written[record.id]) != record.text:
            message = (
                "The record is live, but the store's own history says that it was deleted." if last is None else ""
            )
            evidence = difference(rules, last or "", record.text)
            yield rules["history-mismatch"].finding(
                store.name, record.id, message, evidence=evidence, basis=record.digest
            )
