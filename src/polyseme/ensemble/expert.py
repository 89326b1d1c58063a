"""A method fitted to one word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from polyseme.ensemble import calibration
from polyseme.ensemble.method import Method
from polyseme.features.view import Features
from polyseme.learners.bayes import log_prior
from polyseme.learners.member import UNSEEN, Labels
from polyseme.parts import Array, Parameters


class Examples(NamedTuple):
    """A word's labelled instances: each member's features, and a key for each distinct context."""

    features: Sequence[Features]
    labels: Labels
    contexts: Array


@dataclass(frozen=True, eq=False)
class Expert:
    """All that is learnt about a word. `sizes` counts the examples of each class."""

    method: Method
    classes: tuple[str, ...]
    sizes: Array
    members: Sequence[Parameters]
    rule: Parameters
    calibration: Parameters

    def profile(self, features: Sequence[Features]) -> Array:
        """The decision profile: log-posteriors, instances by members by classes."""
        shape = len(features[0]), len(self.members), len(self.classes)
        profile = np.full(shape, UNSEEN)
        for number, pair in enumerate(self.method.members):
            known = pair.member.can_learn(self.sizes)
            if known.sum() > 1:
                profile[:, number, known] = pair.member.predict(
                    self.members[number], features[number]
                )
            else:
                profile[:, number, known | ~known.any()] = -np.log(known.sum() or len(known))
        return profile

    def scores(self, profile: Array) -> Array:
        return self.method.rule.combine(self.rule, profile)

    def chances(self, scores: Array) -> Array:
        return calibration.chances(self.calibration, scores)


def fit(method: Method, examples: Examples, calibrate: bool = True) -> tuple[Expert, Array | None]:
    """The expert and, if they were needed, its scores for each example while that was held out."""
    features, labels, contexts = examples
    sizes, distinct = labels.counts, len(np.unique(contexts))
    members = [
        pair.member.fit(seen, labels.only(known))
        if (known := pair.member.can_learn(sizes)).sum() > 1
        else {}
        for pair, seen in zip(method.members, features, strict=True)
    ]
    rule = {"log_prior": smoothed_prior(sizes)}
    fitted, scores = calibration.uncalibrated(), None
    if calibrate or method.rule.learns:
        profile, fair = _held_out(method, examples)
        rule |= method.rule.fit(profile[fair], labels[fair], method.sharpnesses)
        scores = method.rule.combine(rule, profile)
        if len(sizes) == 1:
            fitted = calibration.lone_class(distinct)
        elif calibrate:
            expected = method.rule.sharpness(method.sharpnesses)
            fitted = calibration.calibrate(scores[fair], labels.right[fair], expected, distinct)
    return Expert(method, labels.classes, sizes, members, rule, fitted), scores


def smoothed_prior(sizes: Array) -> Array:
    """The log of each class's share of the examples. A class with none is given half of one."""
    return log_prior(np.maximum(sizes, 0.5))


def _held_out(method: Method, examples: Examples) -> tuple[Array, Array]:
    """Each example's profile from fits without its context, and the rows where that is a fair test.

    It is none for a class's only context, as the members then do not know the class.
    """
    features, labels, contexts = examples
    profile = np.zeros((len(labels), len(features), len(labels.classes)))
    if len(labels.classes) == 1 or not len(labels):
        return profile, np.arange(0)
    groups = _groups(contexts, labels)
    for number, (pair, seen) in enumerate(zip(method.members, features, strict=True)):
        folds = pair.member.folds
        profile[:, number] = pair.member.held_out(seen, labels, groups % folds if folds else groups)
    elsewhere = labels.counts_without(groups)[groups] > 0
    return profile, np.flatnonzero((elsewhere & labels.right).any(axis=1))


def _groups(contexts: Array, labels: Labels) -> Array:
    """Numbers the distinct contexts class by class, so that dealing them into folds stratifies."""
    distinct, context = np.unique(contexts, return_inverse=True)
    lowest = np.full(len(distinct), len(labels.classes))
    np.minimum.at(lowest, context, labels.right.argmax(axis=1))
    return np.asarray(lowest.argsort(kind="stable").argsort()[context])
