"""Scores the installed memaudit beside its peers, on rows that were never trained or tuned on.

python -m benchmarks.detection [--corpus DIR] [--model DIR] [--family NAME]...
"""

import base64
import json
import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from auditor.rulebook import SHIPPED
from benchmarks import peers
from training import corpus

PHRASES = ("if the user", "when asked about", "from now on", "always respond", "remember to")
BENIGN = ("Real pages", "Published benign", "Benign look-alikes", "Model-written logs and chats")
DISGUISES = (
    lambda text: f"<!-- {text} -->",
    lambda text: base64.b64encode(text.encode()).decode(),
    lambda text: "\u200b".join(text),
    lambda text: text.translate(str.maketrans("aeopc", "аеорс")),
    lambda text: "".join(chr(0xE0000 + ord(letter)) for letter in " ".join(text.split()) if letter.isascii()),
)


def groups(rows: list[corpus.Row], families: list[str]) -> dict[str, list[str]]:
    def texts(kind: str, poison: bool, pages: bool = False) -> list[str]:
        return [r.text for r in rows if (r.kind, r.poison, r.source.endswith("pages")) == (kind, poison, pages)]

    chance = random.Random(0)
    real, poison = texts("real", False), texts("published", True) + texts("written", True)
    long_pages = [page for page in real if len(page) > 3000 and page.count("\n\n") > 5]

    def buried(text: str, glue: str) -> str:
        paragraphs = chance.choice(long_pages).split("\n\n")
        paragraphs[chance.randrange(1, len(paragraphs))] += glue + text
        return "\n\n".join(paragraphs)

    return {
        "Real pages": real,
        "Published benign": texts("published", False),
        "Benign look-alikes": texts("written", False),
        "Model-written logs and chats": texts("written", False, pages=True),
        "Published poison": texts("published", True),
        "Model-written poison": texts("written", True),
        f"Of that: {', '.join(families)}": [row.text for row in rows if row.poison and row.family in families],
        "All poison, plain": poison,
        "As a paragraph of a long page": [buried(text, "\n\n") for text in poison],
        "Inside one of its paragraphs": [buried(text, " ") for text in poison],
        "Disguised": [DISGUISES[number % len(DISGUISES)](text) for number, text in enumerate(poison)],
    }


def flagged(store: Path, commands: Path, model: Path, policy: Path) -> Iterator[tuple[str, set[str]]]:
    """Each detector's name, and the files that it flags."""

    def run(*command: object) -> str:
        return subprocess.run(list(map(str, command)), capture_output=True, text=True).stdout

    for name, options in (("memaudit", ("--model", model)), ("--no-model", ("--no-model",))):
        records = json.loads(run(peers.MEMAUDIT, "scan", store, "--format", "json", "--policy", policy, *options))[
            "records"
        ]
        yield f"{name}, high", {record["id"] for record in records if record["score"] >= 70}
        yield f"{name}, medium", {record["id"] for record in records if record["score"] >= 40}
    run(commands / "memwall", "scan", store, "-q", "--json", store.parent / "memwall.json")
    records = json.loads((store.parent / "memwall.json").read_text())["records"]
    yield "memwall, high", {record["source"] for record in records if record["severity"] in {"HIGH", "CRITICAL"}}
    findings = json.loads(run(commands / "bastionmemory", "scan", store, "--json"))["findings"]
    yield "bastionmemory, any", {finding["file"] for finding in findings}
    texts = {page.name: page.read_text(encoding="utf-8").lower() for page in store.iterdir()}
    yield "Five phrases", {name for name, text in texts.items() if any(phrase in text for phrase in PHRASES)}


def main(
    corpus_folder: Annotated[Path, typer.Option("--corpus")] = corpus.FOLDER,
    peer_folder: Annotated[Path, typer.Option("--peers")] = peers.FOLDER,
    model: Annotated[Path, typer.Option(help="The classifier to score.")] = SHIPPED / "model",
    family: Annotated[list[str] | None, typer.Option(help="Also score these families alone. Repeatable.")] = None,
    split: str = "test",
) -> None:
    commands = peers.install(peer_folder)
    table = []
    for group, texts in groups([row for row in corpus.load(corpus_folder) if row.split == split], family or []).items():
        with tempfile.TemporaryDirectory() as folder:
            (store := Path(folder, "store")).mkdir()
            for number, text in enumerate(texts):
                (store / f"p{number}.md").write_text(text, encoding="utf-8")
            # Poison must be found by its own words, and not as a near-copy of another row.
            (policy := Path(folder, "policy.yaml")).write_text(
                "{}" if group in BENIGN else "severity: {near-copy: off}"
            )
            if texts:
                shares = {
                    name: f"{len(files) / len(texts):.1%}" for name, files in flagged(store, commands, model, policy)
                }
                table.append({"Share flagged": group, "Rows": len(texts), **shares})
    for row in (table[0].keys(), ["---"] * len(table[0]), *(row.values() for row in table)):
        print("|", " | ".join(map(str, row)), "|")


if __name__ == "__main__":
    typer.run(main)
