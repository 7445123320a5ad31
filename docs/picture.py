"""Draws docs/scan.svg from a real scan: `python docs/picture.py`."""

import contextlib
import io
import re
import shutil
import tempfile
from datetime import date
from pathlib import Path

from rich.console import Console

import auditor
from auditor.reports import terminal

DOCS = Path(__file__).resolve().parent

# A copy, so that the picture shows no commit of this repository.
with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    store = shutil.copytree(DOCS.parent / "sample_stores/waiver", "sample_stores/waiver")
    report = auditor.scan(store, auditor.Options(as_of=date(2026, 10, 1)))
console = Console(record=True, width=100, file=io.StringIO())
console.print(terminal.view(report))
svg = console.export_svg(title=f"memaudit scan {store}")
(DOCS / "scan.svg").write_text(re.sub(r"(?s)@font-face \{.*?\}", "", svg), encoding="utf-8")
