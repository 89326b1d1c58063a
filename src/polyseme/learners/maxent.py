"""Conditional maximum entropy over binary (predicate, class) features (Suárez and Palomar)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from polyseme.features.predicates import KEYWORD, PLAIN
from polyseme.features.sparse import Sparse, positions, slots
from polyseme.learners.member import Labels, Member, log_softmax
from polyseme.learners.optimise import Slope, log_loss, minimise
from polyseme.parts import Array, Parameters

SOLVERS = ("lbfgs", "gis")


@dataclass(frozen=True)
class MaxEnt(Member[Sparse], kind="maxent"):
    """The variances are those of L-BFGS's Gaussian prior on the weights. GIS has no prior."""

    solver: str = "lbfgs"
    iterations: int = 100
    variance: float = 1.0
    # A relaxed feature fires on every training example of its class, so it looks better than it is.
    relaxed_variance: float = 0.03

    def fit(self, features: Sparse, labels: Labels) -> Parameters:
        numbers, relaxed = _feature_numbers(features, labels, against=self.solver != "gis")
        firing = _firing(features, numbers)
        if self.solver == "gis":
            weights = _iterative_scaling(firing, labels.shares.T, self.iterations)
            # Too small to do more than give ties, as when nothing fires, to the commonest class.
            bias = 1e-9 * np.log(labels.counts)
        else:
            variances = np.where(relaxed, self.relaxed_variance, self.variance)
            weights, bias = _quasi_newton(firing, labels.right, self.iterations, variances)
        used = (numbers >= 0).any(axis=1)
        table = np.append(weights, 0).astype(np.float32)[numbers[used]]
        return {"keys": features.keys[used], "weights": table, "bias": bias}

    def predict(self, learnt: Parameters, features: Sparse) -> Array:
        scores = features.matrix_over(learnt["keys"]) @ learnt["weights"]
        return log_softmax(scores + learnt["bias"])

    def evidence(self, learnt: Parameters, features: Sparse) -> Array:
        weights = np.pad(learnt["weights"], [(0, 1), (0, 0)])
        return np.asarray(weights[positions(features.keys, learnt["keys"])])


def _feature_numbers(features: Sparse, labels: Labels, against: bool) -> tuple[Array, Array]:
    """The feature that each (predicate, class) pair fires, or -1; and which features are relaxed.

    A relaxed feature is one weight, shared by all the values seen at its position with its class.
    With `against`, any other predicate can also weigh against the classes that it never went with.
    Only a prior keeps such a weight finite.
    """
    counts = features.matrix.T @ labels.right.astype(np.float64)
    slot = slots(features.keys)
    relaxed, percent = (slot > PLAIN) & (slot < KEYWORD), np.maximum(slot - KEYWORD, 0)
    fires = (counts > 0) & (100 * counts >= percent[:, None] * labels.counts)
    if against:
        fires[fires.any(axis=1) & ~relaxed] = True
    classes = len(labels.classes)
    owner = np.where(relaxed, slot, KEYWORD + np.arange(len(slot)))
    pairs = owner[:, None] * classes + np.arange(classes)
    numbers = np.full(pairs.shape, -1)
    distinct, numbers[fires] = np.unique(pairs[fires], return_inverse=True)
    return numbers, distinct < KEYWORD * classes


def _firing(features: Sparse, numbers: Array) -> csr_array:
    """A row for each (class, example), with a 1 for each feature that fires there."""
    candidates = numbers.T[:, features.columns]
    classes, cells = np.nonzero(candidates >= 0)
    size = len(candidates) * len(features)
    bounds = (classes * len(features) + features.rows[cells]).searchsorted(np.arange(size + 1))
    shape = size, numbers.max(initial=-1) + 1
    return csr_array((np.ones(len(cells)), candidates[classes, cells], bounds), shape)


def _iterative_scaling(firing: csr_array, shares: Array, iterations: int) -> Array:
    """Generalized Iterative Scaling. `shares` is classes by examples.

    With a step of 1 over the most features that fire together, it needs no correction feature.
    """
    by_feature = firing.T
    observed = by_feature @ shares.ravel()
    step = 1 / np.diff(firing.indptr).max(initial=1)
    weights = np.zeros(len(observed))
    for _ in range(iterations):
        # Scores grow only with the log of the number of steps, so they cannot overflow.
        chances = np.exp(firing @ weights).reshape(shares.shape)
        chances /= np.add.reduce(chances)
        weights += step * np.log(observed / (by_feature @ chances.ravel()))
    return weights


def _quasi_newton(
    firing: csr_array, right: Array, iterations: int, variances: Array
) -> tuple[Array, Array]:
    """The weights and each class's bias, by L-BFGS on the penalised likelihood."""
    by_feature, size, classes = firing.T, len(variances), right.shape[1]
    variances = np.append(variances, np.ones(classes))

    def objective(values: Array) -> Slope:
        scores = (firing @ values[:size]).reshape(classes, -1).T + values[size:]
        loss, errors = log_loss(scores, right)
        gradient = np.concatenate([by_feature @ errors.T.ravel(), errors.sum(axis=0)])
        pull = values / variances
        return loss + values @ pull / 2, gradient + pull

    best = minimise(objective, np.zeros(len(variances)), iterations)
    return best[:size], best[size:]
