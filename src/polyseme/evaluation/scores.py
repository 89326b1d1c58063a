"""Precision, recall and F1 as the standard scorers count them, and how far to trust them.

Everything here starts from *credit*: for each gold item, the share of the answer that is right,
or NaN where there is no answer.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtr

from polyseme.evaluation.gold import canonical

Floats = NDArray[np.float64]
#: The labels given for one item, with their shares of its one point. Empty for no answer.
Answer = Mapping[str, float]

_Z = NormalDist().inv_cdf(0.975)
_CALIBRATION_BINS = 10


def credit(gold: Sequence[Collection[str]], answers: Sequence[Answer]) -> Floats:
    """Any gold label is right."""
    earned = np.full(len(gold), math.nan)
    for row, (labels, given) in enumerate(zip(gold, answers, strict=True)):
        if given:
            right = set(map(canonical, labels))
            earned[row] = sum(given[label] for label in given if canonical(label) in right)
    return earned


class Score(NamedTuple):
    """Of `total` gold items, `answered` got an answer, and those earned `correct` points."""

    total: int
    answered: int
    correct: float

    @classmethod
    def of(cls, earned: Floats) -> Score:
        return cls(len(earned), int(np.isfinite(earned).sum()), float(np.nansum(earned)))

    @property
    def precision(self) -> float:
        return self.correct / max(self.answered, 1)

    @property
    def recall(self) -> float:
        return self.correct / max(self.total, 1)

    @property
    def f1(self) -> float:
        return 2 * self.correct / max(self.answered + self.total, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """F1's 95% interval: Wilson's for the precision, at this coverage.

        Unlike a bootstrap, it stays wide when a handful of answers are all right.
        """
        n, p = self.answered, self.precision
        if not n:
            return 0.0, 0.0
        centre = p + _Z**2 / (2 * n)
        margin = _Z * math.sqrt(p * (1 - p) / n + _Z**2 / (4 * n**2))
        scale = 2 * n / (n + self.total) / (1 + _Z**2 / n)
        return max(scale * (centre - margin), 0.0), min(scale * (centre + margin), 1.0)

    def to_dict(self) -> dict[str, Any]:
        derived = ("precision", "recall", "f1", "interval")
        return {name: getattr(self, name) for name in (*self._fields, *derived)}


class PairedTest(NamedTuple):
    """On how many items one system beat another or lost to it, and the two-sided p-value."""

    wins: int
    losses: int
    p_value: float


def paired_test(first: Floats, second: Floats) -> PairedTest:
    """McNemar's exact test. A missing answer counts as a wrong one."""
    lead = np.nan_to_num(first) - np.nan_to_num(second)
    wins, losses = int((lead > 0).sum()), int((lead < 0).sum())
    tail = float(bdtr(min(wins, losses), wins + losses, 0.5))
    return PairedTest(wins, losses, min(2 * tail, 1.0))


def calibration_error(earned: Floats, confidences: Floats) -> float | None:
    """The mean gap between confidence and accuracy, over ten equal ranges of confidence."""
    known = np.isfinite(earned) & np.isfinite(confidences)
    if not known.any():
        return None
    bins = np.minimum(confidences[known] * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    gaps = np.bincount(bins, weights=earned[known] - confidences[known])
    return float(np.abs(gaps).sum() / known.sum())
