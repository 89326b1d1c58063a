"""Which of a word's occurrences would teach a model most."""

from collections.abc import Callable, Sequence

import numpy as np

from polyseme.ensemble.english import is_english
from polyseme.features.blend import Blend
from polyseme.features.encoded import Encoded, Source
from polyseme.features.view import Contexts, Features, Mixed
from polyseme.parts import Array
from polyseme.records import Instance
from polyseme.tagging.model import Model

#: How many doubtful occurrences compete for each place.
_SHORTLIST = 2


def choose(instances: Sequence[Instance], count: int, model: Model | None) -> list[int]:
    """The places of up to `count` instances, the most useful first."""
    if not instances:
        return []
    english = model.vocabulary.english if model else is_english(instances)
    view = Encoded(Source()) if english else Blend()

    def vectors(rows: Array) -> Features:
        return view.features(Contexts(instances[row] for row in rows), np.arange(len(rows)))

    if model is None:
        return varied(vectors(np.arange(len(instances))), count).tolist()  # type: ignore[no-any-return]
    leading = np.array([[*belief.chances, 0, 0][:2] for belief in model.judge(instances)])
    return doubtful(leading, vectors, count).tolist()  # type: ignore[no-any-return]


def doubtful(chances: Array, vectors: Callable[[Array], Features], count: int) -> Array:
    """Varied rows among those whose two best labels are closest, the closest first."""
    ranked = np.sort(chances, axis=1)
    margins = ranked[:, -1] - ranked[:, -2]
    # A model with one label doubts every row alike, so all of them compete.
    limit = np.sort(margins)[: _SHORTLIST * count][-1]
    shortlist = np.flatnonzero(margins <= limit)
    rows = shortlist[varied(vectors(shortlist), count)]
    return np.asarray(rows[margins[rows].argsort(kind="stable")])


def varied(vectors: Features, count: int) -> Array:
    """Rows that between them resemble all the rows most: a greedy choice of facility locations."""
    likeness = Mixed.of(vectors).gram
    covered = likeness.min(axis=0)
    gains = (likeness - covered).sum(axis=1)
    chosen: list[int] = []
    for _ in range(min(count, len(likeness))):
        gains[chosen] = -np.inf
        chosen.append(best := int(gains.argmax()))
        closer = np.flatnonzero(likeness[best] > covered)
        taken = np.clip(likeness[closer].T, covered[closer], likeness[best, closer])
        gains -= (taken - covered[closer]).sum(axis=1)
        covered[closer] = likeness[best, closer]
    return np.array(chosen)
