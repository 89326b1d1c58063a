"""Answers for any train/test splits of a corpus. Features are computed once and sliced."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from polyseme.ensemble import calibration
from polyseme.ensemble.expert import Examples, fit, smoothed_prior
from polyseme.ensemble.method import Method
from polyseme.ensemble.rules import Rule
from polyseme.ensemble.words import Vocabulary, Word, context_keys, labels_of
from polyseme.features.view import Contexts, Features
from polyseme.learners.member import Labels
from polyseme.parts import Array

#: The numbers of the training rows and of the test rows.
Split = tuple[Array, Array]


@dataclass(frozen=True, eq=False)
class Decisions:
    """The answers for one word's test `rows` in one split."""

    word: Word
    split: int
    rows: Array
    classes: tuple[str, ...]
    log_prior: Array
    profile: Array
    scores: Array
    chances: Array

    @property
    def labels(self) -> list[str]:
        return self._winners(self.scores)

    @property
    def confidences(self) -> Array:
        return np.asarray(self.chances.max(axis=1))

    def by_rule(self, rule: Rule) -> list[str]:
        """The answers under another rule, which must be one that learns nothing."""
        return self._winners(rule.combine({"log_prior": self.log_prior}, self.profile))

    def by_member(self, member: int) -> list[str]:
        return self._winners(self.profile[:, member])

    def _winners(self, scores: Array) -> list[str]:
        return [self.classes[number] for number in scores.argmax(axis=1).tolist()]


def answer(
    method: Method, contexts: Contexts, splits: Sequence[Split], calibrate: bool = True
) -> Iterator[Decisions]:
    """Fit and answer each split, word by word. A row whose word was not learnt gets no decision."""
    instances = contexts.instances
    trains, tests = np.zeros((2, len(splits), len(instances)), bool)
    for number, (train, test) in enumerate(splits):
        trains[number, train] = tests[number, test] = True
    known = trains.any(axis=0) | (not method.needs_examples)
    vocabulary = Vocabulary.of([instances[row] for row in np.flatnonzero(known)])
    for word, rows in vocabulary.group(instances).items():
        rows = rows[(trains[:, rows] | tests[:, rows]).any(axis=0)]
        if tests[:, rows].any():
            yield from _answer(
                method, contexts, word, rows, trains[:, rows], tests[:, rows], calibrate
            )


def _answer(
    method: Method,
    contexts: Contexts,
    word: Word,
    rows: Array,
    trains: Array,
    tests: Array,
    calibrate: bool,
) -> Iterator[Decisions]:
    instances = [contexts.instances[row] for row in rows]
    features = method.features(contexts, rows)
    are_folds = (tests.sum(axis=0) == 1).all() and (trains != tests).all()
    if are_folds and method.needs_examples and not (calibrate or method.rule.learns):
        yield from _folds(method, word, rows, features, labels_of(word, instances, method), tests)
        return
    keys = context_keys(instances)
    for number, masks in enumerate(zip(trains, tests, strict=True)):
        train, test = map(np.flatnonzero, masks)
        labels = labels_of(word, [instances[row] for row in train], method)
        if len(test) and labels.classes:
            examples = Examples([seen[train] for seen in features], labels, keys[train])
            expert, _ = fit(method, examples, calibrate)
            profile = expert.profile([seen[test] for seen in features])
            scores, prior = expert.scores(profile), expert.rule["log_prior"]
            chances = expert.chances(scores)
            yield Decisions(
                word, number, rows[test], labels.classes, prior, profile, scores, chances
            )


def _folds(
    method: Method, word: Word, rows: Array, features: list[Features], labels: Labels, tests: Array
) -> Iterator[Decisions]:
    """Plain cross-validation is one call to each member, which may have a shortcut for it."""
    folds = tests.argmax(axis=0)
    pairs = zip(method.members, features, strict=True)
    profiles = np.stack([pair.member.held_out(seen, labels, folds) for pair, seen in pairs], axis=1)
    for number, sizes in enumerate(labels.counts_without(folds)):
        test, known = tests[number], sizes > 0
        if test.any() and known.any():
            profile, prior = profiles[test][:, :, known], smoothed_prior(sizes[known])
            scores = method.rule.combine({"log_prior": prior}, profile)
            chances = calibration.chances(calibration.uncalibrated(), scores)
            classes = labels.only(known).classes
            yield Decisions(word, number, rows[test], classes, prior, profile, scores, chances)
