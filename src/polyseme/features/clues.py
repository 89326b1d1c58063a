"""The WordNet words around a target, for the members that score senses without examples."""

from dataclasses import dataclass

import numpy as np

from polyseme.features.neighbours import words
from polyseme.features.sparse import Sparse
from polyseme.features.view import Contexts, View
from polyseme.lexicon.network import UNKNOWN, network
from polyseme.lexicon.words import fold
from polyseme.parts import Array


@dataclass(frozen=True)
class Clues(View, kind="clues"):
    """Each word within `reach` tokens, keyed by its number, at its rarity over its distance.

    The target's own word is left out wherever it stands: it would only vote for every sense.
    """

    reach: int = 300

    @property
    def bundled(self) -> bool:
        return True  # Its members lean on WordNet's order of senses, which was counted in SemCor.

    def features(self, contexts: Contexts, rows: Array) -> Sparse:
        tokens = contexts.once(words).around(rows, self.reach, self.reach)
        around = contexts.once(_numbers)[tokens]
        at, places = np.nonzero((around != UNKNOWN) & (around != around[:, [self.reach]]))
        found = around[at, places]
        return Sparse.of(len(rows), at, found, network().rarity[found] / abs(places - self.reach))

    def names(self, contexts: Contexts, row: int) -> dict[int, str]:
        keys = self.features(contexts, np.array([row])).keys.tolist()
        return {key: network().words[key] for key in keys}


def _numbers(contexts: Contexts) -> Array:
    """The word of each spelling, unless it is too common to be a clue."""
    spellings = contexts.once(words).spellings
    numbers = np.array([network().word(fold(spelling)) for spelling in spellings], np.int32)
    return np.where(network().rarity[numbers] > 0, numbers, UNKNOWN)
