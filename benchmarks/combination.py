"""Ten-fold cross-validation of R2 with the min rule on *interest*, from tokens to a score.

The peers get the same tokens and folds. With `semcor`, trains and predicts every word of SemCor.
"""

import resource
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

import polyseme
from benchmarks.timing import best_seconds, print_table
from polyseme.ensemble.methods import build_method
from polyseme.ensemble.splits import Split, answer
from polyseme.evaluation.folds import splits_of, stratified
from polyseme.features.view import Contexts
from polyseme.records import Instance

Features = list[dict[str, bool]]
#: From training features, their labels and test features to posteriors over the sorted labels.
Peer = Callable[[Features, list[str], Features], np.ndarray]

SPANS = [(first, first + size) for size in (1, 2, 3) for first in range(-size, 1)]
WINDOWS = [(0, 0), (5, 5), (5, 25), (25, 5), (25, 25)]


def ours(instances: list[Instance], splits: Sequence[Split]) -> float:
    decided = answer(build_method("combination"), Contexts(instances), splits, calibrate=False)
    pairs = (pair for each in decided for pair in zip(each.rows, each.labels, strict=True))
    return sum(label in instances[row].labels for row, label in pairs) / len(instances)


def theirs(peer: Peer, instances: list[Instance], splits: Sequence[Split]) -> float:
    views = list(zip(*map(representations, instances), strict=True))
    labels = np.array([instance.labels[0] for instance in instances])
    right = 0
    for train, test in splits:
        profile = [
            peer([view[i] for i in train], labels[train].tolist(), [view[i] for i in test])
            for view in views
        ]
        right += (np.unique(labels[train])[np.min(profile, 0).argmax(1)] == labels[test]).sum()
    return right / len(instances)


def representations(instance: Instance) -> Features:
    spans = instance.tokens.spans
    words = [""] * 25 + [instance.text[start:end].lower() for start, end in spans] + [""] * 25
    at = 25 + next(place for place, (_, end) in enumerate(spans) if end > instance.start)
    runs = [f"{first} {' '.join(words[at + first : at + last + 1])}" for first, last in SPANS]
    bags = (words[at - left : at] + words[at + 1 : at + right + 1] for left, right in WINDOWS)
    return [dict.fromkeys([*runs, *filter(None, bag)], True) for bag in bags]


def scikit_learn(train: Features, labels: list[str], test: Features) -> np.ndarray:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.pipeline import make_pipeline

    pipeline = make_pipeline(DictVectorizer(), MultinomialNB(alpha=0.1))
    return pipeline.fit(train, labels).predict_proba(test)


def nltk(train: Features, labels: list[str], test: Features) -> np.ndarray:
    from nltk import LidstoneProbDist, NaiveBayesClassifier

    # Its default smoothing hands nearly every answer to the rarest sense.
    classifier = NaiveBayesClassifier.train(
        list(zip(train, labels, strict=True)),
        lambda counts, bins=None: LidstoneProbDist(counts, 0.001, bins),
    )
    classes = sorted(classifier.labels())
    return np.array([list(map(each.prob, classes)) for each in classifier.prob_classify_many(test)])


def against_peers() -> None:
    instances = polyseme.read("four-words/interest.pos")
    splits = splits_of(stratified(instances, 10, seed=0, join_duplicates=False))
    for peer in scikit_learn, nltk:  # Imports are not timed.
        peer([{"a": True}], ["x"], [{"a": True}])
    systems = {
        "polyseme": (lambda: ours(instances, splits), 5),
        "scikit-learn": (lambda: theirs(scikit_learn, instances, splits), 3),
        "NLTK": (lambda: theirs(nltk, instances, splits), 1),
    }
    measured = {name: _measure(*system) for name, system in systems.items()}
    rows = [
        (name, f"{accuracy:.1%}", f"{seconds:.3f}", f"{seconds / measured['polyseme'][1]:.0f}x")
        for name, (accuracy, seconds) in measured.items()
    ]
    print_table(["System", "Accuracy", "Seconds", "Against polyseme"], rows)


def _measure(work: Callable[[], float], repeats: int) -> tuple[float, float]:
    results: list[float] = []
    seconds = best_seconds(lambda: results.append(work()), repeats)
    return results[0], seconds


def on_semcor(share: float) -> list[str]:
    instances = polyseme.read("semcor")
    instances = instances[: round(share * len(instances))]
    began = time.process_time()
    model = polyseme.train(instances, "combination")
    trained = time.process_time()
    answered = sum(tag.label is not None for tag in model.predict(instances))
    seconds = trained - began, time.process_time() - trained
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    counts = (f"{count:,}" for count in (answered, len(model.words)))
    return [*counts, *(f"{each:.1f}" for each in seconds), f"{megabytes:.0f}"]


if __name__ == "__main__":
    if sys.argv[1:] == ["semcor"]:
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
            header = ["Instances", "Words", "Train, CPU s", "Predict, CPU s", "Peak MB"]
            print_table(header, fresh.map(on_semcor, (0.1, 1)))
    else:
        against_peers()
