"""Rules that learn from held-out profiles how far to trust each member.

They start from the weights expected of the members, and move only as far as the evidence carries.
"""

from dataclasses import dataclass

import numpy as np

from polyseme.ensemble.rules import Rule, ballots, log_mean
from polyseme.learners.member import UNSEEN, Labels, log_softmax
from polyseme.learners.optimise import Slope, log_loss, minimise
from polyseme.parts import Array, Parameters


@dataclass(frozen=True)
class WeightedProduct(Rule, kind="weighted-product"):
    """Each posterior raised to its weight, whose log strays by about `spread` from the expected."""

    spread: float = 0.4
    learns = True

    def fit(self, held_out: Array, labels: Labels, expected: Array) -> Parameters:
        opinions, centre = self.opinions(held_out), self.centre(expected)

        def objective(shift: Array) -> Slope:
            weights = centre * np.exp(shift)
            loss, slope = log_loss(weights @ opinions, labels.right)
            gradient = weights * np.einsum("imc,ic->m", opinions, slope)
            return loss + shift @ shift / self.spread**2 / 2, gradient + shift / self.spread**2

        shift = np.zeros(len(centre))
        return {"weights": centre * np.exp(minimise(objective, shift) if len(labels) else shift)}

    def combine(self, learnt: Parameters, profile: Array) -> Array:
        return np.asarray(learnt["weights"] @ self.opinions(profile))

    def sharpness(self, expected: Array) -> float:
        return 1.0

    def centre(self, expected: Array) -> Array:
        return expected / len(expected)

    def opinions(self, profile: Array) -> Array:
        """A member has no veto on a class that it never saw: that ranks just below its others."""
        known = profile > UNSEEN
        lowest = np.where(known, profile, 0).min(axis=2, keepdims=True)
        return np.where(known, profile, lowest - 1)


@dataclass(frozen=True)
class WeightedVote(WeightedProduct, kind="weighted-vote"):
    """Each member's weight goes to its best class. The posteriors only break ties."""

    spread: float = 1.0

    def centre(self, expected: Array) -> Array:
        return np.full(len(expected), 3 / len(expected))

    def opinions(self, profile: Array) -> Array:
        return np.asarray(ballots(profile) + 1e-6 * np.exp(profile))


@dataclass(frozen=True)
class Stacking(WeightedProduct, kind="stacking"):
    """The weighted product, corrected by a logistic regression on the whole profile."""

    penalty: float = 3.0

    def fit(self, held_out: Array, labels: Labels, expected: Array) -> Parameters:
        learnt = super().fit(held_out, labels, expected)
        base, inputs = super().combine(learnt, held_out), _flat_posteriors(held_out)

        def objective(point: Array) -> Slope:
            loss, slope = log_loss(base + inputs @ point, labels.right)
            gradient = inputs.T @ slope + self.penalty * point
            return loss + self.penalty * np.vdot(point, point) / 2, gradient

        start = np.zeros((inputs.shape[1], len(labels.classes)))
        return learnt | {"corrections": minimise(objective, start)}

    def combine(self, learnt: Parameters, profile: Array) -> Array:
        corrections = _flat_posteriors(profile) @ learnt["corrections"]
        return np.asarray(super().combine(learnt, profile) + corrections)


@dataclass(frozen=True)
class WeightedMean(Rule, kind="weighted-mean"):
    """A mixture of the posteriors, each at its expected sharpness, fitted by EM.

    Every member starts as if it had explained `pseudo_examples` examples.
    """

    pseudo_examples: float = 3.0
    learns = True

    def fit(self, held_out: Array, labels: Labels, expected: Array) -> Parameters:
        posteriors = np.exp(log_softmax(expected[:, None] * held_out))
        likelihoods = (posteriors * labels.right[:, None]).sum(axis=2) + 1e-9
        weights = np.ones(len(expected))
        for _ in range(30):
            credit = weights * likelihoods
            weights = (credit / credit.sum(axis=1, keepdims=True)).sum(
                axis=0
            ) + self.pseudo_examples
        return {"weights": weights / weights.mean(), "sharpnesses": expected}

    def combine(self, learnt: Parameters, profile: Array) -> Array:
        tempered = log_softmax(learnt["sharpnesses"][:, None] * profile)
        return log_mean(tempered + np.log(learnt["weights"])[:, None])

    def sharpness(self, expected: Array) -> float:
        return 1.0


def _flat_posteriors(profile: Array) -> Array:
    instances, members, classes = profile.shape
    return np.exp(profile).reshape(instances, members * classes)
