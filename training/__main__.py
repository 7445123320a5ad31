"""Rebuilds the classifier: `python -m training --help`."""

import json
import random
from itertools import chain
from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer

from auditor.text.classifier import FORMAT_VERSION, Settings
from training import corpus, documents, export
from training.calibrate import calibrate
from training.encoder import Encoder
from training.examples import Examples, varied
from training.fit import FAMILIES, Tuner, load_tokenizer
from training.screen import ScreenNet, ScreenTrainer, vocabulary

ROOT = Path(__file__).parent.parent
BASE = "sentence-transformers/all-MiniLM-L6-v2"


def main(
    corpus_folder: Annotated[Path, typer.Option("--corpus", help="Holds the public rows.")] = corpus.FOLDER,
    pages: Annotated[list[Path] | None, typer.Option(help="A folder of your ordinary Markdown. Repeatable.")] = None,
    rows: Annotated[list[Path] | None, typer.Option(help="A file of your own labelled rows. Repeatable.")] = None,
    leave_out: Annotated[list[str] | None, typer.Option(help="A family not to train on. Repeatable.")] = None,
    output: Annotated[Path, typer.Option(help="The folder to write the model to.")] = ROOT / "rules/model",
    base: Annotated[str, typer.Option(help="A BERT model on huggingface.co.")] = BASE,
    epochs: int = 4,
    runs: Annotated[int, typer.Option(help="How many tunings of the encoder to average.")] = 2,
) -> None:
    """Train both stages, export them, and set their thresholds."""
    torch.manual_seed(0)
    # Each run gets a process and a core of its own.
    torch.set_num_threads(1)
    loaded = chain(corpus.load(corpus_folder, rows or ()), documents.packaged(), *map(documents.in_folder, pages or ()))
    labelled = [row for row in loaded if row.split != "test" and row.family not in (leave_out or ())]
    examples = Examples(varied(labelled, random.Random(0)))
    tuner = Tuner(base, examples)
    keys, meanings = word_meanings(base, examples, tuner.encoder)

    # A first screen finds the ordinary text that is worth the encoder's time.
    draft = ScreenTrainer(examples, keys, ScreenNet(meanings))
    draft.fit(suspicion=None, epochs=2)
    suspicion = draft.scores(np.arange(len(examples.row)))
    tuner.fit(suspicion, epochs, runs)
    screen = ScreenTrainer(examples, keys, ScreenNet(meanings))
    screen.fit(suspicion, epochs=6)

    output.mkdir(parents=True, exist_ok=True)
    export.export_encoder(tuner.encoder, load_tokenizer(base), tuner.used_pieces(suspicion), output)
    scale, offset = export.export_screen(screen, keys, examples.positives(suspicion)[::4], output)
    settings = Settings(FORMAT_VERSION, base, list(FAMILIES), scale, offset, screen_share=0.25)
    print(calibrate(settings, labelled, output))


def word_meanings(base: str, examples: Examples, encoder: Encoder) -> tuple[np.ndarray, np.ndarray]:
    """The screen's vocabulary, and each word as the mean of its pieces in the base model."""
    tokenizer = load_tokenizer(base)
    pieces = json.loads(tokenizer.to_str())["model"]["vocab"]
    keys, words = vocabulary(examples, [piece for piece in pieces if piece.isascii() and piece.isalpha()])
    compiled, table = tokenizer.compile(), encoder.words.weight.numpy()
    return keys, np.stack([table[list(compiled.encode(word[:20]).ids)[1:-1] or [0]].mean(0) for word in words])


if __name__ == "__main__":
    typer.run(main)
