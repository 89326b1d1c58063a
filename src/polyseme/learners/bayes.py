"""Members that only count."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from polyseme.features.sparse import Sparse, positions
from polyseme.features.view import Features
from polyseme.learners.member import UNSEEN, Labels, Member, log_softmax
from polyseme.parts import Array, Parameters


@dataclass(frozen=True)
class MostFrequent(Member[Features], kind="most-frequent"):
    """The baseline: the share of each class among the examples."""

    folds = None

    def fit(self, features: Features, labels: Labels) -> Parameters:
        return {"sizes": labels.counts}

    def predict(self, learnt: Parameters, features: Features) -> Array:
        return np.tile(log_prior(learnt["sizes"]), (len(features), 1))

    def held_out(self, features: Features, labels: Labels, groups: Array) -> Array:
        return np.asarray(log_prior(labels.counts_without(groups))[groups])


@dataclass(frozen=True)
class NaiveBayes(Member[Sparse], kind="naive-bayes"):
    """As in Le, Shimazu and Huynh: only present features count, and a zero count gives 1/N.

    Dividing every likelihood by 1/N changes no posterior and lets zero counts drop out.
    """

    folds = None
    sharpness = 0.25

    def fit(self, features: Sparse, labels: Labels) -> Parameters:
        counts = _counts(features.columns, len(features.keys), features.rows, labels)
        cells = np.flatnonzero(counts)
        return {
            "keys": features.keys,
            "cells": _narrow(cells),
            "counts": _narrow(counts.ravel()[cells]),
            "sizes": labels.counts,
            "examples": np.array(len(labels)),
        }

    def predict(self, learnt: Parameters, features: Sparse) -> Array:
        scores = features.matrix @ self.evidence(learnt, features)
        return log_softmax(scores + log_prior(learnt["sizes"]))

    def evidence(self, learnt: Parameters, features: Sparse) -> Array:
        sizes = learnt["sizes"]
        cells = positions(features.keys, learnt["keys"])[:, None] * len(sizes) + range(len(sizes))
        found = positions(cells, learnt["cells"])
        counts = np.zeros(cells.shape)
        counts[found >= 0] = learnt["counts"][found[found >= 0]]
        return _log_ratio(counts, learnt["examples"] / sizes)

    def held_out(self, features: Sparse, labels: Labels, groups: Array) -> Array:
        """Takes each group's own counts away from the totals, which is the same as fitting anew."""
        width, rows = len(features.keys), features.rows
        pairs, pair = np.unique(groups[rows] * width + features.columns, return_inverse=True)
        group, column = np.divmod(pairs, max(width, 1))
        counts = _counts(features.columns, width, rows, labels).take(column, axis=0)
        counts -= _counts(pair, len(pairs), rows, labels)
        sizes = labels.counts_without(groups)
        scale = (len(labels) - np.bincount(groups))[:, None] / np.maximum(sizes, 1)
        present = csr_array((features.values, pair, features.bounds), (len(labels), len(pairs)))
        scores = present @ _log_ratio(counts, scale.take(group, axis=0))
        return np.maximum(log_softmax(scores + log_prior(sizes)[groups]), UNSEEN)


def log_prior(sizes: Array) -> Array:
    shares = sizes / np.maximum(sizes.sum(axis=-1, keepdims=True), 1)
    return np.asarray(np.log(shares, out=np.full(shares.shape, UNSEEN), where=sizes > 0))


def _counts(bins: Array, size: int, rows: Array, labels: Labels) -> Array:
    """How often each bin goes with each class, where `bins[i]` occurs in example `rows[i]`."""
    width = len(labels.classes)
    if labels.right.sum() == len(labels):
        classes = labels.right.argmax(axis=1)[rows]
    else:
        occurrences, classes = labels.right[rows].nonzero()
        bins = bins[occurrences]
    return np.bincount(bins * width + classes, minlength=size * width).reshape(size, width)


def _log_ratio(counts: Array, scale: Array) -> Array:
    """The log of count(feature, class) / count(class) * N. That is at least 1 unless it is 0."""
    return np.asarray(np.log(np.maximum(counts * scale, 1)))


def _narrow(numbers: Array) -> Array:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))
