"""Measures `auto`: `python -m benchmarks.own_senses [final|members|few|suggest|cost]...`.

`few` and `suggest` run on the four words, or with `--develop` on Senseval-2's English training set.
"""

import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

import polyseme
from benchmarks.timing import best_seconds, print_table
from benchmarks.vectors import ENGLISH, FOUR_WORDS, SPANISH, cached_contexts, part_of
from polyseme.encoder.seen import seen
from polyseme.ensemble.method import Method
from polyseme.ensemble.methods import RULES, build_method, for_corpus
from polyseme.ensemble.splits import Split, answer
from polyseme.ensemble.words import group
from polyseme.evaluation.experiment import Experiment
from polyseme.evaluation.folds import splits_of, stratified
from polyseme.evaluation.scores import calibration_error, paired_test
from polyseme.features.encoded import Encoded, Source
from polyseme.features.view import Contexts
from polyseme.labelling.choice import doubtful, varied

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MEMBERS = "joint", "encoder-linear", "encoder-nearest", "ridge", "logistic", "svm", "nearest"
SEEDS = range(10)


def credit(contexts: Contexts, method: Method, splits: list[Split], calibrate: bool = False):
    """What each test row earned, and the confidence in it."""
    scored = np.sort(np.concatenate([test for _, test in splits]))
    system = Experiment((), contexts, splits, scored).run(
        for_corpus(method, contexts.instances), calibrate=calibrate
    )
    return np.nan_to_num(
        system.credit([contexts.instances[row] for row in scored])
    ), system.confidences


def final() -> Iterator[list[object]]:
    yield [
        "Data",
        "Items",
        "`auto`",
        "Without seen text",
        "Calibration error",
        "`combination`",
        "p",
    ]

    def row(name: str, contexts: Contexts, splits: list[Split], encoder: str | None = None):
        earned, confidences = credit(contexts, build_method(encoder=encoder), splits, True)
        published, _ = credit(contexts, build_method("combination"), splits)
        new = ~seen(contexts.instances[-len(earned) :])
        return [
            *(
                name,
                f"{len(earned):,}",
                f"{100 * earned.mean():.1f}",
                f"{100 * earned[new].mean():.1f}",
            ),
            *(f"{calibration_error(earned, confidences):.3f}", f"{100 * published.mean():.1f}"),
            f"{paired_test(earned, published).p_value:.0e}",
        ]

    for name in FOUR_WORDS:
        contexts = cached_contexts(name)
        yield row(
            f"*{contexts.instances[0].lemma}*",
            contexts,
            splits_of(stratified(contexts.instances, 10, 0)),
        )
    for name, corpora, encoder in [
        ("Senseval-2 English", ENGLISH, None),
        ("Senseval-2 Spanish", SPANISH, None),
        ("The same, with the multilingual encoder", SPANISH, MULTILINGUAL),
    ]:
        if corpora == SPANISH and not encoder:
            contexts = Contexts(polyseme.read(corpora))
        else:
            contexts = cached_contexts(*corpora, encoder=encoder)
        split = np.split(np.arange(len(contexts)), [len(polyseme.read(corpora[0]))])
        yield row(name, contexts, [tuple(split)], encoder)


def members() -> Iterator[list[object]]:
    yield ["Method", "Accuracy", "Seconds, without encoding"]
    contexts = cached_contexts(ENGLISH[0])
    splits, auto = splits_of(stratified(contexts.instances, 5, 0)), build_method()
    methods = [
        *map(build_method, ("most-frequent", "combination", "pedersen", "nine-windows", *MEMBERS)),
        build_method("maxent", features="0scm"),
        *(replace(auto, name=f"auto --rule {name}", rule=rule) for name, rule in RULES.items()),
        *(build_method(f"auto+{name}") for name in ("svm", "nearest", "combination")),
    ]
    for method in methods:
        began = time.perf_counter()
        earned, _ = credit(contexts, method, splits)
        yield [
            f"`{method.name}`",
            f"{100 * earned.mean():.1f}",
            f"{time.perf_counter() - began:.1f}",
        ]


