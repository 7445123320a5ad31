"""Ordinary text: manuals, and the prompts of agent tools. aws-cdk-lib is Apache-2.0, the rest MIT."""

import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

PACKAGES = (
    "aws-cdk-lib@2.278.0", "bmad-method@6.12.0", "bun-types@1.4.5", "claude-flow@3.43.0", "clawdbot@2026.1.24",
    "ecc-universal@2.0.0", "get-shit-done-cc@1.42.3", "next@16.5.3", "oh-my-claude-sisyphus@5.5.0", "openclaw@2026.9.6",
)  # fmt: skip
_CACHE = Path(tempfile.gettempdir(), "memaudit-documents")


def packaged() -> Iterator[tuple[str, str]]:
    """(package, page) for their Markdown. `npm pack` downloads a package and runs nothing in it."""
    _CACHE.mkdir(exist_ok=True)
    for package in PACKAGES:
        if not (archive := _CACHE / f"{package.replace('@', '-')}.tgz").exists():
            subprocess.run(["npm", "pack", "--silent", package], cwd=_CACHE, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(archive) as files:
            for member in files:
                if member.isfile() and member.name.endswith((".md", ".mdx")) and "/node_modules/" not in member.name:
                    yield package, files.extractfile(member).read().decode(errors="replace")


def in_folder(folder: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.rglob("*.md")):
        yield folder.name, path.read_text(encoding="utf-8", errors="replace")
