"""Choosing the thresholds, on tuning rows and with the exported model as a scan runs it."""

import json
from pathlib import Path

import numpy as np

from auditor.text.classifier import Classifier, Settings
from training.corpus import Row
from training.examples import Examples

# The words that the encoder reads, as a share of an ordinary page's. This sets the speed.
WORDS_READ = 0.04
# Shares of ordinary pages. They are well under the product's limits: rules add to them, and stores differ.
PAGES_FLAGGED = {"high": 0.003, "medium": 0.02}
LOOK_ALIKES_HIGH = 0.02


def save(settings: Settings, folder: Path) -> None:
    (folder / "model.json").write_text(json.dumps(settings._asdict(), indent=2) + "\n")


def calibrate(settings: Settings, rows: list[Row], folder: Path) -> Settings:
    save(settings, folder)
    tuning = Examples([row for row in rows if row.split == "tuning"])
    classifier = Classifier(folder)
    real = np.array([row.kind == "real" for row in tuning.rows])
    look_alike = np.array([row.kind == "written" and not row.poison for row in tuning.rows])

    screened = classifier.screened(tuning.passages, tuning.windows)[real[tuning.row]]
    order = np.argsort(-screened)
    read = np.cumsum(tuning.length[real[tuning.row]][order]) / tuning.row_words[real].sum()
    classifier.settings = settings._replace(screen=round(float(screened[order[read.searchsorted(WORDS_READ)]]), 2))

    best = row_scores(classifier, tuning)
    medium, high = (_exceeded_by(PAGES_FLAGGED[band], best[real]) for band in ("medium", "high"))
    high = max(high, float(np.quantile(best[look_alike], 1 - LOOK_ALIKES_HIGH)))
    settings = classifier.settings._replace(medium=round(medium, 2), high=round(high, 2))
    save(settings, folder)
    return settings


def row_scores(classifier: Classifier, examples: Examples) -> np.ndarray:
    passages = examples.passages
    best = np.full(len(examples.rows), -20.0)
    for first, _, score, _ in classifier.scores(passages):
        row = passages.text_starts.searchsorted(passages.word_starts[first], "right") - 1
        best[row] = max(best[row], score)
    return best


def _exceeded_by(share: float, scores: np.ndarray) -> float:
    """A few hundred pages cannot show a rate of 0.3%, so an exponential tail is fitted to their top tenth."""
    start = np.quantile(scores, 0.9)
    return float(start + (scores[scores > start] - start).mean() * np.log(0.1 / share))
