"""Keeps what the bundled model has been trained on from inflating a score."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from polyseme.encoder.seen import TRAINING_TEXTS, mostly, seen
from polyseme.ensemble.method import Method
from polyseme.errors import PolysemeError
from polyseme.parts import Array
from polyseme.records import Instance

_KNOWN = f"text from {TRAINING_TEXTS}, which the bundled model was trained on"


def for_model(instances: Sequence[Instance], notes: list[str]) -> Array:
    """Which instances are a fair test of a model that rests on the bundled one."""
    known = seen(instances)
    if mostly(known):
        raise _refusal("this model")
    return _unseen(known, notes)


def for_methods(
    methods: Sequence[Method], instances: Sequence[Instance], notes: list[str]
) -> tuple[Sequence[Method], Array]:
    """The methods as they can be tested fairly, and on which instances."""
    everything = np.ones(len(instances), bool)
    if not any(pair.bundled for method in methods for pair in method.members):
        return methods, everything
    known = seen(instances)
    if not mostly(known):
        return methods, _unseen(known, notes)
    return [_without_bundled(method, notes) for method in methods], everything


def _without_bundled(method: Method, notes: list[str]) -> Method:
    members = tuple(pair for pair in method.members if not pair.bundled)
    if not members:
        raise _refusal(f"the method {method.name}")
    if dropped := ", ".join(pair.name for pair in method.members if pair.bundled):
        notes.append(f"This is {_KNOWN}, so {method.name} is scored without its members {dropped}.")
    return replace(method, members=members)


def _unseen(known: Array, notes: list[str]) -> Array:
    if known.any():
        notes.append(f"Left out of every score: {known.sum()} of {len(known)} rows, as {_KNOWN}.")
    return ~known


def _refusal(what: str) -> PolysemeError:
    return PolysemeError(
        f"this is {_KNOWN}, so a score for {what} would be inflated. "
        "Evaluate on other text, such as raganato/ALL"
    )
