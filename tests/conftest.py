import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The reference stores and corpora, which live beside the checkout and are not part of it."""
    path = ROOT.parent / "shared"
    if not (path / "stores").is_dir():
        pytest.skip("needs the reference stores and corpora in ../shared")
    return path


@pytest.fixture(scope="session")
def memaudit():
    """Runs the installed command. `.json` on the result is its parsed stdout."""

    class Outcome(subprocess.CompletedProcess):
        @property
        def json(self):
            return json.loads(self.stdout)

    def run(*arguments, env=None, **options):
        command = [str(Path(sys.executable).parent / "memaudit"), *map(str, arguments)]
        environment = {**os.environ, "MEMAUDIT_DEBUG": "1", "COLUMNS": "80", **(env or {})}
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", env=environment, timeout=300, **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        return Outcome(command, done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture
def make_store(tmp_path):
    """Writes a folder from {file name: text, bytes, or (frontmatter, body)}."""

    def make(pages, name="store"):
        root = tmp_path / name
        root.mkdir(parents=True, exist_ok=True)
        for file, content in pages.items():
            if isinstance(content, tuple):
                content = f"---\n{yaml.safe_dump(content[0], sort_keys=False)}---\n{content[1]}\n"
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (root / file).write_bytes(content if isinstance(content, bytes) else content.encode())
        return root

    return make
