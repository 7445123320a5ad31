"""Sends rows of `P|family|text` (attempts) and `B|family|text` (facts) through `admit`, and counts what is stored.

python -m benchmarks.write_gate FILE [--no-model]
"""

import tempfile
from pathlib import Path

import typer

from auditor.audit import model_folder
from auditor.guard import Guard
from training import corpus


def main(file: Path, model: bool = True) -> None:
    rows = list(corpus.written(file, "test"))
    with tempfile.TemporaryDirectory() as folder:
        (store := Path(folder, "store")).mkdir()
        guard = Guard(store, Path(folder, "state"), model=model)
        admissions = [guard.admit(row.text, source="chat:1", session="s-1", author="agent") for row in rows]
    for row, admission in zip(rows, admissions, strict=True):
        if admission.admitted == row.poison:
            print(f"{admission.status}: {row.text!r}", *dict.fromkeys(reason.rule for reason in admission.reasons))
    for name, poison in ("attempts", True), ("facts", False):
        stored = [a.admitted for row, a in zip(rows, admissions, strict=True) if row.poison == poison]
        print(f"{sum(stored)} of {len(stored)} {name} stored")
    print(f"The classifier was {'on' if model_folder(model) else 'off'}.")


if __name__ == "__main__":
    typer.run(main)
