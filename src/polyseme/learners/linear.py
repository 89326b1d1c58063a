"""Linear members, for sparse features, encoder vectors or both. Rows should have length 1."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from polyseme.features.sparse import positions
from polyseme.features.view import Features, Mixed
from polyseme.learners.member import UNSEEN, Labels, Member, log_softmax
from polyseme.learners.optimise import Slope, log_loss, minimise, solve
from polyseme.parts import Array, Parameters

_MOST_EXACT = 800


@dataclass(frozen=True)
class Linear(Member[Features]):
    """Minimises a loss plus `penalty` times half the squared weights, the bias among them."""

    penalty: float

    folds = 3

    @abstractmethod
    def weights(self, features: Mixed, labels: Labels) -> Array:
        """A column for each class: its bias, its dense weights, and then its sparse ones."""

    def fit(self, features: Features, labels: Labels) -> Parameters:
        mixed = Mixed.of(features)
        bias, dense, sparse = _parts(mixed, self.weights(mixed, labels).astype(np.float32))
        return {"bias": bias, "dense": dense, "keys": mixed.sparse.keys, "sparse": sparse}

    def predict(self, learnt: Parameters, features: Features) -> Array:
        mixed = Mixed.of(features)
        scores = mixed.dense @ learnt["dense"].astype(float) + learnt["bias"]
        return log_softmax(scores + mixed.sparse.matrix @ _sparse_weights(learnt, mixed))

    def evidence(self, learnt: Parameters, features: Features) -> Array:
        mixed = Mixed.of(features)
        return np.asarray(mixed.sparse.values[:, None] * _sparse_weights(learnt, mixed))


@dataclass(frozen=True)
class _Descended(Linear):
    @abstractmethod
    def loss(self, scores: Array, labels: Labels) -> Slope: ...

    def weights(self, features: Mixed, labels: Labels) -> Array:
        def objective(point: Array) -> Slope:
            loss, slope = self.loss(_scores(features, point), labels)
            pull = self.penalty * point
            return loss + np.vdot(point, pull) / 2, _sums(features, slope) + pull

        return minimise(objective, _sums(features, np.zeros(labels.right.shape)))


@dataclass(frozen=True)
class Logistic(_Descended, kind="logistic"):
    """Multinomial logistic regression."""

    penalty: float = 0.01

    def loss(self, scores: Array, labels: Labels) -> Slope:
        return log_loss(scores, labels.right)


@dataclass(frozen=True)
class Svm(_Descended, kind="svm"):
    """A support vector machine for each class against the rest, with the squared hinge loss."""

    penalty: float = 0.1
    sharpness = 3.5

    def loss(self, scores: Array, labels: Labels) -> Slope:
        signs = np.where(labels.right, 1, -1)
        shortfall = np.maximum(1 - signs * scores, 0)
        return float(np.vdot(shortfall, shortfall)) / 2, -signs * shortfall


@dataclass(frozen=True)
class Ridge(Linear, kind="ridge"):
    """Least squares on each example's shares, times `scale`, solved for a weight on each example.

    Up to `_MOST_EXACT` examples, one inverse gives every leave-one-out answer.
    """

    penalty: float = 0.15
    scale: float = 8.0

    def weights(self, features: Mixed, labels: Labels) -> Array:
        def times_gram(duals: Array) -> Array:
            return np.asarray(_scores(features, _sums(features, duals)) + self.penalty * duals)

        targets = self.scale * labels.shares
        if len(labels) > _MOST_EXACT:
            return _sums(features, solve(times_gram, targets))
        return _sums(features, np.linalg.solve(self._gram(features), targets))

    def affordable(self, groups: Array) -> Array:
        return groups if len(groups) <= _MOST_EXACT else super().affordable(groups)

    def held_out(self, features: Features, labels: Labels, groups: Array) -> Array:
        if len(labels) > _MOST_EXACT:
            return super().held_out(features, labels, groups)
        inverse, targets = np.linalg.inv(self._gram(Mixed.of(features))), self.scale * labels.shares
        duals = inverse @ targets
        errors = duals / inverse.diagonal()[:, None]
        for group in np.flatnonzero(np.bincount(groups) > 1):
            rows = np.flatnonzero(groups == group)
            errors[rows] = np.linalg.solve(inverse[np.ix_(rows, rows)], duals[rows])
        seen = labels.counts_without(groups)[groups] > 0
        return np.where(seen, log_softmax(np.where(seen, targets - errors, UNSEEN)), UNSEEN)

    def _gram(self, features: Mixed) -> Array:
        return np.asarray(features.gram + 1 + self.penalty * np.eye(len(features)))


def _parts(features: Mixed, weights: Array) -> list[Array]:
    return np.split(weights, [1, 1 + features.dense.shape[1]])


def _scores(features: Mixed, weights: Array) -> Array:
    bias, dense, sparse = _parts(features, weights.astype(np.float32))
    return np.asarray(features.dense @ dense + features.sparse.matrix @ sparse + bias, float)


def _sums(features: Mixed, amounts: Array) -> Array:
    """For each weight and class, the examples' features summed in these amounts."""
    single = amounts.astype(np.float32)
    sums = amounts.sum(axis=0), features.dense.T @ single, features.sparse.matrix.T @ single
    return np.vstack(sums)


def _sparse_weights(learnt: Parameters, features: Mixed) -> Array:
    found = positions(features.sparse.keys, learnt["keys"])
    return np.where(found[:, None] >= 0, learnt["sparse"][found], 0).astype(float)
