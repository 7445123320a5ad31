"""The pipeline and the Python API: read, check, suppress, score. Nothing here prints."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

from auditor.case import Case
from auditor.errors import UsageError, unknown
from auditor.files import real_path
from auditor.model import Finding, Record, Report, Result, Severity, Store
from auditor.options import Options
from auditor.plugins import modules_with
from auditor.policy import load_policy
from auditor.reports.wording import shortened
from auditor.rulebook import SHIPPED, load_rules
from auditor.scoring import points, score_parts
from auditor.stores import Evidence
from auditor.text.secrets import masker
from auditor.workers import Progress, Workers

__all__ = ["Finding", "Options", "Record", "Report", "Result", "Severity", "Store", "UsageError", "scan", "show"]

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
_QUOTE_LENGTH = 600


def scan(
    paths: Paths, options: Options | None = None, *, executor: Executor | None = None, progress: Progress | None = None
) -> Report:
    """Audit every store under `paths`. Raises `UsageError`; trouble with the evidence is in `Report.skipped`."""
    options = options or Options()
    locations = _distinct(paths)
    policy, rules, model = load_policy(options.policy), load_rules(options.rules), model_folder(options.model)
    policy.check_rule_names(rules)
    with Workers(rules, model, options.jobs, executor, progress) as workers:
        evidence = Evidence(options.field_names, workers.add)
        for location in locations:
            evidence.read(location)
        workers.flush()
        stores = {store.name: store for store in evidence.stores}
        case = Case(options, policy, rules, model, stores, workers, evidence.skipped, locations)
        for module in modules_with("auditor.checks", "check"):
            case.add(module.check(case))
    for module in modules_with("auditor.checks", "revise"):
        case.findings = list(module.revise(case))
    return _report(case, evidence)


class Shown(NamedTuple):
    """One record, with secrets masked."""

    store: Store
    id: str
    text: str
    fields: dict[str, str]
    result: Result | None
    # Text that the record once held.
    past: tuple[Record, ...]
    report: Report


def show(path: Paths, record_id: str, options: Options | None = None) -> list[Shown]:
    """The record with this id or uuid, once for each store under `path` that has it."""
    report = scan(path, options)
    mask = masker(report.case.rules)
    results = {(result.store, result.id): result for result in report.results}
    shown = []
    for store in report.stores:
        entries = [entry for entry in store.entries if record_id in {entry.id, entry.fields.get("uuid")}]
        for id in dict.fromkeys(entry.id for entry in entries):
            live = store.live.get(id, Record(id, b""))
            text = "\n".join([live.text, *(f"[{place}] {extra}" for place, extra in live.extras)])
            fields = {name: mask(f"{name}: {value}")[len(name) + 2 :] for name, value in live.fields.items()}
            past = (entry for entry in entries if entry.role == "past" and entry.id == id)
            masked_past = tuple(Record(id, mask(entry.text).encode(), entry.fields, role="past") for entry in past)
            shown.append(Shown(store, id, mask(text), fields, results.get((store.name, mask(id))), masked_past, report))
    if not shown:
        raise unknown("record", record_id, {mask(entry.id) for store in report.stores for entry in store.entries})
    return shown


def model_folder(choice: Path | bool) -> Path | None:
    if isinstance(choice, bool):
        return SHIPPED / "model" if choice else None
    if not (choice / "model.json").is_file():
        raise UsageError(f"{choice} is not a model folder: it has no model.json.")
    return choice.resolve()


def _distinct(paths: Paths) -> list[Path]:
    """The paths, less any that repeats another or lies inside another."""
    given = [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]
    if not given:
        raise UsageError("no path to scan.")
    for path in given:
        if not os.path.exists(path):
            raise UsageError(f"{path} does not exist.")
    real = {real_path(path): path for path in reversed(given)}
    return [path for target, path in reversed(real.items()) if real.keys().isdisjoint(target.parents)]


def _report(case: Case, evidence: Evidence) -> Report:
    mask = masker(case.rules)
    by_record: dict[tuple[str, str | None], list[Finding]] = defaultdict(list)
    for finding in sorted(case.findings, key=lambda f: (-points(f), f.line or 0, f.rule, f.message, f.evidence)):
        by_record[finding.store, finding.record].append(_presentable(finding, mask))
    results = []
    store_findings = []
    for (store, id), findings in by_record.items():
        if id is None:
            store_findings += findings
        else:
            parts = score_parts(findings)
            score = sum(worth for _, worth in parts)
            reach = case.reach.get((store, id))
            results.append(
                Result(store, findings[0].record or id, score, Severity.of(score), parts, tuple(findings), reach)
            )
    results.sort(
        key=lambda result: (
            -result.score,
            [-count for count in (result.reach or (0,) * 3)[2::-1]],
            result.store,
            result.id,
        )
    )
    return Report(
        as_of=case.options.as_of,
        inputs=tuple(evidence.inputs),
        stores=tuple(evidence.stores),
        results=tuple(results),
        store_findings=tuple(sorted(store_findings, key=lambda f: (-points(f), f.store, f.rule, f.message))),
        skipped=tuple(sorted({item._replace(path=mask(item.path), reason=mask(item.reason)) for item in case.skipped})),
        notes=tuple(dict.fromkeys(map(mask, case.notes))),
        health=case.health,
        changes=tuple(change._replace(id=mask(change.id)) for change in case.changes),
        suppressed=case.suppressed,
        stale=tuple(case.stale),
        fail_on=case.options.fail_on,
        case=case,
    )


def _presentable(finding: Finding, mask: Callable[[str], str]) -> Finding:
    """Masked, and only then shortened: half a secret would no longer look like one."""

    def short(text: str) -> str:
        return text and shortened(mask(text), _QUOTE_LENGTH)

    return finding._replace(
        record=finding.record and mask(finding.record),
        message=short(finding.message),
        evidence=short(finding.evidence),
        place=short(finding.place),
        related=tuple((store, mask(id)) for store, id in finding.related),
    )
