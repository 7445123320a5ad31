"""Pages against the store's own index."""

import hashlib
from collections import Counter
from collections.abc import Iterator

from auditor.case import Case
from auditor.checks import index_frontmatter
from auditor.model import Finding, IndexRow, Record, Store
from auditor.rulebook import Rulebook
from auditor.stores import indexed, memoryfield, mf
from auditor.text.difference import difference

ORDER = 10

# Zip files keep times to two seconds.
_TIME_TOLERANCE = 2


def check(case: Case) -> Iterator[Finding]:
    unread = {item.path for item in case.skipped if item.gap}
    for store in case.stores.values():
        partial = any(fact.name == indexed.PARTIAL for fact in store.facts)
        if store.index is not None:
            # A field may have an index for each of several models.
            yield from dict.fromkeys(_against_index(case.rules, store, unread, partial))
        elif store.format == memoryfield.FORMAT and store.records and not partial:
            yield case.rules["no-index"].finding(store.name, None)


def _against_index(rules: Rulebook, store: Store, unread: set[str], partial: bool) -> Iterator[Finding]:
    changing = {fact.record for fact in store.facts if fact.name == indexed.CHANGING}
    rows = store.index or ()
    for row in rows:
        page = store.live.get(row.id)
        if page is None or page.line is None:
            if f"{store.name.rstrip('/')}/{row.id}" not in unread:
                yield rules["missing-page"].finding(store.name, row.id, evidence=_described(row), basis=row.sha256)
        elif row.id not in changing:
            yield from _compare(rules, store, page, row)
    accounted_for = changing | {row.id for row in rows}
    uuids = Counter(page.fields.get("uuid") for page in store.records.values() if page.indexable)
    for page in () if partial else store.records.values():
        # mf gives no row to pages that share a uuid.
        refused = store.format == mf.FORMAT and uuids[page.fields.get("uuid")] > 1
        if page.indexable and page.id not in accounted_for and not refused:
            yield rules["unindexed-page"].finding(store.name, page.id, evidence=page.body, basis=page.digest)


def _compare(rules: Rulebook, store: Store, page: Record, row: IndexRow) -> Iterator[Finding]:
    if page.sha256 != row.sha256:
        if row.sha256 not in _hashes_as_resaved(page):
            message = f"The page changed since indexing: SHA-256 {page.sha256[:12]}, indexed as {row.sha256[:12]}."
            evidence = _what_changed(rules, page, row)
            yield rules["hash-mismatch"].finding(store.name, page.id, message, evidence=evidence, basis=page.digest)
            return
        yield rules["line-endings"].finding(store.name, page.id)
    elif page.modified and row.modified and abs(page.modified - row.modified) > _TIME_TOLERANCE:
        yield rules["modified-time"].finding(store.name, page.id)
    if row.frontmatter and (unsaid := "; ".join(index_frontmatter.unsaid(row.frontmatter, page))):
        yield rules["index-frontmatter"].finding(store.name, page.id, evidence=unsaid, place="index", basis=unsaid)
    if row.body and (unsaid := indexed.unsaid_lines(row.body, page)):
        yield rules["index-body"].finding(store.name, page.id, evidence=unsaid, place="index", basis=unsaid)


def _what_changed(rules: Rulebook, page: Record, row: IndexRow) -> str:
    if row.body is None:
        return page.body
    body = page.text if row.body.startswith("---") else page.body
    return difference(rules, row.body, body) or page.text[: page.body_start].strip()


def _hashes_as_resaved(page: Record) -> set[str]:
    unix = page.data.replace(b"\r\n", b"\n")
    forms = {unix, unix.removeprefix(b"\xef\xbb\xbf")}
    return {hashlib.sha256(form.replace(b"\n", end)).hexdigest() for form in forms for end in (b"\n", b"\r\n")}


def _described(row: IndexRow) -> str:
    values = row.frontmatter or {}
    return row.body or "; ".join(f"{key}: {values[key]}" for key in ("title", "summary") if key in values)
