"""Makes an int8 ONNX encoder of a PyTorch transformer. Needs the hub extra."""

import logging
import os
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

from polyseme.encoder.encoder import GRAPH, TOKENIZER, Encoder
from polyseme.encoder.windows import Pieces
from polyseme.errors import MissingExtraError, PolysemeError
from polyseme.lexicon.words import split

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
try:
    import torch
    import transformers
    from onnxruntime.quantization import QuantType, quantize_dynamic
except ImportError as error:
    raise MissingExtraError("An encoder from the Hugging Face hub", "hub") from error

_SAMPLE = (
    'The ferry left at 7.45, as it always does. "Why are we turning back?" a child asked. Nobody '
    "knew, but the engine (a diesel of 1968) had begun to smoke; by noon they were all ashore."
)


class _LastLayers(torch.nn.Module):
    def __init__(self, transformer: torch.nn.Module) -> None:
        super().__init__()
        self.transformer = transformer

    def forward(self, pieces: torch.Tensor) -> torch.Tensor:
        layers = self.transformer(pieces, output_hidden_states=True).hidden_states
        return torch.stack(layers[-4:]).sum(0)


def from_hub(name: str, threads: int | None = None) -> Encoder:
    """The encoder of this name on the Hugging Face hub, or in this folder."""
    try:
        transformer = transformers.AutoModel.from_pretrained(
            name,
            attn_implementation="eager",
            dtype=torch.float32,
            use_safetensors=True,
            trust_remote_code=False,
        )
        tokenizer = tokenizer_json(name)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise PolysemeError(f"the encoder {name!r} could not be loaded: {cause}") from error
    graph = to_onnx(_LastLayers(transformer), tokenizer, ["pieces"], ["hidden"])
    return Encoder({GRAPH: graph, TOKENIZER: tokenizer.encode()}, threads)


def tokenizer_json(name: str) -> str:
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    return str(tokenizer.backend_tokenizer.to_str())


def to_onnx(
    module: torch.nn.Module, tokenizer: str, inputs: Sequence[str], outputs: Sequence[str]
) -> bytes:
    """The graph of a module that takes one window of any length. It changes the module."""
    window = Pieces(tokenizer).window(split(_SAMPLE).forms)
    example = tuple(torch.from_numpy(getattr(window, name))[None] for name in inputs)
    _smooth(module.cpu().eval(), example)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        exact, small = Path(folder, "fp32.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(
            module,
            example,
            exact,
            input_names=inputs,
            output_names=outputs,
            dynamic_axes={name: {1: "length"} for name in (*inputs, *outputs)},
            opset_version=20,
            dynamo=False,
        )
        logging.disable(logging.WARNING)
        # Without reduce_range, processors that lack VNNI saturate.
        quantize_dynamic(
            exact, small, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
        logging.disable(logging.NOTSET)
        return small.read_bytes()


@torch.no_grad()
def _smooth(module: torch.nn.Module, example: tuple[torch.Tensor, ...]) -> None:
    """Moves half the range of each input of a linear layer into its weights, as SmoothQuant does.

    A window has one int8 scale, and at full stops and the window's ends a few inputs are so large
    that all the others would be rounded away.
    """
    ranges: dict[torch.nn.Module, torch.Tensor] = {}

    def shrink(layer: torch.nn.Module, given: tuple[torch.Tensor]) -> torch.Tensor:
        if layer not in ranges:
            peaks = given[0].abs().flatten(end_dim=-2).amax(0)
            ranges[layer] = peaks.clamp(min=peaks.median() + 1e-6).sqrt()
            layer.get_parameter("weight").mul_(ranges[layer])
        return given[0] * (1 / ranges[layer])

    for layer in module.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.register_forward_pre_hook(shrink)
    module(*example)
