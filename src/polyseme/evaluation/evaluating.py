"""`polyseme.evaluate`: decides what is scored on what."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from polyseme.corpora import Data, read
from polyseme.ensemble.method import Method
from polyseme.ensemble.methods import build_method, for_corpus, options_of
from polyseme.ensemble.words import context_keys, group
from polyseme.errors import PolysemeError
from polyseme.evaluation import fairness, signature, systems
from polyseme.evaluation.experiment import Experiment
from polyseme.evaluation.folds import splits_of, stratified
from polyseme.evaluation.gold import in_wordnet, labelled
from polyseme.evaluation.result import Evaluation
from polyseme.evaluation.systems import System
from polyseme.features.view import Contexts
from polyseme.files import StrPath
from polyseme.lexicon.schemes import Scheme, load_scheme
from polyseme.records import Instance
from polyseme.tagging.loading import load
from polyseme.tagging.model import Model
from polyseme.tagging.tagger import Tagger

DEFAULT_FOLDS = 10


def evaluate(
    data: Data,
    methods: str | Method | Iterable[str | Method] | None = None,
    *,
    folds: int | None = None,
    test: Data | None = None,
    model: Tagger | StrPath | None = None,
    predictions: StrPath | None = None,
    key: StrPath | None = None,
    labels: StrPath | Scheme | None = None,
    pool: bool = False,
    seed: int = 0,
    **options: Any,
) -> Evaluation:
    """Score a `model`, a file of `predictions`, or `methods` by `folds` or on a `test` set.

    With none of these, WordNet-labelled data scores the bundled model, and any other data
    cross-validates `auto`. `key` holds the gold labels of whatever is scored. Methods train on the
    classes of `labels`, or with `pool` on senses, and each takes those `options` that it has.
    """
    names = [methods] if isinstance(methods, str | Method) else list(methods or ())
    options = {name: value for name, value in options.items() if value is not None}
    trains = bool(names or options or pool) or folds is not None or test is not None
    if trains + (model is not None) + (predictions is not None) > 1:
        raise PolysemeError(
            "give only one of --model, --predictions, and --method with its folds, test or options"
        )
    if folds is not None and test is not None:
        raise PolysemeError("give --folds or --test, not both")
    scheme, notes = load_scheme(labels), list[str]()
    if pool and scheme.name == "sense":
        raise PolysemeError("--pool sums senses into classes; name the classes with --labels")
    rows = read(data if test is None else test, key)
    gold = labelled(rows, notes)
    if predictions is not None:
        return _score_file(predictions, gold, rows, scheme, notes)
    if model is not None or (not trains and in_wordnet(gold)):
        return _score_model(model, gold, scheme, notes)
    train = [] if test is None else labelled(read(data), notes)
    built = _built(names or ["auto"], options)
    return _score_methods(built, options, train, gold, scheme, pool, folds, seed, notes)


def _score_file(
    path: StrPath, gold: list[Instance], rows: list[Instance], scheme: Scheme, notes: list[str]
) -> Evaluation:
    senses, gold = in_wordnet(gold), labelled(gold, notes, scheme)
    system, extra = systems.from_file(path, rows, gold, scheme)
    if extra:
        notes.append(f"Answers for ids without a gold label are ignored: {extra}.")
    words = _words(gold)
    baseline = systems.first_sense(gold, scheme) if senses else systems.majority(gold, words, notes)
    stamp = signature.of(gold, scheme, predictions=signature.of_file(path))
    return Evaluation(gold, words, [system], baseline, stamp, notes)


def _score_model(
    model: Tagger | StrPath | None, gold: list[Instance], scheme: Scheme, notes: list[str]
) -> Evaluation:
    name = (
        "bundled" if model is None else "model" if isinstance(model, Tagger) else Path(model).name
    )
    tagger = model if isinstance(model, Tagger) else load(model)
    senses = in_wordnet(gold)
    if senses and scheme.name == "sense":
        scheme = load_scheme(tagger.scheme_name)
    gold = labelled(gold, notes, scheme)
    if tagger.bundled:
        gold = list(compress(gold, fairness.for_model(gold, notes)))
    system, words = systems.from_model(name, tagger, gold, scheme, notes), _words(gold)
    if senses:
        baseline = systems.first_sense(gold, scheme)
    elif isinstance(tagger, Model) and scheme.name in ("sense", tagger.scheme_name):
        baseline = System.of(systems.MOST_FREQUENT, tagger.most_frequent(gold))
    else:
        baseline = systems.majority(gold, words, notes)
    stamp = signature.of(gold, scheme, model=f"{name}#{tagger.fingerprint[:8]}")
    return Evaluation(gold, words, [system], baseline, stamp, notes)


def _score_methods(
    methods: Sequence[Method],
    options: Mapping[str, Any],
    train: list[Instance],
    test: list[Instance],
    scheme: Scheme,
    pool: bool,
    folds: int | None,
    seed: int,
    notes: list[str],
) -> Evaluation:
    senses, gold = in_wordnet(test), labelled(test, notes, scheme)
    learns = any(pair.member.needs_examples for method in methods for pair in method.members)
    pool = pool or (not learns and scheme.name != "sense")  # The lexicon alone knows only senses.
    if pool:
        test = [row for row in test if any(map(scheme.classify, row.labels))]
    else:
        train, test = train and labelled(train, notes, scheme), gold
    suited = [for_corpus(method, train or test) for method in methods]
    methods, fair = fairness.for_methods(suited, test, notes)
    rows = np.arange(len(train) + len(test))
    by_folds = not train and (folds is not None or learns)
    if by_folds:
        folds = DEFAULT_FOLDS if folds is None else folds
        splits, protocol = splits_of(stratified(test, folds, seed)), {"folds": folds, "seed": seed}
    else:
        splits, protocol = [(rows[: len(train)], rows[len(train) :])], {}
    if train and (twins := np.isin(context_keys(test), context_keys(train)).sum()):
        notes.append(f"Test contexts that are in the training data too: {twins}.")
    contexts, scored = Contexts([*train, *test]), rows[len(train) :][fair]
    experiment = Experiment(methods, contexts, splits, scored, scheme if pool else None)
    gold = list(compress(gold, fair))
    words, answers = _words(gold), {method.name: experiment.run(method) for method in methods}
    if senses and not by_folds:
        baseline = systems.first_sense(gold, scheme)
    else:
        baseline = answers.get(systems.MOST_FREQUENT) or _most_frequent(experiment, gold, words)
    stamp = signature.of(
        gold,
        scheme,
        train=signature.of_data(train) if train else None,
        **protocol,
        methods=",".join(map(signature.of_method, methods)),
        **options,
        pool=pool or None,
    )
    return Evaluation(gold, words, list(answers.values()), baseline, stamp, notes, experiment)


def _most_frequent(experiment: Experiment, gold: list[Instance], words: list[str]) -> System:
    """Under folds it is counted on all the data.

    Holding a fold out makes its senses the rarer ones, so on balanced data a count in the training
    folds scores below chance, and any method would seem to beat it.
    """
    trained = experiment.run(build_method(systems.MOST_FREQUENT), calibrate=False)
    if len(experiment.splits) == 1:
        return trained
    pairs = zip(systems.majority(gold, words, []).labels, trained.answers, strict=True)
    return System.of(trained.name, [label if answered else None for label, answered in pairs])


def _built(names: Sequence[str | Method], options: Mapping[str, Any]) -> list[Method]:
    """Each method with the options that it has, under a name of its own."""
    known = set().union(*map(options_of, names))
    methods, taken = [], Counter[str]()
    for name in dict.fromkeys(names):
        # An option that no method has is passed on too, to be refused.
        others = known - options_of(name)
        method = build_method(name, **{key: options[key] for key in options if key not in others})
        taken[method.name] += 1
        count = taken[method.name]
        methods.append(method if count == 1 else replace(method, name=f"{method.name} {count}"))
    return methods


def _words(instances: Sequence[Instance]) -> list[str]:
    words = [instance.form for instance in instances]
    for word, rows in group(instances).items():
        for row in rows.tolist():
            words[row] = str(word)
    return words