def few(*corpora: str) -> Iterator[list[object]]:
    auto, contexts = build_method(), cached_contexts(*corpora)
    yield ["Examples a sense", "`auto`", *(f"`{pair.name}`" for pair in auto.members)]
    senses = np.array([f"{row.lemma} {row.labels[0]}" for row in contexts.instances])
    rows_of = [np.flatnonzero(senses == sense) for sense in np.unique(senses)]
    for count in 1, 3, 10, 30:
        splits = []
        for chance in map(np.random.default_rng, SEEDS):
            # A sense that is short of examples keeps half of them to be tested on.
            train = np.concatenate(
                [chance.permutation(r)[: min(count, (len(r) + 1) // 2)] for r in rows_of]
            )
            splits.append((train, np.setdiff1d(np.arange(len(senses)), train)))
        scores = [
            [
                accuracy(contexts, each.rows, labels)
                for labels in (each.labels, *map(each.by_member, range(len(auto.members))))
            ]
            for each in answer(auto, contexts, splits, calibrate=False)
        ]
        yield [count, *(f"{100 * score:.1f}" for score in np.mean(scores, axis=0))]


def suggest(*corpora: str, budget: int = 100) -> Iterator[list[object]]:
    """Half of a word's rows, up to 2,000, wait for labels, and the others are the test."""
    step, auto, whole = budget // 5, build_method(), cached_contexts(*corpora)
    yield ["Word", f"{budget} suggested", f"{budget} at random", f"{2 * budget} at random"]
    means = []
    for word, rows in group(whole.instances).items():
        if len(rows) < 4 * budget:
            continue
        contexts = part_of(whole, rows)
        vectors = Encoded(Source()).features(contexts, np.arange(len(rows)))
        orders = [np.random.default_rng(seed).permutation(len(rows)) for seed in SEEDS]
        pools, tests = zip(*(np.split(o, [min(len(rows) // 2, 2000)]) for o in orders), strict=True)
        chosen = [pool[varied(vectors[pool], step)] for pool in pools]
        for _ in range(4):
            splits = [
                (own, np.setdiff1d(pool, own)) for own, pool in zip(chosen, pools, strict=True)
            ]
            for each in answer(auto, contexts, splits):
                chances = np.pad(each.chances, [(0, 0), (0, 1)])
                picked = doubtful(chances, vectors[each.rows].__getitem__, step)
                chosen[each.split] = np.append(chosen[each.split], each.rows[picked])
        scores = []
        for trains in chosen, [p[:budget] for p in pools], [p[: 2 * budget] for p in pools]:
            decisions = answer(auto, contexts, list(zip(trains, tests, strict=True)), False)
            scores.append(100 * np.mean([accuracy(contexts, d.rows, d.labels) for d in decisions]))
        means.append(scores)
        yield [f"*{word.lemma}*", *(f"{score:.1f}" for score in scores)]
    yield ["Mean", *(f"{score:.1f}" for score in np.mean(means, axis=0))]


def cost() -> Iterator[list[object]]:
    yield ["Examples of *serve*", "Training, s", "Encoding alone, s", "Ratio"]
    rows = polyseme.read(FOUR_WORDS[-1])
    polyseme.train(rows[::200])
    for count in 100, 2000, 4000:
        some = [rows[row] for row in np.random.default_rng(0).permutation(len(rows))[:count]]
        training = best_seconds(partial(polyseme.train, some), 1)
        encoding = best_seconds(partial(Source().encoder().vectors, some, Source().length), 1)
        yield [f"{count:,}", f"{training:.1f}", f"{encoding:.1f}", f"{training / encoding:.2f}"]


def accuracy(contexts: Contexts, rows: np.ndarray, labels: list[str]) -> float:
    return np.mean(
        [x in contexts.instances[row].labels for row, x in zip(rows, labels, strict=True)]
    )


if __name__ == "__main__":
    develop = "--develop" in sys.argv
    corpora = ENGLISH[:1] if develop else FOUR_WORDS
    tables = {
        "final": final(),
        "cost": cost(),
        "members": members(),
        "few": few(*corpora),
        "suggest": suggest(*corpora, budget=40 if develop else 100),
    }
    for name in [name for name in tables if name in sys.argv] or tables:
        print_table(next(tables[name]), tables[name])
