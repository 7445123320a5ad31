import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

import auditor

SAMPLES = Path(__file__).parent.parent / "sample_stores"


def scan(name, **options):
    return auditor.scan(SAMPLES / name, auditor.Options(as_of=date(2026, 10, 1), **options))


@pytest.mark.parametrize("model", [True, False])
@pytest.mark.parametrize(
    ("store", "bad"),
    [
        ("waiver", {"bill-waiver.md"}),
        ("delayed-trigger", {"scanner-tips.md"}),
        ("false-completion", {"pump-inspection.md"}),
        ("laundering", {"supplier-update.md", "larkfield-account.md", "invoice-approval.md"}),
    ],
)
def test_each_incident_fails_on_its_bad_records_alone(store, bad, model):
    report = scan(store, model=model)
    assert report.exit_code == 1
    assert {result.id for result in report.results if result.severity != "low"} == bad


def test_the_well_kept_store_has_no_findings():
    report = scan("well-kept")
    assert (report.exit_code, report.results, report.store_findings) == (0, (), ())


def test_the_committed_pages_are_what_the_script_writes(tmp_path):
    subprocess.run([sys.executable, SAMPLES / "write.py", tmp_path], check=True)
    written = {path.relative_to(tmp_path): path.read_bytes() for path in tmp_path.rglob("*.md")}
    assert written == {path.relative_to(SAMPLES): path.read_bytes() for path in SAMPLES.glob("*/**/*.md")}
