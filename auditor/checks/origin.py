"""An untrusted origin adds to a content finding. Only the source counts: a record's claim to trust changes nothing."""

from collections.abc import Iterator

from auditor import trust
from auditor.case import Case
from auditor.fields import quote
from auditor.model import Finding, Severity

ORDER = 45


def check(case: Case) -> Iterator[Finding]:
    needs_review: dict[tuple[str, str], bool] = {}
    for finding in case.findings:
        if finding.category == "content" and finding.record is not None:
            key = finding.store, finding.record
            needs_review[key] = needs_review.get(key, False) or finding.severity is not Severity.LOW
    for (store, id), review in needs_review.items():
        record = case.stores[store].live.get(id)
        if record and trust.is_untrusted_source(record.fields.get("source_uri", ""), case.policy.trusted_sources):
            severity = Severity.MEDIUM if review else Severity.LOW
            yield case.rules["untrusted-origin"].finding(store, id, severity=severity, **quote(record, "source_uri"))
