"""The bundled model's accuracy in each label scheme on raganato/ALL, beside the first sense."""

from collections.abc import Iterator

import numpy as np

import polyseme
from benchmarks.timing import print_table
from polyseme.evaluation.scores import Score
from polyseme.lexicon.domains import FACTOTUM


def rows() -> Iterator[list[object]]:
    for scheme in "supersense", "domain":
        result = polyseme.evaluate("raganato/ALL", labels=scheme)
        subsets = {scheme: np.ones(len(result.instances), bool)}
        if scheme == "domain":
            specific = [FACTOTUM not in instance.labels for instance in result.instances]
            subsets[f"domain, where the gold label is not {FACTOTUM}"] = np.array(specific)
        for name, subset in subsets.items():
            scores = (Score.of(earned[subset]) for earned in result.credits.values())
            yield [name, subset.sum(), *(f"{100 * score.recall:.1f}" for score in scores)]


if __name__ == "__main__":
    print_table(["Labels", "Instances", "Bundled model", "First sense"], rows())
