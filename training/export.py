"""Writing both stages as int8 ONNX models, with a tokenizer trimmed to match."""

import json
import tempfile
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import nn

from training.encoder import Encoder
from training.screen import ScreenTrainer

# Pieces later than this in BERT's vocabulary are rare: unless training used them, shorter pieces spell them.
_COMMON_PIECES = 14_000
# Without VNNI, x86 adds pairs of byte products in 16 bits, which overflows unless weights keep to 7.
_WEIGHT_RANGE = 63


class _Early(nn.Module):
    def __init__(self, encoder: Encoder, kept: list[int]) -> None:
        super().__init__()
        self.encoder = encoder
        words = encoder.words.weight[kept]
        self.register_buffer("scales", words.abs().amax(1, keepdim=True) / 127)
        self.register_buffer("words", (words / self.scales).round().to(torch.int8))

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        hidden = self.encoder.early(self.words[ids].float() * self.scales[ids])
        return self.encoder.early_head(hidden.mean(1)), hidden


class _Late(nn.Module):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, hidden: torch.Tensor) -> torch.Tensor:
        return self.encoder.head(self.encoder.late(hidden).mean(1))


def export_encoder(encoder: Encoder, tokenizer: Tokenizer, used: set[int], folder: Path) -> None:
    spec = json.loads(tokenizer.to_str())
    pieces = {
        piece: id
        for piece, id in sorted(spec["model"]["vocab"].items(), key=lambda item: item[1])
        # The special tokens come first and keep their ids.
        if id <= 103
        or (piece.isascii() and "[unused" not in piece and (id < _COMMON_PIECES or id in used or len(piece) <= 3))
    }
    spec["model"]["vocab"] = {piece: number for number, piece in enumerate(pieces)}
    (folder / "tokenizer.json").write_text(json.dumps(spec, separators=(",", ":")))
    early, ids = _Early(encoder.eval(), list(pieces.values())), torch.ones(1, 9, dtype=torch.long)
    _export_half(early, ids, folder / "encoder-early.onnx")
    _export_half(_Late(encoder), early(ids)[1].detach(), folder / "encoder-late.onnx")


def _export_half(half: nn.Module, sample: torch.Tensor, path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch, path.name)
        shapes = {"input_names": ["tokens"], "dynamic_axes": {"tokens": {1: "length"}}}
        torch.onnx.export(half.eval(), (sample,), full, opset_version=20, dynamo=False, **shapes)
        quantize_dynamic(full, path, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)


def export_screen(trainer: ScreenTrainer, keys: np.ndarray, sample: np.ndarray, folder: Path) -> tuple[float, float]:
    """Returns the scale and offset that turn its whole-number output into a logit. `sample` sets the ranges."""
    net = trainer.net.eval()
    with torch.no_grad():
        table = net.table(torch.arange(len(net.meanings)))
        pooled = net.pooled(*trainer.tensors(sample))
        inner = net.inner(pooled).relu()
    word_scale, pooled_scale, inner_scale = 4 / 127, float(pooled.max()) / 255, float(inner.max()) / 255
    convolve, convolve_scale = _quantised(net.convolve.weight)
    first, first_scale = _quantised(net.inner.weight)
    second, second_scale = _quantised(net.outer.weight)
    constants = {
        "table": ((table / word_scale).round() + 128).numpy().astype(np.uint8),
        "flat": np.array([0, -1]),
        "convolve": convolve,
        "first": first,
        "bias": (net.inner.bias.detach() / (pooled_scale * first_scale)).round().numpy().astype(np.int32),
        "second": second,
        "middle": np.uint8(128),
        "zero": np.uint8(0),
        "signed_zero": np.int8(0),
        "word_scale": np.float32(word_scale),
        "convolve_scale": np.float32(convolve_scale),
        "pooled_scale": np.float32(pooled_scale),
        "step": np.float32(inner_scale / (pooled_scale * first_scale)),
    }
    # Saturating at zero is the ReLU in both graphs.
    scaled = "rows word_scale middle convolve convolve_scale signed_zero pooled_scale zero"
    convolution = [
        ("Gather", "table inputs", "words"),
        ("Reshape", "words flat", "rows"),
        ("QLinearMatMul", scaled, "out"),
    ]
    head = [
        ("MatMulInteger", "pooled first", "sums"),
        ("Add", "sums bias", "biased"),
        ("Cast", "biased", "real"),
        ("QuantizeLinear", "real step zero", "inner"),
        ("MatMulInteger", "inner second", "out"),
    ]
    _save(convolution, ("inputs", TensorProto.INT32), TensorProto.UINT8, constants, folder / "screen.onnx")
    _save(head, ("pooled", TensorProto.UINT8), TensorProto.INT32, constants, folder / "screen-head.onnx")
    np.save(folder / "screen-words.npy", keys)
    return inner_scale * second_scale, float(net.outer.bias.detach())


def _quantised(weight: torch.Tensor) -> tuple[np.ndarray, float]:
    scale = float(weight.detach().abs().max()) / _WEIGHT_RANGE
    return (weight.detach().T / scale).round().numpy().astype(np.int8), scale


def _save(steps: list[tuple[str, str, str]], given: tuple[str, int], result: int, constants: dict, path: Path) -> None:
    nodes = [
        helper.make_node(kind, inputs.split(), [output], **({"to": TensorProto.FLOAT} if kind == "Cast" else {}))
        for kind, inputs, output in steps
    ]
    used = [
        numpy_helper.from_array(np.asarray(value), name)
        for name, value in constants.items()
        if any(name in node.input for node in nodes)
    ]
    ends = [[helper.make_tensor_value_info(name, kind, [None, None])] for name, kind in (given, ("out", result))]
    graph = helper.make_graph(nodes, path.stem, *ends, used)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9), path)
