"""What an evaluation found: every answer, and the figures that follow from them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from polyseme.evaluation.experiment import Experiment
from polyseme.evaluation.scores import Floats, Score, calibration_error, paired_test
from polyseme.evaluation.systems import System
from polyseme.evaluation.text import table
from polyseme.messages import printable
from polyseme.records import Instance

_WORDS_SHOWN = 100


class Comparison(NamedTuple):
    """The items that only `first` got right, those that only `second` did, and a paired test."""

    first: str
    second: str
    wins: int
    losses: int
    p_value: float

    def __str__(self) -> str:
        first, second, wins, losses, p_value = self
        chance = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
        return f"{first} against {second}: better on {wins}, worse on {losses}, {chance}."


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """Prints as text. `instances`, `words` and each system's answers are parallel.

    `experiment` is there where methods were trained, and can run them again on other splits.
    """

    instances: Sequence[Instance]
    words: Sequence[str]
    systems: Sequence[System]
    baseline: System
    signature: str
    notes: Sequence[str] = ()
    experiment: Experiment | None = None

    @cached_property
    def credits(self) -> dict[str, Floats]:
        """What each system, and last the baseline, earned on each instance; NaN for no answer."""
        return {
            system.name: system.credit(self.instances) for system in (*self.systems, self.baseline)
        }

    @property
    def scores(self) -> dict[str, Score]:
        return {name: Score.of(earned) for name, earned in self.credits.items()}

    @property
    def by_word(self) -> dict[str, dict[str, Score]]:
        """Each word's scores, the word with the most instances first."""
        rows = defaultdict(list)
        for row, word in enumerate(self.words):
            rows[word].append(row)
        return {
            word: {name: Score.of(earned[rows[word]]) for name, earned in self.credits.items()}
            for word in sorted(rows, key=lambda word: (-len(rows[word]), word))
        }

    @property
    def comparisons(self) -> list[Comparison]:
        return [
            Comparison(first, second, *paired_test(self.credits[first], self.credits[second]))
            for first, second in combinations(self.credits, 2)
        ]

    def calibration_error(self, system: System) -> float | None:
        return calibration_error(self.credits[system.name], system.confidences)

    def fallback(self, system: System) -> Score:
        """How the baseline does where the system gave no answer. It is no part of any score."""
        return Score.of(self.credits[self.baseline.name][np.isnan(self.credits[system.name])])

    def to_dict(self) -> dict[str, Any]:
        scores = self.scores
        return {
            "signature": self.signature,
            "notes": list(self.notes),
            "systems": [
                {
                    "name": system.name,
                    **scores[system.name].to_dict(),
                    "calibration_error": self.calibration_error(system),
                    "fallback": self.fallback(system)._asdict(),
                }
                for system in self.systems
            ],
            "baseline": {"name": self.baseline.name, **scores[self.baseline.name].to_dict()},
            "comparisons": [comparison._asdict() for comparison in self.comparisons],
            "words": {
                word: {name: score.to_dict() for name, score in own.items()}
                for word, own in self.by_word.items()
            },
        }

    def __repr__(self) -> str:
        remarks = [*self._remarks(), *self.notes, f"Signature: {self.signature}"]
        return "\n\n".join([self._word_table(), self._table(), "\n".join(map(printable, remarks))])

    def _word_table(self) -> str:
        rows = [
            [word, own[self.baseline.name].total, *(100 * score.f1 for score in own.values())]
            for word, own in self.by_word.items()
        ]
        text = table([["F1 by word", "items", *self.credits], *rows[:_WORDS_SHOWN]])
        rest = len(rows) - _WORDS_SHOWN
        return text + f"\nand {rest} more words, which --json lists" * (rest > 0)

    def _table(self) -> str:
        rows: list[list[object]] = [
            ["Overall", "", "precision", "recall", "F1", "95% interval", "calibration error"]
        ]
        scores = self.scores
        for system in {each.name: each for each in (*self.systems, self.baseline)}.values():
            score, error = scores[system.name], self.calibration_error(system)
            low, high = score.interval
            rows.append([
                system.name,
                f"answered {score.answered} of {score.total}",
                100 * score.precision,
                100 * score.recall,
                100 * score.f1,
                f"{100 * low:.1f} to {100 * high:.1f}",
                "" if error is None else f"{error:.3f}",
            ])  # fmt: skip
        return table(rows, left=2)

    def _remarks(self) -> Iterator[str]:
        yield from map(str, self.comparisons)
        for system in self.systems:
            if (rest := self.fallback(system)).answered:
                yield (
                    f"Of the {rest.total} that {system.name} left unanswered, a fallback to "
                    f"{self.baseline.name} would get {rest.correct:g} right; they are not counted."
                )
