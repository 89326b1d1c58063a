"""Writes a trained model as the folder that `polyseme.load` opens."""

import hashlib
from pathlib import Path

from polyseme.encoder.encoder import GRAPH, TOKENIZER
from polyseme.encoder.export import to_onnx, tokenizer_json
from polyseme.encoder.sense_table import SenseTable
from polyseme.encoder.settings import SETTINGS, Settings
from training.learners import PRIOR_WEIGHT
from training.network import ContextEncoder


def export(context: ContextEncoder, table: SenseTable, folder: Path) -> None:
    """The settings are those of training, until the development sets have chosen better."""
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer = tokenizer_json(context.base)
    context.transformer.set_attn_implementation("eager")
    graph = to_onnx(context, tokenizer, ["pieces", "cases"], ["hidden", "queries"])
    (folder / GRAPH).write_bytes(graph)
    (folder / TOKENIZER).write_text(tokenizer, "utf-8")
    table.save(folder)
    save_settings(Settings(PRIOR_WEIGHT, temperature=1.0, no_sense_above=0.5, digest=""), folder)


def save_settings(settings: Settings, folder: Path) -> None:
    digest = hashlib.sha256(repr(settings._replace(digest="")).encode())
    for path in sorted(set(folder.iterdir()) - {folder / SETTINGS}):
        digest.update(path.read_bytes())
    settings._replace(digest=digest.hexdigest()).save(folder)
