"""The contract of a view, and the corpus-wide work that views share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np

from polyseme.features.sparse import Sparse
from polyseme.parts import Array, Part
from polyseme.records import Instance

T = TypeVar("T")

#: One row for each instance. Both kinds have a length and are sliced by an array of row numbers.
Features = Sparse | Array


class Contexts:
    """The instances of a corpus, with what has been worked out about all of them at once."""

    def __init__(self, instances: Iterable[Instance], threads: int | None = None) -> None:
        self.instances = list(instances)
        self.threads = threads
        self.done: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self.instances)

    def once(self, work: Callable[..., T], *settings: Hashable) -> T:
        """`work(self, *settings)`, done on first use: tokens, parses, encoder vectors."""
        key = work, settings
        if key not in self.done:
            self.done[key] = work(self, *settings)
        result: T = self.done[key]
        return result


@dataclass(frozen=True)
class View(Part, ABC):
    """A representation of the context. A row depends on its instance alone, never on a label."""

    @abstractmethod
    def features(self, contexts: Contexts, rows: Array) -> Features:
        """The features of some instances of one word. Costly work goes through `contexts.once`."""

    @property
    def bundled(self) -> bool:
        """Whether it rests on what the bundled model learnt, or on SemCor's sense counts."""
        return False

    def pinned(self) -> Self:
        """The view with all that it needs inside it, to give the same features in any release."""
        return self

    def names(self, contexts: Contexts, row: int) -> dict[int, str]:
        """What to call the sparse features of one instance in an explanation, by key."""
        return {}


@dataclass(frozen=True)
class Nothing(View, kind="nothing"):
    """For a member that ignores the context."""

    def features(self, contexts: Contexts, rows: Array) -> Array:
        return np.empty((len(rows), 0))
