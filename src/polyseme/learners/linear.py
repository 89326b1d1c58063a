"""Linear members, for sparse features and encoder vectors alike. Rows should have length 1."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from polyseme.features.sparse import Sparse, positions
from polyseme.features.view import Features
from polyseme.learners.member import Labels, Member, log_softmax
from polyseme.learners.optimise import Slope, log_loss, minimise
from polyseme.parts import Array, Parameters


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


def _matrix(features: Features) -> Any:
    return features.matrix if isinstance(features, Sparse) else features


def _learnt(features: Features, weights: Array, bias: Array) -> Parameters:
    keys = {"keys": features.keys} if isinstance(features, Sparse) else {}
    return {"weights": weights.astype(np.float32), "bias": bias, **keys}


def _weights(learnt: Parameters, features: Sparse) -> Array:
    found = positions(features.keys, learnt["keys"])
    return np.where(found[:, None] >= 0, learnt["weights"][found], 0).astype(float)
