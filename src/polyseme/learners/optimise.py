"""What fitting by gradients needs."""

from collections.abc import Callable
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from polyseme.learners.member import UNSEEN, log_softmax
from polyseme.parts import Array

#: A value and its gradient.
Slope = tuple[float, Array]

_libraries = cache(ThreadpoolController)


def minimise(objective: Callable[[Array], Slope], start: Array, steps: int = 100) -> Array:
    from scipy.optimize import minimize  # Tagging has no need of this slow import.

    def flat(point: Array) -> Slope:
        value, gradient = objective(point.reshape(start.shape))
        return value, gradient.ravel()

    options = {"maxiter": steps, "ftol": 1e-5, "maxcor": 5}
    # NumPy and SciPy each bring a BLAS, and the idle threads of one would starve the other's.
    with _libraries().limit(limits=1, user_api="blas"):
        found = minimize(flat, start.ravel(), jac=True, method="L-BFGS-B", options=options)
    return np.asarray(found.x.reshape(start.shape))


def solve(times_matrix: Callable[[Array], Array], targets: Array) -> Array:
    """What a positive definite matrix turns into `targets`, by conjugate gradients."""
    from scipy.sparse.linalg import LinearOperator, cg

    def flat(point: Array) -> Array:
        return times_matrix(point.reshape(targets.shape)).ravel()

    matrix = LinearOperator((targets.size, targets.size), flat, dtype=float)
    found, _ = cg(matrix, targets.ravel(), rtol=3e-3, maxiter=500)
    return np.asarray(found.reshape(targets.shape))


def log_loss(scores: Array, right: Array) -> Slope:
    """Less the log of the chance that softmax gives to any of the acceptable classes."""
    every = log_softmax(scores)
    among_right = log_softmax(np.where(right, every, 100 * UNSEEN))
    first = np.arange(len(right)), right.argmax(axis=1)
    return float((among_right[first] - every[first]).sum()), np.exp(every) - np.exp(among_right)
