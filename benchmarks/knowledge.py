"""The knowledge-based scorers on raganato/ALL, alone and beside members that learnt from SemCor."""

from collections.abc import Iterator

import numpy as np

import polyseme
from benchmarks.own_senses import credit
from benchmarks.timing import print_table
from benchmarks.vectors import cached_contexts
from polyseme.ensemble.methods import build_method
from polyseme.features.view import Contexts

SCORERS = "gloss-overlap", "pagerank", "gloss-overlap+pagerank"


def rows() -> Iterator[list[str]]:
    test = cached_contexts("raganato/ALL")
    words = {(row.lemma, row.pos) for row in test.instances}
    train = [row for row in polyseme.read("semcor") if (row.lemma, row.pos) in words]
    both = Contexts([*train, *test.instances])
    alone = [(np.arange(0), np.arange(len(test)))]
    trained = [tuple(np.split(np.arange(len(both)), [len(train)]))]
    for name in SCORERS:
        yield [f"`{name}`", "none", f1(test, name, alone)]
    for name in "bundled", *(f"bundled+{scorer}" for scorer in SCORERS):
        yield [f"`{name}`", "none", f1(test, name, alone)]
    for name in "ridge", f"ridge+{SCORERS[-1]}":
        yield [f"`{name}`", "SemCor", f1(both, name, trained)]


def f1(contexts: Contexts, name: str, splits: list) -> str:
    """A word without examples counts as wrong, unless a member needs none."""
    return f"{100 * credit(contexts, build_method(name), splits)[0].mean():.1f}"


if __name__ == "__main__":
    print_table(["Method", "Examples", "Accuracy"], rows())
