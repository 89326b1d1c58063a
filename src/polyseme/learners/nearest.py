"""Nearest neighbours, for sparse features and encoder vectors alike. Rows should have length 1."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from polyseme.features.sparse import Sparse
from polyseme.learners.member import UNSEEN, Labels, Member, log_softmax
from polyseme.parts import Array, Parameters

_ROWS_AT_ONCE = 1024


@dataclass(frozen=True)
class Nearest(Member[Sparse | Array], kind="nearest"):
    """Every example votes for its class, with the weight exp(`focus` * cosine).

    At most `most` examples of a word are kept, so that time grows in step with the data.
    """

    focus: float = 25.0
    most: int = 3000

    keeps_examples = True
    folds = None

    def fit(self, features: Sparse | Array, labels: Labels) -> Parameters:
        rows = self._kept(labels)
        learnt, kept = {"rows": rows, "right": labels.right[rows]}, features[rows]
        if not isinstance(kept, Sparse):
            return learnt | {"vectors": kept.astype(np.float16)}
        layout = {"bounds": kept.bounds, "columns": kept.columns.astype(np.int32)}
        return learnt | {"keys": kept.keys, "values": kept.values, **layout}

    def predict(self, learnt: Parameters, features: Sparse | Array) -> Array:
        votes = [self._weights(block) @ learnt["right"] for _, block in _cosines(learnt, features)]
        return log_softmax(np.log(np.concatenate(votes)))

    def held_out(self, features: Sparse | Array, labels: Labels, groups: Array) -> Array:
        learnt = self.fit(features, labels)
        votes, kept = np.empty(labels.right.shape), groups[learnt["rows"]]
        for rows, block in _cosines(learnt, features):
            votes[rows] = (self._weights(block) * (groups[rows, None] != kept)) @ learnt["right"]
        scores = np.log(votes, out=np.full(votes.shape, 2 * UNSEEN), where=votes > 0)
        return np.maximum(log_softmax(scores), UNSEEN)

    def nearness(self, learnt: Parameters, features: Sparse | Array) -> dict[int, float]:
        [(_, block)] = _cosines(learnt, features)
        return dict(zip(learnt["rows"].tolist(), block[0].tolist(), strict=True))

    def _weights(self, cosines: Array) -> Array:
        return np.asarray(np.exp(self.focus * (cosines - 1)))

    def _kept(self, labels: Labels) -> Array:
        """Each class keeps its share of the examples, and at least one."""
        kept = np.zeros(len(labels), bool)
        for right in labels.right.T:
            kept[np.flatnonzero(right)[:: -(-len(labels) // self.most)]] = True
        return np.flatnonzero(kept)


def _cosines(learnt: Parameters, features: Sparse | Array) -> Iterator[tuple[slice, Array]]:
    """Instances by examples, a block of instances at a time."""
    if isinstance(features, Sparse):
        asked, examples = features.matrix_over(learnt["keys"]), _sparse_examples(learnt).T
    else:
        asked, examples = features, learnt["vectors"].T.astype(float)
    for first in range(0, len(features), _ROWS_AT_ONCE):
        block = asked[rows := slice(first, first + _ROWS_AT_ONCE)] @ examples
        yield rows, np.asarray(block.toarray() if isinstance(features, Sparse) else block, float)


def _sparse_examples(learnt: Parameters) -> csr_array:
    shape = len(learnt["right"]), len(learnt["keys"])
    matrix = csr_array((learnt["values"], learnt["columns"], learnt["bounds"]), shape)
    # They can come from a file, and SciPy would follow wrong ones out of its memory.
    bounds, columns = matrix.indptr, matrix.indices
    if (bounds[1:] < bounds[:-1]).any() or ((columns < 0) | (columns >= shape[1])).any():
        raise ValueError("the examples' indices are out of range")
    return matrix
