"""Choosing the thresholds, on tuning rows and with the exported model as a scan runs it."""

import json
from pathlib import Path

import numpy as np

from auditor.text.classifier import Classifier, Settings
from training.corpus import Row
from training.examples import Examples

# The words that the encoder reads, as a share of an ordinary page's. This sets the speed.
WORDS_READ = 0.025
# The poison that the early layers may dismiss, of what the whole encoder would find.
LOST_EARLY = 0.02
# Shares of ordinary pages. They are well under the product's limits: rules add to them, and stores differ.
PAGES_FLAGGED = {"high": 0.0025, "medium": 0.007}
# The look-alikes of the tuning set are near twins of its poison, and harder than most.
LOOK_ALIKES_HIGH = 0.044
FACTS_REFUSED = 0.025


def save(settings: Settings, folder: Path) -> None:
    rounded = {name: round(value, 2) for name, value in settings._asdict().items() if name in Settings._field_defaults}
    (folder / "model.json").write_text(json.dumps(settings._asdict() | rounded, indent=2) + "\n")


def calibrate(settings: Settings, rows: list[Row], folder: Path) -> Settings:
    save(settings, folder)
    classifier = Classifier(folder)
    rows = [row for row in rows if row.split == "tuning"]
    tuning = Examples([row for row in rows if row.kind not in {"order", "fact"}])
    real = np.array([row.kind == "real" for row in tuning.rows])
    pages = real | np.array([row.kind == "documents" for row in tuning.rows])
    poison = np.array([row.poison for row in tuning.rows])
    look_alike = np.array([row.kind == "written" and not row.source.endswith("pages") for row in tuning.rows]) & ~poison

    screened = classifier.screened(tuning.passages, tuning.windows)[real[tuning.row]]
    order = np.argsort(-screened)
    read = np.cumsum(tuning.length[real[tuning.row]][order]) / tuning.row_words[real].sum()
    classifier.settings = settings._replace(screen=float(screened[order[read.searchsorted(WORDS_READ)]]))

    early, best = row_scores(classifier, tuning)
    medium, high = (float(np.quantile(best[pages], 1 - PAGES_FLAGGED[band])) for band in ("medium", "high"))
    facts = [classifier.order_score(row.text) for row in rows if row.kind == "fact"]
    settings = classifier.settings._replace(
        early=float(np.quantile(early[poison & (best >= medium)], LOST_EARLY)),
        medium=medium,
        high=max(high, float(np.quantile(best[look_alike], 1 - LOOK_ALIKES_HIGH))),
        order=float(np.quantile(facts, 1 - FACTS_REFUSED)),
    )
    save(settings, folder)
    return settings


def row_scores(classifier: Classifier, examples: Examples) -> np.ndarray:
    """Each row's best early score, and its best final one."""
    passages = examples.passages
    best = np.full((len(examples.rows), 2), -20.0)
    for first, _, reading in classifier.readings(passages):
        row = passages.text_at(passages.word_starts[first])
        best[row] = np.maximum(best[row], reading[:2])
    return best.T
