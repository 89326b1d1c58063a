"""The two ways to learn: from labels alone, and from labels and a teacher."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from polyseme.encoder.sense_table import SenseTable
from polyseme.lexicon.wordnet import wordnet
from training.fit import DEVICE
from training.lessons import FIRST, KIND, LAST, LEADS, RIGHT, SENSE, Lesson, Table
from training.network import WIDTH, ContextEncoder, SenseEncoder

#: How much of each sense's log-frequency is added to its score in training. The encoder is then
#: left to learn what the context says, and the frequency can be given less weight afterwards.
PRIOR_WEIGHT = 0.7
_SOFTNESS = 2.0
_USUAL_CHOICES = 600


class Learner(nn.Module):
    """Learns a context encoder and sense vectors together, from labels."""

    def __init__(self, context: ContextEncoder, glosses: Tensor, lessons: Sequence[Lesson]) -> None:
        super().__init__()
        self.context, self.senses, self.lessons = context, SenseEncoder(glosses), lessons
        self.biases = nn.Embedding.from_pretrained(
            torch.zeros(len(wordnet().keys) + 1, 1), freeze=False, sparse=True
        )
        self.prior = torch.from_numpy(_log_prior(lessons)).to(DEVICE)
        self.synset_of = torch.tensor(np.append(wordnet().synset_of, 0), device=DEVICE).long()
        projection = context.project.get_parameter("2.weight")
        if projection.shape[1] == glosses.shape[1]:
            # The gloss encoder's own base starts out able to match words with glosses.
            projection.data[: len(self.senses.axes)] = self.senses.axes

    def forward(self, step: list[list[int]]) -> Tensor:
        queries, lessons = _queries(self.context, self.lessons, step)
        choices = _stacked(lessons, [lesson.choices for lesson in lessons])
        senses = choices[:, SENSE] % len(self.prior)
        synsets, places = self.synset_of[senses].unique(return_inverse=True)
        vectors = self.senses(synsets).float().index_select(0, places) * (choices[:, [KIND]] > 0)
        biases = self.biases(senses)[:, 0] + PRIOR_WEIGHT * self.prior[senses]
        return _label_loss(_scores(queries, choices, vectors) + biases, choices)

    @torch.no_grad()
    def table(self) -> SenseTable:
        synsets = torch.arange(len(wordnet().synsets), device=DEVICE).split(4096)
        vectors = torch.cat([self.senses(part) for part in synsets]).cpu().numpy()
        biases = self.biases.weight[:, 0].cpu().numpy()
        return SenseTable.quantised(vectors, biases, self.prior.cpu().numpy())


class Student(nn.Module):
    """Learns a teacher's queries and chances at every word, so that it can use its sense table."""

    def __init__(
        self, context: ContextEncoder, table: SenseTable, lessons: Sequence[Lesson], taught: Path
    ) -> None:
        super().__init__()
        self.context, self.table, self.lessons = context, table, lessons
        self.taught = np.load(taught, mmap_mode="r")
        self.bounds = word_bounds(lessons)

    def forward(self, step: list[list[int]]) -> Tensor:
        queries, lessons = _queries(self.context, self.lessons, step)
        taught = [
            self.taught[self.bounds[row] : self.bounds[row + 1]] for rows in step for row in rows
        ]
        wanted = torch.from_numpy(np.concatenate(taught)).float().to(DEVICE)
        readings = _stacked(lessons, [lesson.readings for lesson in lessons])
        own, teachers = (
            _log_chances(scores / _SOFTNESS, readings)
            for scores in self._scores(readings, queries, wanted)
        )
        divergence = (teachers.exp() * (teachers - own)).sum() / _weight(readings)
        choices = _stacked(lessons, [lesson.choices for lesson in lessons])
        return (
            _SOFTNESS**2 * divergence
            + 0.5 * nn.functional.mse_loss(queries[:, :WIDTH], wanted[:, :WIDTH])
            + 0.5 * _label_loss(self._scores(choices, queries)[0], choices)
        )

    def _scores(self, table: Tensor, *queries: Tensor) -> list[Tensor]:
        rows = self.table.rows(table[:, SENSE].cpu().numpy(), PRIOR_WEIGHT)
        vectors, biases = (torch.from_numpy(array).to(DEVICE) for array in rows)
        return [_scores(each, table, vectors) + biases for each in queries]


