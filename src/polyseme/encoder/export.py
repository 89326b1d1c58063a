"""Makes an int8 ONNX encoder of a PyTorch transformer. Needs the hub extra."""

import logging
import os
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

from polyseme.encoder.encoder import GRAPH, TOKENIZER, Encoder
from polyseme.errors import MissingExtraError, PolysemeError

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
try:
    import torch
    import transformers
    from onnxruntime.quantization import QuantType, quantize_dynamic
except ImportError as error:
    raise MissingExtraError("An encoder from the Hugging Face hub", "hub") from error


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
    graph = to_onnx(_LastLayers(transformer), ["pieces"], ["hidden"])
    return Encoder({GRAPH: graph, TOKENIZER: tokenizer.encode()}, threads)


def tokenizer_json(name: str) -> str:
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    return str(tokenizer.backend_tokenizer.to_str())


def to_onnx(module: torch.nn.Module, inputs: Sequence[str], outputs: Sequence[str]) -> bytes:
    """The graph of a module that takes one window of any length."""
    example = tuple(torch.full((1, 16), 2) for _ in inputs)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        exact, small = Path(folder, "fp32.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(
            module.cpu().eval(),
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
