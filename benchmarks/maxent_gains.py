"""What domain features and each word's own feature set gain on SemCor's nouns. Takes minutes.

Features are chosen inside the training folds, and copies of a context share a fold.
"""

from collections.abc import Iterator

import numpy as np

import polyseme
from benchmarks.timing import print_table
from polyseme.ensemble.maxent import maxent
from polyseme.evaluation.experiment import Experiment
from polyseme.evaluation.folds import splits_of, stratified
from polyseme.evaluation.papers.maxent import frequent_senses
from polyseme.evaluation.scores import paired_test
from polyseme.features.view import Contexts
from polyseme.lexicon.schemes import load_scheme

FEATURES = ("0sbcprdmk10", "0sbcprdmk10t", "auto")


def rows() -> Iterator[list[str]]:
    senses = frequent_senses(polyseme.read("semcor"))
    contexts, splits = Contexts(senses), splits_of(stratified(senses, 5, 0))
    experiment = Experiment((), contexts, splits, np.arange(len(senses)))
    for scheme in "sense", "domain":
        # The contexts stay the same, and so do their parses.
        contexts.instances = load_scheme(scheme).relabel(senses)
        earned = {
            name: experiment.run(maxent(name), calibrate=False).credit(contexts.instances)
            for name in FEATURES
        }
        usual = earned[FEATURES[0]]
        for name, own in earned.items():
            gain, p_value = 100 * (own - usual).mean(), paired_test(own, usual).p_value
            yield [scheme, name, f"{100 * own.mean():.1f}", f"{gain:+.1f}", f"{p_value:.2g}"]


if __name__ == "__main__":
    print_table(["Labels", "Features", "Accuracy, 5 folds", "Gain", "p"], rows())
