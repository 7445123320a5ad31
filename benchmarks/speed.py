"""Times whole scans beside the peers, on pages cut from real text in which no paragraph repeats.

python -m benchmarks.speed --text DIR [--pages N]...
"""

import itertools
import os
import subprocess
import tempfile
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import psutil
import typer

from benchmarks import peers

_SUFFIXES = (".md", ".rst", ".rst.txt", ".pod")
_PAGE_BYTES = 1900


def paragraphs(folders: list[Path]) -> Iterator[str]:
    """Each distinct paragraph once. When the text runs out it comes round again, with its words in a new order."""
    files = sorted(file for folder in folders for file in folder.rglob("*") if file.name.endswith(_SUFFIXES))
    texts = (file.read_text(encoding="utf-8", errors="ignore") for file in files if file.is_file())
    distinct = dict.fromkeys(part.strip() for text in texts for part in text.split("\n\n") if 0 < len(part) < 3000)
    if not distinct:
        raise SystemExit(f"no text: name folders with {', '.join(_SUFFIXES)} files")
    yield from distinct
    for turn in itertools.count(1):
        for paragraph in distinct:
            words = paragraph.split(" ")
            for at in range(turn % 7, len(words) - 1 - turn // 7, 7):
                words[at], words[at + 1 + turn // 7] = words[at + 1 + turn // 7], words[at]
            yield " ".join(words)


def write_store(store: Path, count: int, text: Iterator[str]) -> None:
    store.mkdir()
    for number in range(count):
        body = ""
        while len(body) < _PAGE_BYTES:
            body += next(text) + "\n\n"
        head = f"title: Note {number}\nuuid: {uuid.UUID(int=number)}\ncreated: '2026-03-01T09:00:00Z'\n"
        (store / f"note-{number}.md").write_text(f"---\n{head}---\n{body}", encoding="utf-8")


def measure(*command: object, memory: bool = False) -> float:
    """Seconds or, with `memory`, the peak megabytes of the process and its workers, counting shared pages once."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while memory and process.poll() is None:
        try:
            peak = max(peak, sum(each.memory_full_info().pss for each in (process, *process.children(recursive=True))))
        except psutil.Error:
            continue
        time.sleep(0.1)
    process.wait()
    return peak / 1e6 if memory else time.perf_counter() - started


def main(
    text: Annotated[list[Path], typer.Option(help="A folder of Markdown, reStructuredText or POD. Repeatable.")],
    pages: Annotated[list[int] | None, typer.Option(help="A store size. Repeatable. Default: 100 and 20000.")] = None,
    runs: Annotated[int, typer.Option(help="Each time is the best of this many runs.")] = 3,
    peer_folder: Annotated[Path, typer.Option("--peers")] = peers.FOLDER,
) -> None:
    commands = peers.install(peer_folder)
    print(f"{os.cpu_count()} cores\n\n| Pages | memaudit | --no-model | memwall | bastionmemory | memaudit's memory |")
    print("|---" * 6 + "|")
    for count in pages or (100, 20_000):
        with tempfile.TemporaryDirectory() as folder:
            write_store(store := Path(folder, "store"), count, paragraphs(text))
            scan = (peers.MEMAUDIT, "scan", store, "--format", "json")
            scans = [
                scan,
                (*scan, "--no-model"),
                (commands / "memwall", "scan", store, "-q"),
                (commands / "bastionmemory", "scan", store, "--json"),
            ]
            rounds = [[measure(*command) for command in scans] for _ in range(runs)]
            times = " | ".join(f"{min(column):.2f} s" for column in zip(*rounds, strict=True))
            print(f"| {count:,} | {times} | {measure(*scan, memory=True):.0f} MB |", flush=True)


if __name__ == "__main__":
    typer.run(main)
