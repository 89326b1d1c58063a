"""Turns a rule's scores into chances, without changing their order.

Chances are `(1 - doubt) * softmax(sharpness * scores) + doubt / classes`. Both numbers are
posterior means, so a word with few held-out answers stays near what was expected of its method.
"""

import numpy as np

from polyseme.learners.member import log_softmax
from polyseme.parts import Array, Parameters

_LOG_FACTORS = np.linspace(-3, 3, 25)
_FACTOR_SPREAD = 0.6
_DOUBTS = np.array([0, 0.005, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32])
_EXPECTED_DOUBT = 0.1


def calibrate(scores: Array, right: Array, expected_sharpness: float, examples: int) -> Parameters:
    """Fit to the scores of held-out examples, of which there may be none."""
    classes = right.shape[1]
    doubts = np.maximum(_DOUBTS, 1 / (examples + 2))
    fit = -((_LOG_FACTORS[:, None] / _FACTOR_SPREAD) ** 2) / 2 - doubts / _EXPECTED_DOUBT
    below = (scores - scores.max(axis=1, keepdims=True)).T.astype(np.float32, order="C")
    guess = right.sum(axis=1) / classes
    sharpnesses = expected_sharpness * np.exp(_LOG_FACTORS)
    odds = (np.exp(sharpness * below) for sharpness in sharpnesses.tolist())
    chance = np.array([(each * right.T).sum(axis=0) / each.sum(axis=0) for each in odds])
    for column, doubt in enumerate(doubts):
        # Sorted, so that the order of the examples cannot change even the last bit.
        fit[:, column] += np.sort(np.log((1 - doubt) * chance + doubt * guess)).sum(axis=1)
    belief = np.exp(fit - fit.max())
    belief /= belief.sum()
    return {
        "sharpness": np.array(expected_sharpness * np.exp(belief.sum(axis=1) @ _LOG_FACTORS)),
        "doubt": np.array(belief.sum(axis=0) @ doubts),
    }


def lone_class(examples: int) -> Parameters:
    """Laplace's rule: so many examples of one class leave this chance of a class not yet seen."""
    return {"sharpness": np.array(1.0), "doubt": np.array(1 / (examples + 2))}


def uncalibrated() -> Parameters:
    return {"sharpness": np.array(1.0), "doubt": np.array(0.0)}


def chances(calibration: Parameters, scores: Array) -> Array:
    doubt, classes = calibration["doubt"], scores.shape[1]
    sure = np.exp(log_softmax(calibration["sharpness"] * scores))
    return np.asarray((1 - doubt) * sure + (doubt / classes if classes > 1 else 0))
