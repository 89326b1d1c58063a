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

_RULE_FOLDS = 3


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
    examples: Sequence[tuple[str | None, str]] = ()  # Ids and labels, for explanations.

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
        if len(self.classes) == 1:
            return profile[:, 0]
        return self.method.rule.combine(self.rule, profile)

    def chances(self, scores: Array) -> Array:
        return calibration.chances(self.calibration, scores)


def fit(method: Method, examples: Examples, calibrate: bool = True) -> tuple[Expert, Array | None]:
    """The expert and, where it was calibrated on some, the scores of its held-out examples."""
    features, labels, contexts = examples
    sizes, distinct = labels.counts, len(np.unique(contexts))
    members = [
        pair.member.fit(seen, labels.only(known))
        if (known := pair.member.can_learn(sizes)).sum() > 1
        else {}
        for pair, seen in zip(method.members, features, strict=True)
    ]
    rule = {"log_prior": smoothed_prior(sizes)}
    fitted = calibration.lone_class(distinct) if len(sizes) == 1 else calibration.uncalibrated()
    scores = None
    if len(sizes) > 1 and (calibrate or method.rule.learns):
        held_out = _HeldOut.of(method, examples)
        rule = held_out.rule(method, held_out.fair)
        if calibrate:
            scores, fair = held_out.scores(method), held_out.fair
            expected = method.rule.sharpness(method.expected)
            fitted = calibration.calibrate(scores[fair], labels.right[fair], expected, distinct)
            scores = scores if fair.any() else None
    return Expert(method, labels.classes, sizes, members, rule, fitted), scores


def smoothed_prior(sizes: Array) -> Array:
    """The log of each class's share of the examples. A class with none is given half of one."""
    return log_prior(np.maximum(sizes, 0.5))


class _HeldOut(NamedTuple):
    """Each example's profile from fits without its context.

    That is no `fair` test of a class's only context, as the members then lack the class.
    """

    profile: Array
    labels: Labels
    groups: Array
    fair: Array

    @classmethod
    def of(cls, method: Method, examples: Examples) -> _HeldOut:
        features, labels, contexts = examples
        groups = _groups(contexts, labels)
        fair: Array = np.zeros(len(labels), bool)
        profile = np.zeros((len(labels), len(features), len(labels.classes)))
        if len(labels):
            fair |= (labels.right & (labels.counts_without(groups)[groups] > 0)).any(axis=1)
        for number, pair in enumerate(method.members if fair.any() else ()):
            folds = pair.member.affordable(groups)
            profile[:, number] = pair.member.held_out(features[number], labels, folds)
        return cls(profile, labels, groups, fair)

    def rule(self, method: Method, rows: Array) -> Parameters:
        learnt = method.rule.fit(self.profile[rows], self.labels[rows], method.expected)
        return {"log_prior": smoothed_prior(self.labels.counts), **learnt}

    def scores(self, method: Method) -> Array:
        """The rule is held out too, or one that picks among many members would flatter itself."""
        folds = self.groups % (_RULE_FOLDS if method.rule.learns else 1)
        scores = np.zeros(self.labels.right.shape)
        for fold in np.unique(folds):
            learnt = self.rule(method, self.fair & (folds != fold))
            scores[folds == fold] = method.rule.combine(learnt, self.profile[folds == fold])
        return scores


def _groups(contexts: Array, labels: Labels) -> Array:
    """Numbers the distinct contexts class by class, so that dealing them into folds stratifies."""
    distinct, context = np.unique(contexts, return_inverse=True)
    lowest = np.full(len(distinct), len(labels.classes))
    np.minimum.at(lowest, context, labels.right.argmax(axis=1))
    return np.asarray(lowest.argsort(kind="stable").argsort()[context])
