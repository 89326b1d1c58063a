"""Linear members, for sparse features and encoder vectors alike. Rows should have length 1."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from polyseme.features.sparse import Sparse, positions
from polyseme.features.view import Features
from polyseme.learners.member import UNSEEN, Labels, Member, log_softmax
from polyseme.learners.optimise import Slope, log_loss, minimise
from polyseme.parts import Array, Parameters

_MOST_EXACT = 1500


@dataclass(frozen=True)
class Linear(Member[Features]):
    """Minimises a loss plus `penalty` times half the squared weights, the bias among them."""

    penalty: float

    @abstractmethod
    def loss(self, scores: Array, labels: Labels) -> Slope: ...

    def fit(self, features: Features, labels: Labels) -> Parameters:
        matrix = _matrix(features)

        def objective(point: Array) -> Slope:
            loss, slope = self.loss(matrix @ point[1:].astype(np.float32) + point[0], labels)
            gradient = np.vstack([slope.sum(axis=0), matrix.T @ slope.astype(np.float32)])
            return loss + self.penalty * np.vdot(point, point) / 2, gradient + self.penalty * point

        point = minimise(objective, np.zeros((matrix.shape[1] + 1, len(labels.classes))))
        return _learnt(features, point[1:], point[0])

    def predict(self, learnt: Parameters, features: Features) -> Array:
        if isinstance(features, Sparse):
            return log_softmax(features.matrix @ _weights(learnt, features) + learnt["bias"])
        return log_softmax(features @ learnt["weights"].astype(float) + learnt["bias"])

    def evidence(self, learnt: Parameters, features: Features) -> Array | None:
        if isinstance(features, Sparse):
            return np.asarray(features.values[:, None] * _weights(learnt, features))
        return None


@dataclass(frozen=True)
class Logistic(Linear, kind="logistic"):
    """Multinomial logistic regression."""

    penalty: float = 0.01

    def loss(self, scores: Array, labels: Labels) -> Slope:
        return log_loss(scores, labels.right)


@dataclass(frozen=True)
class Svm(Linear, kind="svm"):
    """A support vector machine for each class against the rest, with the squared hinge loss."""

    penalty: float = 0.1
    sharpness = 3.5

    def loss(self, scores: Array, labels: Labels) -> Slope:
        signs = np.where(labels.right, 1, -1)
        shortfall = np.maximum(1 - signs * scores, 0)
        return float(np.vdot(shortfall, shortfall)) / 2, -signs * shortfall


@dataclass(frozen=True)
class Ridge(Linear, kind="ridge"):
    """Least squares on each example's shares, times `scale`.

    Up to `_MOST_EXACT` examples, one inverse gives both the fit and every leave-one-out answer.
    """

    penalty: float = 0.1
    scale: float = 7.0

    def loss(self, scores: Array, labels: Labels) -> Slope:
        errors = scores - self.scale * labels.shares
        return float(np.vdot(errors, errors)) / 2, errors

    def fit(self, features: Features, labels: Labels) -> Parameters:
        if len(labels) > _MOST_EXACT:
            return super().fit(features, labels)
        duals = np.linalg.solve(self._gram(features), self.scale * labels.shares)
        return _learnt(features, _matrix(features).T @ duals, duals.sum(axis=0))

    def affordable(self, groups: Array) -> Array:
        return groups if len(groups) <= _MOST_EXACT else super().affordable(groups)

    def held_out(self, features: Features, labels: Labels, groups: Array) -> Array:
        if len(labels) > _MOST_EXACT:
            return super().held_out(features, labels, groups)
        inverse, targets = np.linalg.inv(self._gram(features)), self.scale * labels.shares
        duals = inverse @ targets
        errors = duals / inverse.diagonal()[:, None]
        for group in np.flatnonzero(np.bincount(groups) > 1):
            rows = np.flatnonzero(groups == group)
            errors[rows] = np.linalg.solve(inverse[np.ix_(rows, rows)], duals[rows])
        seen = labels.counts_without(groups)[groups] > 0
        return np.where(seen, log_softmax(np.where(seen, targets - errors, UNSEEN)), UNSEEN)

    def _gram(self, features: Features) -> Array:
        matrix = _matrix(features).astype(float)
        gram = (matrix @ matrix.T).toarray() if isinstance(features, Sparse) else matrix @ matrix.T
        return np.asarray(gram + 1 + self.penalty * np.eye(len(gram)))


def _matrix(features: Features) -> Any:
    return features.matrix if isinstance(features, Sparse) else features


def _learnt(features: Features, weights: Array, bias: Array) -> Parameters:
    keys = {"keys": features.keys} if isinstance(features, Sparse) else {}
    return {"weights": weights.astype(np.float32), "bias": bias, **keys}


def _weights(learnt: Parameters, features: Sparse) -> Array:
    found = positions(features.keys, learnt["keys"])
    return np.where(found[:, None] >= 0, learnt["weights"][found], 0).astype(float)
