"""The classifier: a screen over every window of text, and an encoder for the few that it passes on."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from auditor.errors import UsageError
from auditor.model import Severity
from auditor.rulebook import MAX_WEIGHT
from auditor.text.passages import Passages
from auditor.text.screen import Screen, Vocabulary
from auditor.text.windows import Windows, holding, windows, wording

FORMAT_VERSION = 1
MAX_TOKENS = 128


class Verdict(NamedTuple):
    # Offsets into `Passages.plain`.
    start: int
    end: int
    severity: Severity
    weight: int
    family: str


class Settings(NamedTuple):
    """model.json. Thresholds are logits."""

    format_version: int
    base_model: str
    families: list[str]
    # These turn the screen's whole numbers into a logit.
    screen_scale: float
    screen_offset: float
    # How much of the screen's logit is added to the encoder's. Their mistakes differ.
    screen_share: float
    # What a window needs to pass the screen, and then the encoder's early layers.
    screen: float = -np.inf
    early: float = -np.inf
    medium: float = 0
    high: float = 1
    # From where the write gate takes a text for an order.
    order: float = 0


class Reading(NamedTuple):
    early: float
    poison: float = -np.inf
    order: float = -np.inf
    family: str = ""


class Classifier:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with _loading(folder):
            settings = json.loads((folder / "model.json").read_bytes())
            if (version := settings["format_version"]) != FORMAT_VERSION:
                raise ValueError(f"it has format version {version}, and this release reads {FORMAT_VERSION}")
            self.settings = Settings(**settings)
            vocabulary = Vocabulary(np.load(folder / "screen-words.npy"))
        self._screen = Screen(vocabulary, _session(folder / "screen.onnx"), _session(folder / "screen-head.onnx"))
        # Boilerplate recurs across records, and a reading depends on nothing but its arguments.
        self._cached_read = lru_cache(maxsize=20_000)(self.read)

    def verdicts(self, passages: Passages, suspects: Sequence[int] = ()) -> Iterator[Verdict]:
        """Windows that read like poison. Those that hold an offset in `suspects` skip the screen."""
        medium, high = self.settings.medium, self.settings.high
        for first, end, reading in self.readings(passages, suspects):
            if (score := reading.poison) >= medium:
                severity, floor = (Severity.HIGH, high) if score >= high else (Severity.MEDIUM, medium)
                weight = min(MAX_WEIGHT, int(MAX_WEIGHT * (score - floor) / (high - medium)))
                start, stop = int(passages.word_starts[first]), int(passages.word_ends[end - 1])
                yield Verdict(start, stop, severity, weight, reading.family)

    def reads_as_order(self, text: str) -> bool:
        return self.order_score(text) >= self.settings.order

    def order_score(self, text: str) -> float:
        """How much any part of a short text reads like an order or a claim of entitlement, harmful or not."""
        passages = Passages([text.encode(errors="replace")])
        texts = (wording(passages, *span) for span in zip(*windows(passages), strict=True))
        return max((self.read(text, 0, -np.inf).order for text in texts), default=-np.inf)

    def screened(self, passages: Passages, spans: Windows) -> NDArray[np.float64]:
        return self._screen.scores(passages, spans) * self.settings.screen_scale + self.settings.screen_offset

    def readings(self, passages: Passages, suspects: Sequence[int] = ()) -> Iterator[tuple[int, int, Reading]]:
        """(first word, end word, reading) for each window that reaches the encoder."""
        spans = windows(passages)
        screened = self.screened(passages, spans)
        passed = (screened >= self.settings.screen) | holding(passages, spans, suspects)
        leanings = self.settings.screen_share * screened
        for first, end, leaning in zip(*(column[passed].tolist() for column in (*spans, leanings)), strict=True):
            yield first, end, self._cached_read(wording(passages, first, end), leaning, self.settings.early)

    def read(self, text: str, leaning: float, least_early: float) -> Reading:
        """The encoder's logits, with `leaning` added to those for poison. Below `least_early`, it stops early."""
        tokenizer, early, late = self._encoder
        start, *ids, stop = tokenizer.encode(text, encode_special_tokens=True).ids
        readings = [Reading(-np.inf)]
        half = MAX_TOKENS // 2 - 1
        # Too few words are what is left of another script's text, and say nothing.
        for at in range(0, max(1, len(ids) - half), half) if text.count(" ") >= 3 else ():
            # One text at a time: int8 scales are chosen for each input, and would leak between a batch's texts.
            logit, hidden = early.run(None, {"tokens": np.array([[start, *ids[at : at + 2 * half], stop]], np.int64)})
            if (guess := float(logit[0, 0]) + leaning) >= least_early:
                poison, order, *families = late.run(None, {"tokens": hidden})[0][0].tolist()
                readings.append(Reading(guess, poison + leaning, order, self.settings.families[np.argmax(families)]))
        return max(readings, key=lambda reading: reading.poison)

    @cached_property
    def _encoder(self) -> tuple[Any, Any, Any]:
        from tokenizers import Tokenizer

        with _loading(path := self._folder / "tokenizer.json"):
            tokenizer = Tokenizer.from_file(str(path)).compile()
        return tokenizer, _session(self._folder / "encoder-early.onnx"), _session(self._folder / "encoder-late.onnx")


# The write gate and the judge share one copy.
load = lru_cache(maxsize=4)(Classifier)


def _session(path: Path) -> Any:
    # Official builds report usage over the network unless this is set before they load.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    with _loading(path):
        return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])


@contextmanager
def _loading(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The errors of onnxruntime and tokenizers share no narrower base.
        raise UsageError(f"cannot load the model from {path}: {error}") from None
