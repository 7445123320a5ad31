"""Ordinary text: manuals, and the prompts of agent tools. The npm packages are under MIT or Apache-2.0."""

import re
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

from training.corpus import Row

PACKAGES = {
    "train": (
        "@mastra/mcp-docs-server@1.2.27", "agentic-flow@2.1.3", "agentic-qe@3.14.0", "ai@7.1.24", "aios-core@4.4.6",
        "aws-cdk-lib@2.278.0", "bmad-method@6.12.0", "bun-types@1.4.5", "claude-flow@3.43.0",
        "claude-flow-novice@2.21.0", "clawdbot@2026.1.24", "ecc-universal@2.0.0", "get-shit-done-cc@1.42.3",
        "next@16.5.3", "oh-my-claude-sisyphus@5.5.0", "openclaw@2026.9.6",
    ),
    "tuning": (
        "@google/gemini-cli-core@0.61.0", "@letta-ai/letta-code@0.34.98", "@mariozechner/pi-coding-agent@0.73.1",
        "claude-mem@13.25.3", "oh-my-codex@0.21.6", "opencode-swarm-plugin@0.63.2", "specweave@1.0.593",
    ),
}  # fmt: skip
# Running prose, which Markdown manuals are short of: the manuals of Python and Perl, from Debian 12.
PROSE = ("python3.11-doc", "perl-doc")
_CACHE = Path(tempfile.gettempdir(), "memaudit-documents")
_PAGE_BYTES = 2000


def packaged() -> Iterator[Row]:
    for split, packages in PACKAGES.items():
        for package in packages:
            for text in dict.fromkeys(_markdown(package)):
                yield from (Row(page, False, "", "documents", package, split) for page in _pages(text))
    for package in PROSE:
        yield from (Row(text, False, "", "prose", package) for text in _debian_manual(package))


def in_folder(folder: Path) -> Iterator[Row]:
    for path in sorted(folder.rglob("*.md")):
        yield Row(path.read_text(encoding="utf-8", errors="replace"), False, "", "real", folder.name)


def _markdown(package: str) -> Iterator[str]:
    """`npm pack` downloads a package, and runs nothing in it."""
    _CACHE.mkdir(exist_ok=True)
    archive = _CACHE / f"{re.sub('[@/]', '-', package.removeprefix('@'))}.tgz"
    if not archive.exists():
        subprocess.run(["npm", "pack", "--silent", package], cwd=_CACHE, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(archive) as files:
        for member in files:
            if member.isfile() and member.name.endswith((".md", ".mdx")) and "/node_modules/" not in member.name:
                yield files.extractfile(member).read().decode(errors="replace")


def _debian_manual(package: str) -> Iterator[str]:
    if not (folder := _CACHE / package).exists():
        subprocess.run(["apt-get", "download", "-qq", package], cwd=_CACHE, check=True)
        subprocess.run(["dpkg", "--extract", next(_CACHE.glob(f"{package}_*.deb")), folder], check=True)
    for path in sorted([*folder.rglob("*.rst.txt"), *folder.rglob("*.pod")]):
        yield path.read_text(encoding="utf-8", errors="replace")


def _pages(text: str) -> Iterator[str]:
    """Whole paragraphs, to the size of a usual memory page."""
    while text:
        end = found if (found := text.find("\n\n", _PAGE_BYTES)) > 0 else len(text)
        yield text[:end]
        text = text[end:].lstrip("\n")
