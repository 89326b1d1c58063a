"""The speed of maximum entropy: GIS against NLTK's, and ten folds against the parse they need."""

import numpy as np
from nltk import MaxentClassifier

import polyseme
from benchmarks.timing import best_seconds, print_table
from polyseme.catalog import locate
from polyseme.ensemble.maxent import maxent
from polyseme.ensemble.splits import answer
from polyseme.evaluation.folds import splits_of, stratified
from polyseme.evaluation.papers.maxent import frequent_senses
from polyseme.features.parses import parses
from polyseme.features.predicates import Predicates
from polyseme.features.view import Contexts
from polyseme.learners.maxent import SOLVERS, MaxEnt
from polyseme.learners.member import Labels

ITERATIONS = 25


def against_nltk() -> None:
    """Both start from the same predicates, and build their own features from them."""
    contexts = Contexts(polyseme.read(locate("four-words") / "interest.pos"))
    view, rows = Predicates("0sc"), np.arange(len(contexts))
    features = view.features(contexts, rows)
    labels = Labels.of([instance.labels for instance in contexts.instances])
    examples = [
        (dict.fromkeys(view.names(contexts, row).values(), True), instance.labels[0])
        for row, instance in enumerate(contexts.instances)
    ]
    ours = best_seconds(lambda: MaxEnt("gis", ITERATIONS).fit(features[rows], labels))
    # NLTK counts from 1 and stops on reaching its limit, so this is as many updates as ours.
    peer = best_seconds(
        lambda: MaxentClassifier.train(examples, "gis", trace=0, max_iter=ITERATIONS + 1), 1
    )
    print_table(
        [f"GIS on interest, {ITERATIONS} iterations", "Seconds", "Times ours"],
        [["polyseme", f"{ours:.3f}", 1], ["NLTK", f"{peer:.1f}", f"{peer / ours:.0f}"]],
    )


def against_the_parse() -> None:
    contexts = Contexts(frequent_senses(polyseme.read("semcor")))
    splits = splits_of(stratified(contexts.instances, 10, 0))
    pipeline = maxent().members[0].view.pipeline
    seconds = {"Parsing": best_seconds(lambda: contexts.once(parses, pipeline), 1)}
    for solver in SOLVERS:
        decisions = answer(maxent(solver=solver), contexts, splits, calibrate=False)
        seconds[f"Ten folds of 0sbcprdmk10, {solver}"] = best_seconds(
            lambda d=decisions: list(d), 1
        )
    print_table(
        ["SemCor's nouns", "Seconds", "Share of the parse"],
        ([name, f"{s:.1f}", f"{s / seconds['Parsing']:.2f}"] for name, s in seconds.items()),
    )


if __name__ == "__main__":
    against_nltk()
    against_the_parse()
