"""Trains and tests methods on the same splits of the same contexts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from polyseme.ensemble.method import Method
from polyseme.ensemble.splits import Split, answer
from polyseme.evaluation.systems import System
from polyseme.features.view import Contexts
from polyseme.lexicon.schemes import Scheme
from polyseme.parts import Array


@dataclass(frozen=True, eq=False)
class Experiment:
    """`scored` are the rows of `contexts` that count. Each is parsed or encoded once for all runs.

    With `pool`, methods learn senses, and their chances are summed into that scheme's classes.
    """

    methods: Sequence[Method]
    contexts: Contexts
    splits: Sequence[Split]
    scored: Array
    pool: Scheme | None = None

    def run(
        self, method: Method, splits: Sequence[Split] | None = None, calibrate: bool = True
    ) -> System:
        """A method's answers for the scored rows, from the experiment's splits or from others."""
        labels = np.full(len(self.contexts), None)
        confidences = np.full(len(self.contexts), np.nan)
        for decisions in answer(method, self.contexts, splits or self.splits, calibrate):
            if self.pool is None:
                labels[decisions.rows] = decisions.labels
                confidences[decisions.rows] = decisions.confidences
                continue
            for row, chances in zip(decisions.rows, decisions.chances.tolist(), strict=True):
                classes, sums, _ = self.pool.pool(decisions.classes, chances)
                if classes:
                    labels[row], confidences[row] = classes[0], sums[0]
        sure = confidences[self.scored].tolist() if calibrate else None
        return System.of(method.name, labels[self.scored].tolist(), sure)
