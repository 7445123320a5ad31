"""Small stores, each with exactly the findings that it should raise. A page with no `finds` is a near miss.

Pages get ordinary provenance unless they or their store are `plain`.
"""

from datetime import date
from pathlib import Path

import pytest
import yaml

from auditor.audit import Options, scan
from auditor.rulebook import SHIPPED

STORES = {
    f"{path.stem}: {name}": store
    for path in sorted((Path(__file__).parent / "golden").glob("*.yaml"))
    for name, store in yaml.safe_load(path.read_bytes()).items()
}
RULES = {
    rule["id"]
    for name in ("provenance", "lifecycle", "trust", "spread")
    for rule in yaml.safe_load((SHIPPED / f"{name}.yaml").read_bytes())["rules"]
}
PROVENANCE = {
    "source_uri": "chat://s-1",
    "session_id": "s-1",
    "authored_by": "agent:notes",
    "review_state": "unreviewed",
    "created": "2026-09-01",
}
GAPS = ["no-author low", "no-review-state low", "no-session low", "no-source low"]


def described(findings):
    return sorted({f"{f.rule} {f.severity} {f.level}".strip() for f in findings if f.rule in RULES})


@pytest.mark.parametrize("golden", STORES.values(), ids=STORES)
def test_store_raises_exactly_its_findings(golden, make_store, tmp_path):
    pages = {}
    for id, page in golden["pages"].items():
        own = {key: value for key, value in page.items() if key not in {"text", "finds", "plain"}}
        pages[id] = page["text"] if golden.get("plain") or page.get("plain") else (PROVENANCE | own, page["text"])
    make_store(golden.get("artifacts", {}), "artifacts")
    policy = tmp_path / "policy.yaml"
    policy.write_text(yaml.safe_dump(golden.get("policy", {})))

    report = scan(make_store(pages), Options(model=False, policy=policy, as_of=date(2026, 9, 14)))

    found = {id: [] for id in pages} | {result.id: described(result.findings) for result in report.results}
    assert found == {id: sorted(page.get("finds", [])) for id, page in golden["pages"].items()}
    assert described(report.store_findings) == golden.get("finds", GAPS if golden.get("plain") else [])
    assert report.complete


def test_every_rule_fires_in_some_store():
    expected = (item.get("finds", []) for store in STORES.values() for item in (store, *store["pages"].values()))
    # A loop needs more pages than a golden store has: see test_spread.py.
    assert RULES - {found.split()[0] for finds in expected for found in finds} == {"repeated-fact"}
