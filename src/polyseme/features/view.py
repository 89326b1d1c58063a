"""The contract of a view, and the corpus-wide work that views share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from polyseme.features.sparse import Sparse
from polyseme.parts import Array, Part
from polyseme.records import Instance


@dataclass(frozen=True, eq=False)
class Mixed:
    """Dense and sparse features of the same instances. Either may have no columns."""

    dense: Array
    sparse: Sparse

    @classmethod
    def of(cls, features: Features) -> Mixed:
        if isinstance(features, Mixed):
            return features
        if isinstance(features, Sparse):
            return cls(np.empty((len(features), 0), np.float32), features)
        return cls(features, Sparse.of(len(features), np.empty(0, int), np.empty(0, np.uint64)))

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: Array) -> Mixed:
        return Mixed(self.dense[rows], self.sparse[rows])

    @cached_property
    def gram(self) -> Array:
        """The dot product of every pair of rows."""
        dense, sparse = self.dense.astype(float), self.sparse.matrix.astype(float)
        return np.asarray(dense @ dense.T + (sparse @ sparse.T).toarray())


#: One row for each instance. Every kind has a length and is sliced by an array of row numbers.
Features = Sparse | Array | Mixed


class Contexts:
    """The instances of a corpus, with what has been worked out about all of them at once."""

    def __init__(self, instances: Iterable[Instance], threads: int | None = None) -> None:
        self.instances = list(instances)
        self.threads = threads
        self.done: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self.instances)

    def once[T](self, work: Callable[..., T], *settings: Hashable) -> T:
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
