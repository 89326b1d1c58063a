"""Rules: pure functions from a decision profile to a score for each class.

A profile holds log-posteriors, instances by members by classes. Scores are on a log scale, so that
calibration can make chances of them. Of equal scores, the first class wins.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from polyseme.learners.member import Labels
from polyseme.parts import Array, Parameters, Part


@dataclass(frozen=True)
class Rule(Part, ABC):
    """Merges the members' opinions. Besides what `fit` gives, `learnt` has the "log_prior"."""

    #: Whether it needs `fit`, and so the members' answers for examples that they were not shown.
    learns: ClassVar[bool] = False

    def fit(self, held_out: Array, labels: Labels, expected: Array) -> Parameters:
        """Learn from a profile of held-out examples, of which there may be none.

        `expected` is the weight that each member's log-posteriors are thought to deserve.
        """
        return {}

    def sharpness(self, expected: Array) -> float:
        """The factor that its scores are expected to need, given those of the members."""
        return float(expected.mean())

    @abstractmethod
    def combine(self, learnt: Parameters, profile: Array) -> Array:
        """Scores, instances by classes."""


@dataclass(frozen=True)
class Product(Rule, kind="product"):
    """The product of the R posteriors, times the prior to the power 1 - R."""

    def combine(self, learnt: Parameters, profile: Array) -> Array:
        prior = learnt["log_prior"]
        return np.asarray(prior + (profile - prior[..., None, :]).sum(axis=1))

    def sharpness(self, expected: Array) -> float:
        return float(expected.mean() / len(expected) ** 0.75)  # Members overlap.


@dataclass(frozen=True)
class Mean(Rule, kind="mean"):
    def combine(self, learnt: Parameters, profile: Array) -> Array:
        return log_mean(profile)


@dataclass(frozen=True)
class Median(Rule, kind="median"):
    def combine(self, learnt: Parameters, profile: Array) -> Array:
        members = profile.shape[1]
        return log_mean(np.sort(profile, axis=1)[:, (members - 1) // 2 : members // 2 + 1])


@dataclass(frozen=True)
class Max(Rule, kind="max"):
    def combine(self, learnt: Parameters, profile: Array) -> Array:
        return np.asarray(profile.max(axis=1))


@dataclass(frozen=True)
class Min(Rule, kind="min"):
    def combine(self, learnt: Parameters, profile: Array) -> Array:
        return np.asarray(profile.min(axis=1))


@dataclass(frozen=True)
class Vote(Rule, kind="vote"):
    """A vote for each member's best class. A tie goes to the higher mean posterior."""

    def combine(self, learnt: Parameters, profile: Array) -> Array:
        return np.asarray(ballots(profile).sum(axis=1) + np.exp(profile).mean(axis=1) / 2)

    def sharpness(self, expected: Array) -> float:
        return 3 / len(expected)


@dataclass(frozen=True)
class Best(Rule, kind="best"):
    """The member that was right most often on held-out examples; the first of equals.

    With `groups` of member numbers, a vote among the best of each group, as in Pedersen (2000).
    """

    groups: tuple[tuple[int, ...], ...] = ()
    learns = True

    def fit(self, held_out: Array, labels: Labels, expected: Array) -> Parameters:
        hits = (ballots(held_out) & labels.right[:, None]).sum(axis=(0, 2))
        groups = self.groups or (tuple(range(len(hits))),)
        return {"chosen": np.array([group[hits[list(group)].argmax()] for group in groups])}

    def combine(self, learnt: Parameters, profile: Array) -> Array:
        chosen = profile[:, learnt["chosen"]]
        return Vote().combine(learnt, chosen) if self.groups else chosen[:, 0]


def ballots(profile: Array) -> Array:
    """True for each member's best class."""
    return np.asarray(profile.argmax(axis=2)[:, :, None] == np.arange(profile.shape[2]))


def log_mean(profile: Array) -> Array:
    """The log of the members' mean posterior."""
    top = profile.max(axis=1)
    return np.asarray(top + np.log(np.exp(profile - top[:, None]).mean(axis=1)))
