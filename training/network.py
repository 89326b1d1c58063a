"""The model as it is trained: a context encoder, and sense vectors made from glosses."""

from functools import reduce
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel

from polyseme.encoder.windows import UPPER
from polyseme.lexicon.readings import KINDS
from polyseme.lexicon.wordnet import wordnet
from training.batches import Packed
from training.fit import DEVICE

WIDTH = 256
_ANCESTORS = 4
_PARENTS = ("hypernym", "instance_hypernym", "similar", "pertainym")
_UNLIKE = ("antonym", "usage", "usage_member", "region", "region_member")


class ContextEncoder(nn.Module):
    """Gives each piece a query: `WIDTH` numbers for sense vectors, then a score for each kind."""

    def __init__(self, base: str, dropout: float = 0) -> None:
        super().__init__()
        self.base = base
        self.transformer = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            # On a CPU, plain attention has by far the fastest backward pass.
            attn_implementation="eager" if DEVICE.type == "cpu" else None,
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=0,
        )
        size = self.transformer.config.hidden_size
        self.cases = nn.Embedding.from_pretrained(torch.zeros(UPPER + 1, size), freeze=False)
        self.transformer.encoder.layer[0].register_forward_pre_hook(self._add_cases)
        self.project = nn.Sequential(
            nn.LayerNorm(size, elementwise_affine=False),
            nn.Dropout(dropout),
            nn.Linear(size, WIDTH + KINDS),
        )

    def forward(self, pieces: Tensor, cases: Tensor) -> tuple[Tensor, Tensor]:
        """The sum of the last four layers, which users' own models learn from, and the queries."""
        self._case_vectors = self.cases(cases)
        layers = self.transformer(pieces, output_hidden_states=True).hidden_states
        return reduce(torch.add, layers[-4:]), self.project(layers[-1])

    def word_queries(self, packed: Packed) -> Tensor:
        """The queries of all the words of a batch, end to end."""
        pieces, cases, positions, owners, ends = (
            torch.from_numpy(array).to(DEVICE, non_blocking=True) for array in packed
        )
        self._case_vectors = self.cases(cases)
        # RoBERTa and its kin count positions from after their padding piece.
        first = getattr(self.transformer.embeddings, "padding_idx", -1) + 1
        last = self.transformer.config.max_position_embeddings - 1
        apart = owners[:, None, :, None] != owners[:, None, None, :]
        states = self.transformer(
            pieces, attention_mask=apart * -1e4, position_ids=(positions + first).clamp(max=last)
        ).last_hidden_state
        queries = self.project(states).flatten(0, 1).float()
        words: Tensor = (queries.index_select(0, ends[0]) + queries.index_select(0, ends[1])) / 2
        return words

    def _add_cases(self, _: nn.Module, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
        return inputs[0] + self._case_vectors, *inputs[1:]


class SenseEncoder(nn.Module):
    """A vector for every synset, seen in training or not, from its gloss and its relatives."""

    features: Tensor
    lineage: Tensor

    def __init__(self, glosses: Tensor) -> None:
        super().__init__()
        centred = glosses.float() - glosses.float().mean(0)
        centred /= centred.std()
        features = torch.cat([centred, torch.sparse.mm(_neighbours().to(DEVICE), centred)], dim=1)
        self.register_buffer("features", features.bfloat16(), persistent=False)
        self.register_buffer("lineage", _lineage(), persistent=False)
        axes = torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -WIDTH:].T
        self.linear = nn.Linear(features.shape[1], WIDTH, bias=False)
        self.deep = nn.Sequential(
            nn.Linear(features.shape[1], 2 * WIDTH),
            nn.GELU(),
            nn.Dropout(0.1),
            nn.Linear(2 * WIDTH, WIDTH),
        )
        self.offsets = nn.EmbeddingBag.from_pretrained(
            torch.zeros(int(self.lineage.max()) + 1, WIDTH),
            freeze=False,
            mode="sum",
            sparse=True,
            padding_idx=0,
        )
        with torch.no_grad():
            self.linear.weight.zero_()[: len(axes)] = torch.cat([axes, 0.4 * axes], dim=1)

    def forward(self, synsets: Tensor) -> Tensor:
        features = self.features[synsets].float()
        vectors: Tensor = (
            self.linear(features) + self.deep(features) + self.offsets(self.lineage[synsets])
        )
        return vectors / 24  # Gives scores of a sensible size at the start.


def _relatives(row: int) -> list[tuple[str, int]]:
    lexicon = wordnet()
    names = (lexicon.relation_names[kind] for kind in lexicon.relation_kinds[row])
    return list(zip(names, lexicon.relation_targets[row], strict=True))


def _neighbours() -> Tensor:
    """The matrix that averages a synset's relatives, giving each kind of relation the same say."""
    size = len(wordnet().synsets)
    entries = []
    for row in range(size):
        relatives = [pair for pair in _relatives(row) if pair[0] not in _UNLIKE] or [("", row)]
        names = [name for name, _ in relatives]
        counts = {name: names.count(name) for name in set(names)}
        entries += [(row, other, 1 / counts[name] / len(counts)) for name, other in relatives]
    table = torch.tensor(entries)
    return torch.sparse_coo_tensor(
        table[:, :2].T.long(), table[:, 2], (size, size), check_invariants=False
    )


def _lineage() -> Tensor:
    """The offsets that each synset adds up: its own, its ancestors' and its supersense's."""
    lexicon = wordnet()
    size = len(lexicon.synsets)
    parents = np.zeros(size + 1, np.int64)  # Rows count from 1, and 0 is "none".
    supersenses = np.zeros(size, np.int64)
    for row in range(size):
        key = lexicon.keys[lexicon.members[row][0]]
        supersenses[row] = size + 1 + int(key.partition("%")[2][2:4])
        above = [
            to
            for name, to in _relatives(row)
            if name in _PARENTS and (name != "similar" or "%5" in key)
        ]
        parents[row + 1] = above[0] + 1 if above else 0
    columns = [np.arange(1, size + 1)]
    for _ in range(_ANCESTORS):
        columns.append(parents[columns[-1]])
    return torch.from_numpy(np.column_stack([*columns, supersenses]))
