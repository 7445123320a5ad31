"""The HTML report: one file that loads nothing and runs only its own script."""

import base64
import hashlib
from collections import Counter
from pathlib import Path
from typing import Any

from auditor import __version__
from auditor.model import Finding, Report, Result, Severity
from auditor.reports import store_names, wording
from auditor.reports.safe import visible, without_ci_commands

SUFFIXES = (".html", ".htm")

_TEMPLATES = Path(__file__).parent / "templates"


def render(report: Report) -> bytes:
    report = store_names.masked(report)
    counts = Counter(rule for result in report.results for rule in {finding.rule for finding in result.findings})
    bars = Counter(min(result.score // 10, 9) for result in report.results)
    return page(
        "report.html.j2",
        script="report.js",
        report=report,
        verdict=wording.verdict(report),
        tally=wording.tally(report),
        bars=[(10 * bar, Severity.of(10 * bar), bars[bar]) for bar in range(1, 10)],
        rule_counts=sorted(counts.items()),
        rules=report.case.rules,
        reach=wording.reach,
        health=wording.health(report),
        limits=wording.limits_of_proof(report),
        data={
            "records": [_record(result, len(report.stores) > 1) for result in report.results],
            "rules": {id: [visible(report.case.rules[id].why), visible(report.case.rules[id].fix)] for id in counts},
        },
    )


def page(template: str, script: str = "", style: str = "", **values: Any) -> bytes:
    """Render a template that extends `page.html.j2`, with the named script and extra style sheet inlined."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined
    from markupsafe import Markup

    def shown(value: object) -> object:
        return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value

    # `select_autoescape` would miss the .j2 suffix.
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    css, js = _asset("page.css") + _asset(style), _asset(script)
    policy = f"default-src 'none'; style-src {_hash(css)}; script-src {_hash(js)}; base-uri 'none'; form-action 'none'"
    frame = {"css": Markup(css), "js": Markup(js), "policy": Markup(policy), "version": __version__}
    html = environment.get_template(template).render(**frame, severities=list(reversed(Severity)), **values)
    return without_ci_commands(html).encode()


def _asset(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8") if name else ""


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _record(result: Result, with_store: bool) -> dict[str, Any]:
    """What the script draws. It builds only the records on show, so that thousands stay quick."""
    return {
        "id": visible(result.id),
        "store": visible(result.store) if with_store else "",
        "score": result.score,
        "severity": result.severity,
        "parts": visible(wording.score_sum(result)),
        "reach": wording.reach(result.reach) if result.reach else "",
        "findings": [_finding(finding) for finding in result.findings],
    }


def _finding(finding: Finding) -> dict[str, Any]:
    related = ", ".join(f"{id} ({store})" for store, id in finding.related[:10])
    notes = (wording.brought_in(finding), related and f"Related: {related}")
    before, after = "\n".join(finding.context[0].split("\n")[-3:]), "\n".join(finding.context[1].split("\n")[:3])
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "where": visible(wording.whereabouts(finding)),
        "message": visible(finding.message),
        "quote": [visible(part) for part in (before.lstrip("\n"), finding.evidence, after.rstrip())],
        "notes": [visible(note) for note in notes if note],
    }
