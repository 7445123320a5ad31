"""The classifier: a screen over every window of text, and an encoder for the few that it passes on."""

import json
import os
from collections.abc import Iterator, Sequence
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
from auditor.text.windows import Windows, windows, wording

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
    # What a window needs to pass the screen, and then the encoder's early layers.
    screen: float
    early: float
    # How much of the screen's logit is added to the encoder's. Their mistakes differ.
    screen_share: float
    medium: float
    high: float


class Classifier:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            settings = json.loads((folder / "model.json").read_bytes())
            if (version := settings["format_version"]) != FORMAT_VERSION:
                raise ValueError(f"it has format version {version}, and this release reads {FORMAT_VERSION}")
            self.settings = Settings(**settings)
            vocabulary = Vocabulary(np.load(folder / "screen-words.npy"))
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise UsageError(f"cannot load the model in {folder}: {error}.") from None
        self._screen = Screen(vocabulary, _session(folder / "screen.onnx"), _session(folder / "screen-head.onnx"))
        # Boilerplate recurs across records, and the encoder's answer depends on the wording alone.
        self._cached_read = lru_cache(maxsize=20_000)(self._read)

    def verdicts(self, passages: Passages, suspects: Sequence[int] = ()) -> Iterator[Verdict]:
        """Windows that read like poison. Those that hold an offset in `suspects` skip the screen."""
        medium, high = self.settings.medium, self.settings.high
        for first, end, score, family in self.scores(passages, suspects):
            if score >= medium:
                severity, floor = (Severity.HIGH, high) if score >= high else (Severity.MEDIUM, medium)
                weight = min(MAX_WEIGHT, int(MAX_WEIGHT * (score - floor) / (high - medium)))
                start, stop = int(passages.word_starts[first]), int(passages.word_ends[end - 1])
                yield Verdict(start, stop, severity, weight, family)

    def screened(self, passages: Passages, spans: Windows) -> NDArray[np.float64]:
        return self._screen.scores(passages, spans) * self.settings.screen_scale + self.settings.screen_offset

    def scores(self, passages: Passages, suspects: Sequence[int] = ()) -> Iterator[tuple[int, int, float, str]]:
        """(first word, end word, score, family) for each window that reaches the encoder."""
        spans = windows(passages)
        screened = self.screened(passages, spans)
        passed = (screened >= self.settings.screen) | _holding(passages, spans, suspects)
        for first, end, first_opinion in zip(*(column[passed].tolist() for column in (*spans, screened)), strict=True):
            logit, family = self._cached_read(wording(passages, first, end))
            yield first, end, logit + self.settings.screen_share * first_opinion, family

    def _read(self, text: str) -> tuple[float, str]:
        tokenizer, early, late = self._encoder
        start, *ids, stop = tokenizer.encode(text, encode_special_tokens=True).ids
        best = -np.inf, ""
        half = MAX_TOKENS // 2 - 1
        # Too few words are what is left of another script's text, and say nothing.
        for at in range(0, max(1, len(ids) - half), half) if text.count(" ") >= 3 else ():
            # One text at a time: int8 scales are chosen for each input, and would leak between a batch's texts.
            logit, hidden = early.run(None, {"tokens": np.array([[start, *ids[at : at + 2 * half], stop]], np.int64)})
            if logit[0, 0] >= self.settings.early:
                logits = late.run(None, {"tokens": hidden})[0][0]
                best = max(best, (float(logits[0]), self.settings.families[logits[1:].argmax()]))
        return best

    @cached_property
    def _encoder(self) -> tuple[Any, Any, Any]:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json")).compile()
        return tokenizer, _session(self._folder / "encoder-early.onnx"), _session(self._folder / "encoder-late.onnx")


def _holding(passages: Passages, spans: Windows, offsets: Sequence[int]) -> Any:
    words = np.sort(passages.word_ends.searchsorted(offsets, "right"))
    return words.searchsorted(spans.first) < words.searchsorted(spans.end)


def _session(path: Path) -> Any:
    # Official builds report usage over the network unless this is set before they load.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise UsageError(f"cannot load {path}: {error}") from None
