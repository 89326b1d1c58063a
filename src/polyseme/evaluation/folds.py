"""Stratified, seeded folds."""

from collections.abc import Sequence

import numpy as np

from polyseme.ensemble.splits import Split
from polyseme.ensemble.words import context_keys, group
from polyseme.errors import DataError, PolysemeError
from polyseme.parts import Array
from polyseme.records import Instance, Origin

MAX_FOLDS = 1000


def stratified(
    instances: Sequence[Instance], folds: int, seed: int, join_duplicates: bool = True
) -> Array:
    """The fold of each instance: each sense's contexts are shuffled, then dealt round.

    Copies of one context go to one fold, or a method would be tested on what it was trained on.
    """
    if not 2 <= folds <= MAX_FOLDS:
        raise PolysemeError(f"folds is {folds}; give a number from 2 to {MAX_FOLDS}")
    if seed < 0:
        raise PolysemeError(f"seed is {seed}; give 0 or more")
    _, senses = np.unique([instance.labels[0] for instance in instances], return_inverse=True)
    words = group(instances).values()
    for number, rows in enumerate(words):
        senses[rows] += number * len(instances)
    keys = context_keys(instances) if join_duplicates else np.arange(len(instances))
    if all((keys[rows] == keys[rows[0]]).all() for rows in words):
        cause = "no word has two different contexts, so there is nothing to hold out; add examples"
        raise DataError(Origin(instances[0].origin.file), cause)
    distinct, context = np.unique(keys, return_inverse=True)
    stratum = np.full(len(distinct), senses.max())
    np.minimum.at(stratum, context, senses)
    order = np.lexsort((np.random.default_rng(seed).random(len(distinct)), stratum))
    return np.asarray(order.argsort()[context] % folds)


def splits_of(fold: Array) -> list[Split]:
    """Each fold in turn as the test rows."""
    return [(np.flatnonzero(fold != n), np.flatnonzero(fold == n)) for n in np.unique(fold)]
