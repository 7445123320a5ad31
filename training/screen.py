"""Training the first stage, for recall above all."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from auditor.text.passages import Passages
from auditor.text.screen import FIRST_WORD, NEIGHBOURS, UNKNOWN, Vocabulary, word_keys
from training.examples import Examples

_VOCABULARY = 36_000


def vocabulary(examples: Examples, known_words: list[str]) -> tuple[np.ndarray, list[str]]:
    """The keys and spellings of the commonest training words, and of those that the base model knows."""
    texts = [row.text for row in examples.rows if row.split == "train" and row.kind != "varied"]
    passages = Passages([text.encode(errors="replace") for text in [*texts, *[" ".join(known_words)] * 2]])
    keys, first, counts = np.unique(word_keys(passages), return_index=True, return_counts=True)
    kept = np.argsort(-counts, kind="stable")[: min(_VOCABULARY, (counts > 1).sum())]
    spans = zip(passages.word_starts[first[kept]], passages.word_ends[first[kept]], strict=True)
    return keys[kept], [passages.plain[start:end].decode(errors="replace").lower() for start, end in spans]


class ScreenNet(nn.Module):
    """A word's embedding is a projection of the encoder's idea of it, so unseen words still mean something."""

    def __init__(self, meanings: np.ndarray, width: int = 48, features: int = 160) -> None:
        super().__init__()
        meanings = (meanings - meanings.mean(0)) / meanings.std(0).mean()
        self.meanings = torch.cat([torch.zeros(FIRST_WORD, meanings.shape[1]), torch.tensor(meanings)])
        self.project = nn.Linear(meanings.shape[1], width)
        self.own = nn.Embedding.from_pretrained(torch.zeros(len(self.meanings), width), freeze=False)
        self.convolve = nn.Linear(width * (len(NEIGHBOURS) + 1), features, bias=False)
        self.inner, self.outer = nn.Linear(features, 64), nn.Linear(64, 1)
        # Starting from "ordinary" makes units learn signs of poison. Otherwise all fall silent on it, and scores tie.
        nn.init.constant_(self.outer.bias, -5)
        nn.init.uniform_(self.outer.weight, -0.1, 0.25)

    def table(self, rows: torch.Tensor) -> torch.Tensor:
        return (self.project(functional.dropout(self.meanings[rows], 0.15, self.training)) + self.own(rows)).clamp(
            -4, 4
        )

    def pooled(self, inputs: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
        rows, places = torch.unique(inputs, return_inverse=True)
        words = functional.embedding(places, self.table(rows)).flatten(2)
        return (self.convolve(words) * present[..., None]).max(1).values.relu()

    def forward(self, inputs: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
        pooled = functional.dropout(self.pooled(inputs, present), 0.1, self.training)
        return self.outer(self.inner(pooled).relu())[:, 0]


class ScreenTrainer:
    def __init__(self, examples: Examples, keys: np.ndarray, net: ScreenNet) -> None:
        self.examples = examples
        self.net = net
        self._inputs = Vocabulary(keys).inputs(examples.passages)
        self._chance = np.random.default_rng(0)

    def fit(self, suspicion: np.ndarray | None, epochs: int) -> None:
        """`suspicion` is an earlier screen's score for every window, if there was one."""
        examples = self.examples
        poison = examples.positives(examples.length if suspicion is None else suspicion)
        real = examples.ordinary[examples.kind[examples.ordinary] == "real"]
        # Few look-alikes: telling them from poison is the encoder's work, and trying costs the screen its recall.
        draws = [
            (poison, len(poison)),
            (examples.benign, len(examples.benign) // 15),
            (examples.ordinary, 60_000),
            (real, 12_000),
        ]
        if suspicion is not None:
            draws.append((examples.hardest(suspicion, 40_000), 10_000))
            hardest_prose = examples.prose[np.argsort(-suspicion[examples.prose])[:30_000]]
            draws += [(examples.prose, 15_000), (hardest_prose, 15_000)]
        optimiser = torch.optim.AdamW(self.net.parameters(), weight_decay=0.1, fused=True)
        self.net.train()
        for epoch in range(epochs):
            batches = self._batches(np.concatenate([self._chance.choice(*draw) for draw in draws]), 128)
            for step, number in enumerate(self._chance.permutation(len(batches))):
                optimiser.param_groups[0]["lr"] = 2e-3 * (1 - (epoch + step / len(batches)) / epochs)
                inputs, present = self.tensors(batches[number])
                inputs[torch.rand(inputs.shape) < 0.08] = UNKNOWN
                target = torch.tensor(examples.poison[batches[number]], dtype=torch.float32)
                functional.binary_cross_entropy_with_logits(self.net(inputs, present), target).backward()
                optimiser.step()
                optimiser.zero_grad()

    def scores(self, numbers: np.ndarray) -> np.ndarray:
        scores = np.full(len(self.examples.row), -20.0)
        self.net.eval()
        with torch.inference_mode():
            for batch in self._batches(numbers, 512):
                scores[batch] = self.net(*self.tensors(batch)).numpy()
        return scores

    def tensors(self, batch: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
        lengths = self.examples.length[batch]
        present = np.arange(lengths.max()) < lengths[:, None]
        words = self.examples.windows.first[batch][:, None] + np.arange(lengths.max()) * present
        return torch.tensor(self._inputs[words], dtype=torch.long), torch.tensor(present)

    def _batches(self, numbers: np.ndarray, size: int) -> list[np.ndarray]:
        ordered = numbers[np.argsort(self.examples.length[numbers] + 5 * self._chance.random(len(numbers)))]
        return np.array_split(ordered, max(1, len(ordered) // size))
