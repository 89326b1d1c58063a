"""A method is data: members, each with its view, and a rule."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from polyseme.ensemble.rules import Mean, Rule
from polyseme.features.view import Contexts, Features, Nothing, View
from polyseme.learners.bayes import MostFrequent
from polyseme.learners.member import Member
from polyseme.parts import Array, Part


@dataclass(frozen=True)
class Pair(Part, kind="pair"):
    """A member and what it sees, under the name that profiles and explanations use."""

    name: str
    view: View
    member: Member[Any]
    weight: float = 1.0  # Beside the other members', for the rules that weigh.

    @property
    def bundled(self) -> bool:
        return self.view.bundled


@dataclass(frozen=True)
class Method(Part, kind="method"):
    name: str
    members: tuple[Pair, ...]
    rule: Rule = Mean()  # noqa: RUF009 (frozen)

    @property
    def needs_examples(self) -> bool:
        return all(pair.member.needs_examples for pair in self.members)

    @property
    def expected(self) -> Array:
        """The factor that each member's log-posteriors deserve, before held-out answers tell."""
        weights = np.array([pair.weight for pair in self.members])
        return np.asarray(weights / weights.mean() * [p.member.sharpness for p in self.members])

    def for_classes(self, classes: Sequence[str]) -> Method:
        """A word with one class gives the members nothing to tell apart."""
        return self if len(classes) > 1 else most_frequent()

    def pinned(self) -> Method:
        """The method as a model file must hold it."""
        pairs = (replace(pair, view=pair.view.pinned()) for pair in self.members)
        return replace(self, members=tuple(pairs))

    def features(self, contexts: Contexts, rows: Array) -> list[Features]:
        """What each member sees of some instances of one word."""
        views = dict.fromkeys(pair.view for pair in self.members)
        seen = {view: view.features(contexts, rows) for view in views}
        return [seen[pair.view] for pair in self.members]


def most_frequent() -> Method:
    return Method("most-frequent", (Pair("most-frequent", Nothing(), MostFrequent()),))
