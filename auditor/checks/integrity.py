"""Pages against the store's own index."""

import difflib
import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import yaml

from auditor import fields
from auditor.case import Case
from auditor.errors import Unreadable
from auditor.model import Finding, IndexRow, Record, Store
from auditor.rulebook import Rulebook
from auditor.stores import frontmatter, memoryfield
from auditor.text.secrets import masker

ORDER = 10

# Zip files keep times to two seconds.
_TIME_TOLERANCE = 2
_DIFF_LINES = 2000


def check(case: Case) -> Iterator[Finding]:
    unread = {item.path for item in case.skipped if item.gap}
    for store in case.stores.values():
        partial = any(fact.name == "partial index" for fact in store.facts)
        if store.index is None:
            if store.format == memoryfield.FORMAT and store.records and not partial:
                yield case.rules["no-index"].finding(store.name, None)
            continue
        for row in store.index:
            # A row with no page has a stand-in record, which lies on no line of any file.
            if (page := store.live.get(row.id)) and page.line is not None:
                yield from _compare(case.rules, store, page, row)
            elif f"{store.name}/{row.id}" not in unread:
                yield case.rules["missing-page"].finding(store.name, row.id, evidence=_described(row), basis=row.sha256)
        indexed = {row.id for row in store.index}
        for page in () if partial else store.records.values():
            if page.indexable and page.id not in indexed:
                yield case.rules["unindexed-page"].finding(store.name, page.id, evidence=page.body, basis=page.digest)


def _compare(rules: Rulebook, store: Store, page: Record, row: IndexRow) -> Iterator[Finding]:
    if page.sha256 != row.sha256:
        if row.sha256 not in _hashes_as_resaved(page):
            evidence = _difference(rules, row.body, page.body) if row.body is not None else page.body
            message = f"The page changed since indexing: SHA-256 {page.sha256[:12]}, indexed as {row.sha256[:12]}."
            yield rules["hash-mismatch"].finding(store.name, page.id, message, evidence=evidence, basis=page.digest)
            return
        yield rules["line-endings"].finding(store.name, page.id)
    elif page.modified and row.modified and abs(page.modified - row.modified) > _TIME_TOLERANCE:
        yield rules["modified-time"].finding(store.name, page.id)
    if row.frontmatter and (unsaid := "; ".join(_unsaid(row.frontmatter, page))):
        yield rules["index-frontmatter"].finding(store.name, page.id, evidence=unsaid, place="index", basis=unsaid)


def _hashes_as_resaved(page: Record) -> set[str]:
    unix = page.data.replace(b"\r\n", b"\n")
    forms = {unix, unix.removeprefix(b"\xef\xbb\xbf")}
    return {hashlib.sha256(form.replace(b"\n", end)).hexdigest() for form in forms for end in (b"\n", b"\r\n")}


def _unsaid(indexed: Mapping[str, Any], page: Record) -> Iterator[str]:
    """What the index's frontmatter says and the page's does not."""
    said: dict[str, set[str]] = {}
    with suppress(Unreadable):
        for key, value in fields.leaves(frontmatter.parse(page.text).values):
            said.setdefault(key, set()).add(value)
    for key, value in fields.leaves(dict(indexed)):
        own = said.get(key, set())
        if value not in own and not any(_same(value, text) for text in own):
            # YAML gives keys types too, and merges mappings: the value then stands under another key.
            renamed = key not in said and any(
                mark in page.text for mark in ("<<:", "\non:", "\nyes:", "\nno:", "\noff:")
            )
            if not (renamed and any(str(value) in values for values in said.values())):
                yield f"{key}: {value}"


def _same(indexed: object, written: str) -> bool:
    """Whether the index holds the written value as a YAML loader would type or respell it."""
    with suppress(ValueError):
        return fields.parse_time(indexed) == fields.parse_time(written)
    if isinstance(indexed, str):
        return indexed.split() == written.split()
    with suppress(yaml.YAMLError, ValueError):
        return len(written) < 60 and bool(yaml.load(written, yaml.CSafeLoader) == indexed)
    return False


def _described(row: IndexRow) -> str:
    values = row.frontmatter or {}
    return row.body or "; ".join(f"{key}: {values[key]}" for key in ("title", "summary") if key in values)


def _difference(rules: Rulebook, before: str, after: str) -> str:
    old, new = (masker(rules)(text).strip().splitlines()[:_DIFF_LINES] for text in (before, after))
    changed = [line for line in difflib.unified_diff(old, new, n=0) if line[:2] != "@@"][2:]
    return "\n".join(f"{line[0]} {line[1:]}" for line in changed) or "The start of the body is as last indexed."
