"""What the report shows beyond the scores: curves, confusions and confident errors."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polyseme.evaluation.gold import canonical
from polyseme.evaluation.result import Evaluation
from polyseme.evaluation.scores import Score
from polyseme.evaluation.systems import System
from polyseme.parts import Array
from polyseme.records import Instance

Curve = list[tuple[float, float]]

_SHARES = (1 / 8, 1 / 4, 1 / 2)
_COVERAGES = np.linspace(0.05, 1, 39)
_MOST_CLASSES = 12
_CONTEXT = 160


class Confusion(NamedTuple):
    """`counts[gold, answer]`. The last label stands for all the rest where there are too many."""

    labels: list[str]
    counts: Counter[tuple[str, str]]


class Mistake(NamedTuple):
    instance: Instance
    before: str
    after: str
    answer: str | None
    confidence: float


def learning_curves(result: Evaluation) -> dict[str, Curve]:
    """Each trained method's F1 by the number of examples, from nested samples of every split."""
    if (experiment := result.experiment) is None:
        return {}
    rank = _ranks([row.labels[0] for row in experiment.contexts.instances])
    samples = [
        [(train[rank[train] < share], test) for train, test in experiment.splits]
        for share in _SHARES
    ]
    sizes = [np.mean([len(train) for train, _ in each]) for each in [*samples, experiment.splits]]
    curves = {}
    for method in experiment.methods:
        if any(pair.member.needs_examples for pair in method.members):
            systems = (experiment.run(method, splits, calibrate=False) for splits in samples)
            scores = [Score.of(system.credit(result.instances)) for system in systems]
            scores.append(result.scores[method.name])
            curves[method.name] = [(float(n), s.f1) for n, s in zip(sizes, scores, strict=True)]
    return curves


def coverage_curves(result: Evaluation) -> dict[str, Curve]:
    """The accuracy of each system's most confident answers, by the share of items that they are."""
    curves = {}
    for system in result.systems:
        if len(rows := _by_confidence(result, system)):
            points = result.credits[system.name][rows].cumsum()
            counts = np.unique(np.ceil(_COVERAGES * len(rows)).astype(int)).tolist()
            curves[system.name] = [(n / len(result.words), points[n - 1] / n) for n in counts]
    return curves


def confusions(result: Evaluation, system: System, words: Sequence[str]) -> dict[str, Confusion]:
    pairs: dict[str, list[tuple[str, str]]] = {word: [] for word in words}
    for word, instance, label in zip(result.words, result.instances, system.labels, strict=True):
        if word in pairs and label is not None:
            answer = canonical(label)
            gold = list(map(canonical, instance.labels))
            pairs[word].append((answer if answer in gold else gold[0], answer))
    return {word: _confusion(own) for word, own in pairs.items() if own}


def mistakes(result: Evaluation, system: System, count: int) -> list[Mistake]:
    """The most confident errors; from a system that gives no confidence, the first."""
    rows = _by_confidence(result, system)
    rows = rows if len(rows) else np.arange(len(result.words))
    found, labels = [], system.labels
    for row in rows[result.credits[system.name][rows] == 0][:count]:
        text, start, end = (each := result.instances[row]).text, each.start, each.end
        before = "…" * (start > _CONTEXT) + text[max(start - _CONTEXT, 0) : start]
        after = text[end : end + _CONTEXT] + "…" * (len(text) > end + _CONTEXT)
        found.append(Mistake(each, before, after, labels[row], system.confidences[row]))
    return found


def _ranks(labels: Sequence[str]) -> Array:
    """A number from 0 to 1 for each row, spread evenly over the rows of each label."""
    _, label, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    order = np.lexsort((np.random.default_rng(0).random(len(label)), label))
    return np.asarray((order.argsort() - (sizes.cumsum() - sizes)[label]) / sizes[label])


def _by_confidence(result: Evaluation, system: System) -> Array:
    rows = np.flatnonzero(np.isfinite(system.confidences + result.credits[system.name]))
    return np.asarray(rows[np.argsort(-system.confidences[rows], kind="stable")])


def _confusion(pairs: list[tuple[str, str]]) -> Confusion:
    labels = [label for label, _ in Counter(x for pair in pairs for x in pair).most_common()]
    if len(labels) > _MOST_CLASSES:
        labels[_MOST_CLASSES - 1 :] = [f"({len(labels) - _MOST_CLASSES + 1} others)"]

    def shown(label: str) -> str:
        return label if label in labels else labels[-1]

    return Confusion(labels, Counter((shown(gold), shown(answer)) for gold, answer in pairs))
