import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from auditor.cli import build_app

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def anchors(text):
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", text)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[ROOT / "README.md"]
    for file, anchor in re.findall(r"\]\((?!https:)([\w./-]*)#?([\w-]*)\)", PAGES[page]):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target.read_text(encoding="utf-8")), anchor


def test_every_command_and_every_option_of_scan_is_documented():
    commands = typer.main.get_command(build_app()).commands
    manual = "\n".join(PAGES.values())
    assert [name for name in commands if not re.search(rf"(`|memaudit ){name}\b", manual)] == []
    options = (parameter.opts for parameter in commands["scan"].params if parameter.opts[0].startswith("-"))
    assert [names for names in options if not any(f"`{name}" in PAGES[ROOT / "docs/scan.md"] for name in names)] == []


def test_the_python_example_runs():
    example = re.search(r"(?s)```python\n(.*?)```", PAGES[ROOT / "docs/python.md"])[1]
    done = subprocess.run([sys.executable, "-c", example], cwd=ROOT, capture_output=True, text=True, check=True)
    assert "bill-waiver.md" in done.stdout
