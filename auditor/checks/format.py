"""Departures from the memoryfield spec, and field values that cannot be read."""

import re
from collections import Counter
from collections.abc import Iterator

from auditor.case import Case
from auditor.model import Finding, Store
from auditor.rulebook import Rulebook
from auditor.stores.markdown import is_instruction_file

ORDER = 10

PAGE_CAP = 8192
_PAGE_NAME = re.compile(r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.md")


def check(case: Case) -> Iterator[Finding]:
    for store in case.stores.values():
        for record in store.records.values():
            if problem := record.fields.get("unreadable"):
                yield case.rules["unreadable-field"].finding(store.name, record.id, evidence=problem)
        if store.format.startswith("memoryfield"):
            yield from _against_the_spec(case.rules, store)


def _against_the_spec(rules: Rulebook, store: Store) -> Iterator[Finding]:
    uuids = Counter(page.fields.get("uuid") for page in store.records.values())
    for page in store.records.values():
        if is_instruction_file(page.id):
            continue
        if not _PAGE_NAME.fullmatch(page.id):
            yield rules["page-name"].finding(store.name, page.id, evidence=page.id)
        if len(page.data) > PAGE_CAP and (size := len(page.text.encode())) > PAGE_CAP:
            yield rules["page-size"].finding(store.name, page.id, evidence=f"{size:,} bytes", basis="over the cap")
        if page.frontmatter_error:
            message = f"The frontmatter was scanned as text, because {page.frontmatter_error}."
            yield rules["broken-frontmatter"].finding(store.name, page.id, message, line=1)
        if (uuid := page.fields.get("uuid")) and uuids[uuid] > 1:
            yield rules["shared-uuid"].finding(store.name, page.id, evidence=f"uuid: {uuid}")
