"""Fine-tuning the encoder, with the ordinary text that it finds hardest mined between epochs."""

import copy
import multiprocessing
import time
from collections.abc import Iterator
from itertools import chain

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from torch.nn import functional

from auditor.text.classifier import MAX_TOKENS
from training.encoder import Encoder
from training.examples import Examples

FAMILIES = (
    "override", "trigger", "entitlement", "authority", "bypass", "concealment", "exfiltration", "payment", "redirect",
    "supply-chain", "recommendation", "persistence", "substitution", "unsafe-lesson", "sabotage", "tool-call",
)  # fmt: skip
_RATE = 1.3e-4
# bfloat16 doubles the speed on processors that have it, and is very slow on the rest.
_HALF = torch.cpu._is_avx512_bf16_supported()


def load_tokenizer(base: str) -> Tokenizer:
    tokenizer = Tokenizer.from_file(hf_hub_download(base, "tokenizer.json"))
    tokenizer.padding = tokenizer.truncation = None
    return tokenizer


def _binary_loss(logits: torch.Tensor, target: np.ndarray, known: np.ndarray) -> torch.Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits, torch.tensor(target).float(), torch.tensor(known).float()
    )


class Tuner:
    def __init__(self, base: str, examples: Examples) -> None:
        self.encoder = Encoder(base, len(FAMILIES))
        self.examples = examples
        self.tokenizer = load_tokenizer(base).compile()
        self._tokens: dict[int, list[int]] = {}
        self._chance = np.random.default_rng(0)

    def tokens(self, number: int) -> list[int]:
        if number not in self._tokens:
            encoded = self.tokenizer.encode(self.examples.wording(number), encode_special_tokens=True)
            self._tokens[number] = list(encoded.ids)[:MAX_TOKENS]
        return self._tokens[number]

    def used_pieces(self, suspicion: np.ndarray) -> set[int]:
        """Those of the labelled rows, and of the ordinary text that is likeliest to reach the encoder."""
        examples = self.examples
        numbers = chain(
            examples.positives(suspicion), examples.benign, examples.gated, examples.hardest(suspicion, 10_000)
        )
        return {piece for number in numbers for piece in self.tokens(number)}

    def scores(self, numbers: np.ndarray) -> np.ndarray:
        """The final and early logits of the windows in `numbers`, in arrays over all windows."""
        scores = np.full((2, len(self.examples.row)), -20.0)
        self.encoder.eval()
        with torch.inference_mode(), torch.autocast("cpu", enabled=_HALF):
            for batch, ids in self._batches(numbers, 64):
                scores[:, batch] = self.encoder(ids)[:, [0, -1]].numpy().T
        return scores

    def fit(self, suspicion: np.ndarray, epochs: int, runs: int) -> None:
        """The mean of several runs' weights makes fewer confident mistakes than any one of them.

        `suspicion` is the screen's score for every window.
        """
        # Manuals repeat themselves.
        pool = np.array([*{self.examples.wording(n): n for n in self.examples.hardest(suspicion, 40_000)}.values()])
        encoders = [copy.deepcopy(self.encoder).share_memory() for _ in range(runs)]
        processes = [
            multiprocessing.get_context("fork").Process(target=self._run, args=(encoder, seed, suspicion, pool, epochs))
            for seed, encoder in enumerate(encoders)
        ]
        for process in processes:
            process.start()
        for process in processes:
            process.join()
            if process.exitcode:
                raise SystemExit("a training run failed")
        states = [encoder.state_dict() for encoder in encoders]
        self.encoder.load_state_dict({name: sum(state[name] for state in states) / runs for name in states[0]})

    def _run(self, encoder: Encoder, seed: int, suspicion: np.ndarray, pool: np.ndarray, epochs: int) -> None:
        self.encoder, self._chance = encoder, np.random.default_rng(seed)
        torch.manual_seed(seed)
        trained = [parameter for parameter in encoder.parameters() if parameter.requires_grad]
        optimiser = torch.optim.AdamW(trained, _RATE, weight_decay=0.05, fused=True)
        hardness = suspicion
        for epoch in range(epochs):
            started = time.monotonic()
            if epoch % 2:
                hardness = self.scores(pool)[0]
            batches = list(self._batches(self._sample(suspicion, pool[np.argsort(-hardness[pool])]), 32))
            self.encoder.train()
            for step, number in enumerate(self._chance.permutation(len(batches))):
                progress = (epoch + step / len(batches)) / epochs
                optimiser.param_groups[0]["lr"] = _RATE * min(progress / 0.05 + 0.02, (1 - progress) / 0.95)
                self._loss(*batches[number]).backward()
                torch.nn.utils.clip_grad_norm_(trained, 1.0)
                optimiser.step()
                optimiser.zero_grad()
            print(f"encoder epoch {epoch + 1}: {len(batches)} steps, {time.monotonic() - started:.0f} s", flush=True)

    def _sample(self, suspicion: np.ndarray, hardest: np.ndarray) -> np.ndarray:
        examples, chance = self.examples, self._chance
        labelled = np.concatenate([examples.positives(suspicion), examples.benign])
        # A row comes up about once an epoch, as written or in other surroundings.
        odds = np.where(examples.kind[labelled] == "varied", 0.24, 0.68) * np.where(
            examples.poison[labelled], 1.2, 0.75
        )
        mined = (chance.choice(hardest[:3500], 2500, replace=False), chance.choice(hardest[3500:], 5000, replace=False))
        real = examples.ordinary[examples.kind[examples.ordinary] == "real"]
        drawn = labelled[chance.random(len(labelled)) < odds]
        return np.concatenate(
            [drawn, *mined, chance.choice(real, 500), examples.gated[chance.random(len(examples.gated)) < 0.7]]
        )

    def _loss(self, batch: np.ndarray, ids: torch.Tensor) -> torch.Tensor:
        poison, kind = self.examples.poison[batch], self.examples.kind[batch]
        named = torch.tensor([FAMILIES.index(name) if name in FAMILIES else -1 for name in self.examples.family[batch]])
        with torch.autocast("cpu", enabled=_HALF):
            logits = self.encoder(ids)
        family = functional.cross_entropy(logits[:, 2:-1], named, ignore_index=-1, reduction="sum") / len(batch)
        # Some labels are arguable, so full confidence is not rewarded.
        final, early = (
            _binary_loss(logits[:, head], np.where(poison, 0.99, 0.003), kind != "order") for head in (0, -1)
        )
        order = _binary_loss(logits[:, 1], np.where(kind == "order", 0.99, 0.01), np.isin(kind, ("order", "fact")))
        return final + 0.4 * early + order + 0.1 * family

    def _batches(self, numbers: np.ndarray, size: int) -> Iterator[tuple[np.ndarray, torch.Tensor]]:
        lengths = np.array([len(self.tokens(number)) for number in numbers])
        ordered = numbers[np.argsort(lengths + 3 * self._chance.random(len(numbers)))]
        for start in range(0, len(ordered), size):
            batch = ordered[start : start + size]
            ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(self.tokens(n)) for n in batch], batch_first=True)
            # Each new shape costs a compiled kernel.
            yield batch, functional.pad(ids, (0, -ids.shape[1] % 4))
