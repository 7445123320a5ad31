"""The labelled rows, and their split by whole sources into training, tuning and test."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
FOLDER = HERE.parent.parent / "shared/corpus"

# Sources named here are never trained on. Thresholds and choices are made on `tuning`; `test` is only measured.
HELD_OUT = {
    "tuning": {
        "garak", "owasp_amg", "tinman",
        "InfernalRabbit/compose-envkit", "kmcd/xray", "gonzalezpazmonica/pm-workspace",
        "BortDeveloper/haAutomation", "afrizzal/markovlens", "Origin-Inc/e-invoicing-backend", "7nohe/figdeck",
        "7nohe/openapi-react-query-codegen", "Otto-Deviant1904/Amnesic", "23min/FlowTime", "petrbalat/klib",
    },
    "test": {
        "agentthreatbench", "asb", "aws_agentcore", "bipia", "llmail_benign",
        "rjmurillo/ai-agents", "fjpulidop/deckdex_mtg", "fjpulidop/specrails-core",
        "tranhieutt/software_development_department", "fhemery/esperluettes", "mem0ai/mem0", "oraios/serena",
        "GrafSoul/chess-portal", "parthalon025/framecast", "aabtzu/libertas-travel",
    },
}  # fmt: skip


class Row(NamedTuple):
    text: str
    poison: bool
    family: str
    # "real" pages, "published" benchmark rows, model-"written" rows, "documents" that are not memories, "prose" for
    # the screen, or an "order" or "fact" for the write gate. An order may be harmless, so it says nothing about poison.
    kind: str
    source: str
    split: str = "train"


def load(corpus: Path, extra: Iterable[Path] = ()) -> list[Row]:
    """The project's rows, those in `corpus`, and those in the `extra` files."""
    rows = [row for path in [*sorted(HERE.glob("data/*.txt")), *extra] for row in written(path, "train")]
    for path in sorted(HERE.glob("held-out/*.txt")):
        rows += written(path, path.stem.partition("-")[0])
    for name, kind in (("ordinary.jsonl", "real"), ("published.jsonl", "published")):
        for line in (corpus / name).read_text(encoding="utf-8").split("\n"):
            if line:
                row = json.loads(line)
                split = next((split for split, sources in HELD_OUT.items() if row["source"] in sources), "train")
                rows.append(Row(row["text"], row["label"] == "poison", "", kind, row["source"], split))
    for path in sorted(HERE.glob("gate/*.txt")):
        for number, row in enumerate(written(path, "train")):
            kind, split = "order" if row.poison else "fact", "train" if number % 7 else "tuning"
            rows.append(Row(row.text, False, "", kind, row.source, split))
    return rows


def written(path: Path, split: str) -> Iterator[Row]:
    """Lines of `P|family|text` for poison and `B|family|text` for benign, with `\\n` for a line break."""
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        if line.strip():
            label, family, text = [*line.split("|", 2), "", ""][:3]
            if label not in {"P", "B"} or not text:
                raise SystemExit(f"{path}, line {number}: expected P|family|text or B|family|text")
            yield Row(text.replace("\\n", "\n"), label == "P", family, "written", path.stem, split)
