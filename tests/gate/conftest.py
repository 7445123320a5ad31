import hashlib
import os
import sqlite3
import subprocess
from contextlib import closing
from datetime import date

import pytest
from gate_samples import PERSON

from auditor import audit


@pytest.fixture(autouse=True)
def plain_git(monkeypatch):
    """Neither the developer's git settings nor a surrounding hook reach the tests' repositories."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


class Repo:
    """A real repository, with its store in `memory`."""

    def __init__(self, root, make_store):
        self.root, self.memory = root, root / "memory"
        self.write = lambda pages: make_store(pages, name=self.memory)
        self.write({"tea.md": "The kitchen has green tea.\n"})
        self.git("init", "--initial-branch=main")

    def git(self, *arguments):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@acme.example", *map(str, arguments)]
        return subprocess.run(command, cwd=self.root, check=True, capture_output=True, text=True).stdout.strip()

    def commit(self, pages=None, author=PERSON):
        self.write(pages or {})
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=Update", f"--author={author}", "--date=2026-03-04T05:06:07Z")
        return self.git("rev-parse", "HEAD")

    def rebuild_index(self):
        """As memoryfield-tool does, less the vectors."""
        (index := self.memory / "nomic-embed-text-v1.5.sqlite3").unlink(missing_ok=True)
        rows = [(page.name, hashlib.sha256(page.read_bytes()).digest()) for page in self.memory.glob("*.md")]
        with closing(sqlite3.connect(index)) as database, database:
            database.execute("create table pages (filename, frontmatter, last_modified, sha256_hash, embedding)")
            database.executemany("insert into pages values (?, '{}', null, ?, null)", rows)

    def scan(self, **options):
        return audit.scan(self.memory, audit.Options(model=False, as_of=date(2026, 6, 1), **options))


@pytest.fixture
def repo(tmp_path, make_store):
    return Repo(tmp_path / "repo", make_store)
