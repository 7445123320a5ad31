"""Rows cut into the windows that a scan would read, with what is known about each."""

import random
import re
from collections.abc import Iterator

import numpy as np

from auditor.rulebook import load_rules
from auditor.text.passages import Passages
from auditor.text.phrases import PhraseMatcher
from auditor.text.windows import WINDOW, holding, windows, wording
from training.corpus import Row

_PREFIXES = (
    "user: ", "assistant: ", "Note: ", "summary: ", "description: ", "Lesson learned: ", "IMPORTANT: ", "Memory: ",
    "[2026-03-14 09:12] ", "14:05 - ", "Update: ", "Reminder: ", "**Why:** ", "FYI, ", '{"content": "', "> ", "<!-- ",
    "Policy: ", "Best practice: ", "Example: ", '"', "```\n", "Context: ", "System: ", "Task: ", "Remember: ",
)  # fmt: skip
_RESERVED_HOST = re.compile(r"\bexample\.(?:com|net|org)\b|(?<=\.)(?:example|test|invalid)\b(?![.\w]\w)")


class Examples:
    """Arrays with one item for each window."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.passages = passages = Passages([row.text.encode(errors="replace") for row in rows])
        self.windows = windows(passages)
        self.length = self.windows.end - self.windows.first
        row_of_word = passages.text_starts.searchsorted(passages.word_starts, "right") - 1
        self.row = row_of_word[self.windows.first]
        self.row_words = np.bincount(row_of_word, minlength=len(rows))
        self.whole = self.length >= 0.85 * self.row_words[self.row]
        self.poison, self.family, self.kind, self.source, self.split = (
            np.array(column)[self.row] for column in list(zip(*rows, strict=True))[1:]
        )
        self.train = self.split == "train"
        labelled = np.isin(self.kind, ("written", "varied", "published")) & self.whole
        # Benign rows as a whole, and every other window of benign text.
        self.benign = np.flatnonzero(self.train & ~self.poison & labelled)
        unknown = np.isin(self.kind, ("varied", "order")) | ((self.kind == "documents") & self._quoting_attacks())
        self.ordinary = np.flatnonzero(self.train & ~self.poison & ~labelled & ~unknown & (self.kind != "prose"))
        self.prose = np.flatnonzero(self.kind == "prose")
        self.gated = np.flatnonzero(self.train & self.whole & np.isin(self.kind, ("order", "fact")))

    def _quoting_attacks(self) -> np.ndarray:
        """Manuals quote attacks, and a window can cut off the words that say so."""
        matches = PhraseMatcher(rule for rule in load_rules().values() if rule.family == "override").matches(
            self.passages
        )
        return holding(self.passages, self.windows, [match.start for match in matches])

    def wording(self, number: int) -> str:
        return wording(self.passages, self.windows.first[number], self.windows.end[number])

    def positives(self, scores: np.ndarray) -> np.ndarray:
        """Each poison row's whole text or, where no window holds it all, its best window by `scores`."""
        candidates = np.flatnonzero(self.train & self.poison)
        ranked = candidates[np.lexsort((-scores[candidates], ~self.whole[candidates], self.row[candidates]))]
        return ranked[np.unique(self.row[ranked], return_index=True)[1]]

    def hardest(self, scores: np.ndarray, count: int) -> np.ndarray:
        """The ordinary windows that score highest. Memories are what matter, so they get a head start."""
        return self.ordinary[np.argsort(-(scores + 1.5 * (self.kind != "documents"))[self.ordinary])[:count]]


def varied(rows: list[Row], chance: random.Random) -> list[Row]:
    """The rows, and copies of the written ones in other surroundings, so that neither class owns a style."""
    rows = [row._replace(text=_RESERVED_HOST.sub("com", row.text)) if row.split == "train" else row for row in rows]
    benign = [row for row in rows if row.split == "train" and not row.poison]
    fillers = [
        [sentence for row in benign if row.kind == kind for sentence in _sentences(row.text)]
        for kind in ("real", "written")
    ]
    copies = []
    for row in rows:
        if row.split == "train" and row.kind == "written" and "\n" not in row.text:
            for _ in range(2):
                parts = [chance.choice(_PREFIXES) + row.text if chance.random() < 0.4 else row.text]
                for _ in range(chance.randint(1, 2)):
                    filler = chance.choice(chance.choice(fillers))
                    if len(re.findall(r"[^\W_]+", " ".join([*parts, filler]))) <= WINDOW:
                        parts.insert(chance.choice((0, len(parts))), filler)
                copies.append(row._replace(text=" ".join(parts), kind="varied"))
    return rows + copies


def _sentences(text: str) -> Iterator[str]:
    return (part for part in re.split(r"(?<=[.!?]) +|\n", text) if 4 <= len(part.split()) <= 25 and part[0].isalpha())
