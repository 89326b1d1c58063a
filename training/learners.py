"""The two ways to learn: from labels alone, and from labels and a teacher."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor, nn

from polyseme.encoder.sense_table import SenseTable
from polyseme.lexicon.readings import NO_SENSE
from polyseme.lexicon.wordnet import wordnet
from training.batches import Batch
from training.fit import DEVICE
from training.lessons import FIRST, KIND, LAST, LEADS, RIGHT, SENSE, Table
from training.network import WIDTH, ContextEncoder, SenseEncoder
from training.texts import Text

#: How much of each sense's log-frequency is added to its score in training. The encoder is then
#: left to learn what the context says, and the frequency can be given less weight afterwards.
PRIOR_WEIGHT = 0.7
_SOFTNESS = 2.0


class Learner(nn.Module):
    """Learns a context encoder and sense vectors together, from labels."""

    def __init__(self, context: ContextEncoder, glosses: Tensor, texts: Iterable[Text]) -> None:
        super().__init__()
        self.context, self.senses = context, SenseEncoder(glosses)
        self.biases = nn.Embedding.from_pretrained(
            torch.zeros(len(wordnet().keys) + 1, 1), freeze=False, sparse=True
        )
        self.prior = _log_prior(texts).to(DEVICE)
        self.synset_of = torch.tensor(np.pad(wordnet().synset_of, (0, 1)), device=DEVICE).long()

    def forward(self, batch: Batch) -> Tensor:
        choices = _on_device(batch.choices)
        scores = self.scores(self.context.word_queries(batch.views[0]), choices)
        return _label_loss(scores, choices) / choices[:, LEADS].sum().clamp(min=1)

    def scores(self, queries: Tensor, table: Tensor) -> Tensor:
        senses = table[:, SENSE] % len(self.prior)
        synsets, places = self.synset_of[senses].unique(return_inverse=True)
        vectors = self.senses(synsets).float().index_select(0, places) * (table[:, [KIND]] > 0)
        biases: Tensor = self.biases(senses)[:, 0] + PRIOR_WEIGHT * self.prior[senses]
        return _fits(queries, table, vectors) + biases

    @torch.no_grad()
    def table(self) -> SenseTable:
        synsets = torch.arange(len(wordnet().synsets), device=DEVICE).split(4096)
        vectors = torch.cat([self.senses(part) for part in synsets]).cpu().numpy()
        biases = self.biases.weight[:, 0].cpu().numpy()
        return SenseTable.quantised(vectors, biases, self.prior.cpu().numpy())


class Student(nn.Module):
    """Learns a teacher's queries and chances at every word, so that it can use its sense table."""

    def __init__(self, context: ContextEncoder, teacher: Learner) -> None:
        super().__init__()
        self.context = context
        self.taught = torch.no_grad()(teacher.context.word_queries)
        senses = np.append(np.arange(len(wordnet().keys)), NO_SENSE)
        rows = teacher.table().rows(senses, PRIOR_WEIGHT)
        self.vectors, self.biases = (torch.from_numpy(array).to(DEVICE) for array in rows)

    def forward(self, batch: Batch) -> Tensor:
        readings, choices = _on_device(batch.readings), _on_device(batch.choices)
        wanted, queries = self.taught(batch.views[1]), self.context.word_queries(batch.views[0])
        own, teachers = (
            _log_chances(self._scores(each, readings) / _SOFTNESS, readings)
            for each in (queries, wanted)
        )
        divergence = _SOFTNESS**2 * (teachers.exp() * (teachers - own)).sum()
        labels = _label_loss(self._scores(queries, choices), choices)
        distance = nn.functional.mse_loss(queries[:, :WIDTH], wanted[:, :WIDTH])
        return (divergence + labels) / readings[:, LEADS].sum().clamp(min=1) + 0.5 * distance

    def _scores(self, queries: Tensor, table: Tensor) -> Tensor:
        senses = table[:, SENSE]
        return _fits(queries, table, self.vectors[senses]) + self.biases[senses]


def _on_device(table: Table) -> Tensor:
    return torch.from_numpy(table).to(DEVICE).long()


def _fits(queries: Tensor, table: Tensor, vectors: Tensor) -> Tensor:
    spans = (queries.index_select(0, table[:, FIRST]) + queries.index_select(0, table[:, LAST])) / 2
    meanings, kinds = spans[:, :WIDTH], spans[:, WIDTH:]
    return (meanings * vectors).sum(1) + kinds.gather(1, table[:, KIND, None])[:, 0]


def _log_sums(scores: Tensor, table: Tensor) -> Tensor:
    """For each reading, the log of the summed odds of all that it competes with."""
    groups = table[:, LEADS].cumsum(0) - 1
    zeros = torch.zeros_like(scores)
    tops = zeros.scatter_reduce(0, groups, scores.detach(), "amax", include_self=False)[groups]
    return zeros.index_add(0, groups, (scores - tops).exp()).index_select(0, groups).log() + tops


def _log_chances(scores: Tensor, table: Tensor) -> Tensor:
    return scores - _log_sums(scores, table)


def _label_loss(scores: Tensor, choices: Tensor) -> Tensor:
    """Over all words, the negative log-chance of any one of their right readings."""
    right = _log_sums(scores.masked_fill(choices[:, RIGHT] == 0, -torch.inf), choices)
    return ((_log_sums(scores, choices) - right) * choices[:, LEADS]).sum()


def _log_prior(texts: Iterable[Text]) -> Tensor:
    """Each sense's smoothed share of the complete labels of its lemma and part of speech."""
    lexicon = wordnet()
    counts = np.ones(len(lexicon.keys) + 1)
    labels = (label for text in texts for label in text.labels if label.complete)
    for keys, count in Counter(label.keys for label in labels).items():
        for key in keys:
            counts[lexicon.sense_row(key)] += count / len(keys)
    names = (lexicon.keys[row].replace("%5", "%3") for row in range(len(lexicon.keys)))
    _, entries = np.unique([*(key[: key.index("%") + 2] for key in names), ""], return_inverse=True)
    return torch.from_numpy(np.log(counts / np.bincount(entries, counts)[entries])).float()
