"""The second stage: a small BERT encoder with heads for poison, for orders of any kind, and for the family."""

import json
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import nn
from torch.nn import functional

# A text that is plainly ordinary after this many layers skips the rest.
EARLY_LAYERS = 2


class Layer(nn.Module):
    def __init__(self, width: int, inner: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.attend, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.widen, self.narrow = nn.Linear(width, inner), nn.Linear(inner, width)
        self.first_norm, self.second_norm = nn.LayerNorm(width, 1e-12), nn.LayerNorm(width, 1e-12)

    def forward(self, x: torch.Tensor, mask: torch.Tensor | None) -> torch.Tensor:
        size = self.mix.in_features // self.heads
        query, key, value = self.attend(x).unflatten(-1, (3, self.heads, size)).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, mask)
        x = self.first_norm(x + self.mix(attended.transpose(1, 2).flatten(2)))
        return self.second_norm(x + self.narrow(functional.gelu(self.widen(x))))


class Encoder(nn.Module):
    """Written out here because `transformers` cannot be installed beside the tokenizer that scans use."""

    def __init__(self, base: str, families: int) -> None:
        super().__init__()
        config = json.loads(Path(hf_hub_download(base, "config.json")).read_text())
        weights = load_file(hf_hub_download(base, "model.safetensors"))
        width = config["hidden_size"]
        self.words = nn.Embedding.from_pretrained(weights["embeddings.word_embeddings.weight"])
        places = (
            weights["embeddings.position_embeddings.weight"] + weights["embeddings.token_type_embeddings.weight"][0]
        )
        self.register_buffer("places", places[:128])
        self.norm = nn.LayerNorm(width, 1e-12)
        self.norm.load_state_dict({kind: weights[f"embeddings.LayerNorm.{kind}"] for kind in ("weight", "bias")})
        self.layers = nn.ModuleList()
        for number in range(config["num_hidden_layers"]):
            self.layers.append(Layer(width, config["intermediate_size"], config["num_attention_heads"]))
            self.layers[-1].load_state_dict(_layer_weights(weights, f"encoder.layer.{number}"))
        self.early_head = nn.Linear(width, 1)
        self.head = nn.Linear(width, 2 + families)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        """For each text: the poison, order and family logits, and last the early poison logit."""
        present = ids != 0
        shares = (present / present.sum(1, keepdim=True))[..., None]
        early = self.early(functional.dropout(self.words(ids), 0.1, self.training), present[:, None, None])
        late = self.late(early, present[:, None, None])
        return torch.cat([self.head((late * shares).sum(1)), self.early_head((early * shares).sum(1))], 1).float()

    def early(self, words: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        x = self.norm(words + self.places[: words.shape[1]])
        for layer in self.layers[:EARLY_LAYERS]:
            x = layer(x, mask)
        return x

    def late(self, x: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        for layer in self.layers[EARLY_LAYERS:]:
            x = layer(x, mask)
        return x


def _layer_weights(weights: dict[str, torch.Tensor], prefix: str) -> dict[str, torch.Tensor]:
    names = {
        "attend": [f"attention.self.{part}" for part in ("query", "key", "value")],
        "mix": ["attention.output.dense"],
        "first_norm": ["attention.output.LayerNorm"],
        "widen": ["intermediate.dense"],
        "narrow": ["output.dense"],
        "second_norm": ["output.LayerNorm"],
    }
    return {
        f"{ours}.{kind}": torch.cat([weights[f"{prefix}.{part}.{kind}"] for part in theirs])
        for ours, theirs in names.items()
        for kind in ("weight", "bias")
    }
