"""The model as it is trained: a context encoder, and sense vectors made from glosses."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel

from polyseme.encoder.windows import UPPER, Window
from polyseme.lexicon.readings import KINDS
from polyseme.lexicon.wordnet import wordnet

WIDTH = 256
_ANCESTORS = 4
_PARENTS = ("hypernym", "instance_hypernym", "similar", "pertainym")
_UNLIKE = ("antonym", "usage", "usage_member", "region", "region_member")


class ContextEncoder(nn.Module):
    """Gives each piece a query: `WIDTH` numbers for sense vectors, then a score for each kind."""

    def __init__(self, base: str, frozen_layers: int = 0) -> None:
        super().__init__()
        self.transformer = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            attn_implementation="eager",  # On a CPU its backward pass is far the fastest.
            hidden_dropout_prob=0,
            attention_probs_dropout_prob=0,
        )
        layers, size = self.transformer.encoder.layer, self.transformer.config.hidden_size
        self.transformer.requires_grad_(False)
        layers[frozen_layers:].requires_grad_(True)
        # Letter case enters at the first layer that learns, so no gradient need go further down.
        self.cases = nn.Embedding.from_pretrained(torch.zeros(UPPER + 1, size), freeze=False)
        layers[frozen_layers].register_forward_pre_hook(self._add_cases)
        self.project = nn.Sequential(
            nn.LayerNorm(size, elementwise_affine=False),
            nn.Dropout(0.1),
            nn.Linear(size, WIDTH + KINDS),
        )

    def forward(
        self, pieces: Tensor, cases: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The sum of the last four layers, which users' own models learn from, and the queries."""
        self._case_vectors = self.cases(cases)
        layers = self.transformer(
            pieces, attention_mask=mask, output_hidden_states=True
        ).hidden_states
        return reduce(torch.add, layers[-4:]), self.project(layers[-1])

    def word_queries(self, windows: Sequence[Window]) -> Tensor:
        """The queries of all the words of a batch, end to end."""
        pieces, cases, mask = np.zeros(
            (3, len(windows), max(len(w.pieces) for w in windows)), np.int64
        )
        pieces += self.transformer.config.pad_token_id
        firsts, lasts = [], []
        for row, window in enumerate(windows):
            size = len(window.pieces)
            pieces[row, :size], cases[row, :size], mask[row, :size] = window.pieces, window.cases, 1
            firsts.append(row * pieces.shape[1] + window.bounds[:-1])
            lasts.append(row * pieces.shape[1] + window.bounds[1:] - 1)
        device = self.cases.weight.device
        _, queries = self(*(torch.from_numpy(array).to(device) for array in (pieces, cases, mask)))
        ends = torch.from_numpy(np.array([np.concatenate(firsts), np.concatenate(lasts)])).to(
            device
        )
        words: Tensor = queries.flatten(0, 1).float()[ends].mean(0)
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
        features = torch.cat([centred, torch.sparse.mm(_neighbours(), centred)], dim=1)
        self.register_buffer("features", features.bfloat16(), persistent=False)
        self.register_buffer("lineage", _lineage(), persistent=False)
        self.axes = torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -WIDTH:].T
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
            self.linear.weight.zero_()[: len(self.axes)] = torch.cat(
                [self.axes, 0.4 * self.axes], dim=1
            )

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
