"""The contract of a member."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from polyseme.features.view import Features
from polyseme.parts import Array, Parameters, Part

#: The log-posterior of a class without examples. Finite, so that rules can add and subtract it.
UNSEEN = -1e4


@dataclass(frozen=True, eq=False)
class Labels:
    """`right[i, c]` says whether class `c` is acceptable for example `i`. Several can be."""

    classes: tuple[str, ...]
    right: Array

    @classmethod
    def of(cls, labels: Sequence[Sequence[str]], first: Iterable[str] = ()) -> Labels:
        """Classes are in alphabetical order, after any that must come `first`."""
        classes = tuple(dict.fromkeys([*first, *sorted({name for row in labels for name in row})]))
        column = {name: number for number, name in enumerate(classes)}
        right = np.zeros((len(labels), len(classes)), bool)
        right.put(
            [i * len(classes) + column[name] for i, row in enumerate(labels) for name in row], 1
        )
        return cls(classes, right)

    def __len__(self) -> int:
        return len(self.right)

    def __getitem__(self, rows: Array) -> Labels:
        return Labels(self.classes, self.right[rows])

    def only(self, kept: Array) -> Labels:
        """Without the classes for which the mask is false."""
        classes = tuple(name for name, keep in zip(self.classes, kept, strict=True) if keep)
        return Labels(classes, self.right[:, kept])

    @property
    def counts(self) -> Array:
        return np.asarray(self.right.sum(axis=0))

    def counts_without(self, groups: Array) -> Array:
        """For each group of examples, the class counts of all the others."""
        own = np.zeros((groups.max() + 1, len(self.classes)), np.intp)
        rows, classes = self.right.nonzero()
        np.add.at(own, (groups[rows], classes), 1)
        return self.counts - own

    @property
    def shares(self) -> Array:
        """Each example's weight of 1, divided among its acceptable classes."""
        return np.asarray(self.right / self.right.sum(axis=1, keepdims=True))


@dataclass(frozen=True)
class Member[F: Features](Part, ABC):
    """A learner for one word. It holds settings only: what it learns is returned as arrays."""

    #: If not, it is also asked about the WordNet senses of the word that have no example.
    needs_examples: ClassVar[bool] = True
    #: Whether it has `nearness`, for which the model must keep the ids of its examples.
    keeps_examples: ClassVar[bool] = False
    #: How many folds `held_out` can afford. None where leaving out each context alone is cheap.
    folds: ClassVar[int | None] = 5
    #: The factor that its log-posteriors are expected to need, before held-out answers tell.
    sharpness: ClassVar[float] = 1.0

    @abstractmethod
    def fit(self, features: F, labels: Labels) -> Parameters:
        """Learn two classes or more. If it needs examples, every class has at least one."""

    @abstractmethod
    def predict(self, learnt: Parameters, features: F) -> Array:
        """Finite log-posteriors, instances by classes."""

    def held_out(self, features: F, labels: Labels, groups: Array) -> Array:
        """Each example's log-posteriors from a fit without its group. Groups count from 0."""
        result = np.full(labels.right.shape, UNSEEN)
        for group in range(groups.max() + 1):
            train, test = np.flatnonzero(groups != group), np.flatnonzero(groups == group)
            seen = self.can_learn(labels[train].counts)
            if seen.sum() == 1:
                result[np.ix_(test, seen)] = 0
            elif seen.any() and len(test):
                learnt = self.fit(features[train], labels[train].only(seen))  # type: ignore[arg-type]
                result[np.ix_(test, seen)] = self.predict(learnt, features[test])  # type: ignore[arg-type]
        return result

    def affordable(self, groups: Array) -> Array:
        """Groups merged into as few as `held_out` can afford."""
        return groups % self.folds if self.folds else groups

    def can_learn(self, sizes: Array) -> Array:
        """Which classes it is fitted on, given how many examples each has."""
        return (sizes > 0) | (not self.needs_examples)

    def evidence(self, learnt: Parameters, features: F) -> Array | None:
        """What each sparse feature of a single instance adds to each class: keys by classes."""
        return None

    def nearness(self, learnt: Parameters, features: F) -> dict[int, float]:
        """How like a single instance the training examples are, by their numbers."""
        return {}


@dataclass(frozen=True)
class Untrained[F: Features](Member[F], ABC):
    """A member that knows WordNet's senses already, and takes only their keys from the labels."""

    needs_examples = False

    def held_out(self, features: F, labels: Labels, groups: Array) -> Array:
        return self.predict(self.fit(features, labels), features)


def log_softmax(scores: Array) -> Array:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))
