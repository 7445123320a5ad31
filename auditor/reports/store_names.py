"""Masking secrets in stores' names. A report keeps them whole, since they are the keys of `case.stores`."""

from collections.abc import Callable
from dataclasses import replace

from auditor.model import Finding, Report, Result
from auditor.text.secrets import masker


def masked(report: Report) -> Report:
    mask = masker(report.case.rules)
    if all(mask(store.name) == store.name for store in report.stores):
        return report
    stores = tuple(replace(store, name=mask(store.name)) for store in report.stores)
    return replace(
        report,
        stores=stores,
        results=tuple(masked_result(result, mask) for result in report.results),
        store_findings=tuple(_masked_finding(finding, mask) for finding in report.store_findings),
        changes=tuple(change._replace(store=mask(change.store)) for change in report.changes),
        case=replace(report.case, stores={store.name: store for store in stores}),
    )


def masked_result(result: Result, mask: Callable[[str], str]) -> Result:
    findings = tuple(_masked_finding(finding, mask) for finding in result.findings)
    return result._replace(store=mask(result.store), findings=findings)


def _masked_finding(finding: Finding, mask: Callable[[str], str]) -> Finding:
    related = tuple((mask(store), id) for store, id in finding.related)
    return finding._replace(store=mask(finding.store), related=related)