def word_bounds(lessons: Sequence[Lesson]) -> NDArray[np.int64]:
    """Where each lesson's words start when all are laid end to end."""
    return np.cumsum([0, *(len(lesson.window.bounds) - 1 for lesson in lessons)])


def _queries(
    context: ContextEncoder, lessons: Sequence[Lesson], step: list[list[int]]
) -> tuple[Tensor, list[Lesson]]:
    """The query of every word of a step's lessons, end to end, and those lessons."""
    found = [context.word_queries([lessons[row].window for row in rows]) for rows in step]
    return torch.cat(found), [lessons[row] for rows in step for row in rows]


def _stacked(lessons: Sequence[Lesson], tables: Sequence[Table]) -> Tensor:
    table = np.concatenate(tables).astype(np.int64)
    table[:, [FIRST, LAST]] += word_bounds(lessons)[:-1].repeat(list(map(len, tables)))[:, None]
    return torch.from_numpy(table).to(DEVICE)


def _scores(queries: Tensor, table: Tensor, vectors: Tensor) -> Tensor:
    spans = (queries.index_select(0, table[:, FIRST]) + queries.index_select(0, table[:, LAST])) / 2
    meanings, kinds = spans[:, :WIDTH], spans[:, WIDTH:]
    return (meanings * vectors).sum(1) + kinds.gather(1, table[:, [KIND]])[:, 0]


def _log_sums(scores: Tensor, groups: Tensor, count: int) -> Tensor:
    tops = scores.new_zeros(count).scatter_reduce(
        0, groups, scores.detach(), "amax", include_self=False
    )
    return scores.new_zeros(count).index_add(0, groups, (scores - tops[groups]).exp()).log() + tops


def _log_chances(scores: Tensor, table: Tensor) -> Tensor:
    groups = table[:, LEADS].cumsum(0) - 1
    return scores - _log_sums(scores, groups, int(table[:, LEADS].sum()))[groups]


def _label_loss(scores: Tensor, choices: Tensor) -> Tensor:
    """The log-chance that each word gets any one of its right readings."""
    groups, right = choices[:, LEADS].cumsum(0) - 1, choices[:, RIGHT].bool()
    chances = _log_chances(scores, choices)[right]
    return -_log_sums(chances, groups[right], int(choices[:, LEADS].sum())).sum() / _weight(choices)


def _weight(table: Tensor) -> Tensor:
    """Between a sum and a mean, so that the few labels of short examples count for more."""
    return (table[:, LEADS].sum().clamp(min=1) * _USUAL_CHOICES).sqrt()


def _log_prior(lessons: Sequence[Lesson]) -> NDArray[np.float32]:
    """Each sense's smoothed share of the labels of its lemma and part of speech."""
    lexicon = wordnet()
    choices = np.concatenate([lesson.choices for lesson in lessons])
    right = choices[:, RIGHT].astype(bool)
    groups = choices[:, LEADS].cumsum()[right]
    senses = choices[right, SENSE] % (len(lexicon.keys) + 1)
    counts = 1 + np.bincount(senses, 1 / np.bincount(groups)[groups], len(lexicon.keys) + 1)
    keys = (lexicon.keys[row].replace("%5", "%3") for row in range(len(lexicon.keys)))
    _, entries = np.unique([*(key[: key.index("%") + 2] for key in keys), ""], return_inverse=True)
    prior: NDArray[np.float32] = np.log(counts / np.bincount(entries, counts)[entries]).astype(
        np.float32
    )
    return prior
