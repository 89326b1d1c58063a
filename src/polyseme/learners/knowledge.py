"""Members that need no examples: WordNet says which words speak for which sense.

Their settings were chosen on SemEval-2007's all-words task.
"""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from scipy.sparse import csr_array, diags_array

from polyseme.errors import PolysemeError
from polyseme.features.sparse import Sparse
from polyseme.learners.member import Labels, Untrained, log_softmax
from polyseme.lexicon.network import network
from polyseme.lexicon.wordnet import wordnet
from polyseme.parts import Array, Parameters

_MOST_STEPS = 100


@dataclass(frozen=True)
class Scorer(Untrained[Sparse]):
    """A sense's odds are `(support + floor) ** power / number ** order`.

    Its support is summed over the clues in the context. Its number is its place in WordNet's
    order, so without any support the first sense wins.
    """

    floor: float
    power: float
    order: float = 1.15

    @abstractmethod
    def signatures(self, synsets: Array) -> csr_array:
        """Synsets by words: the support that one unit of each word gives."""

    def fit(self, features: Sparse, labels: Labels) -> Parameters:
        senses = list(map(wordnet().sense, labels.classes))
        return {
            "synsets": np.array([wordnet().synset_row(sense.synset) for sense in senses], np.int32),
            "numbers": np.array([sense.number for sense in senses]),
        }

    def predict(self, learnt: Parameters, features: Sparse) -> Array:
        support = features.matrix @ self._weights(learnt, features)
        return log_softmax(self._log_odds(support) - self.order * np.log(learnt["numbers"]))

    def evidence(self, learnt: Parameters, features: Sparse) -> Array:
        """Each sense's gain in log-odds, divided among the clues as its support is."""
        parts = features.values[:, None] * self._weights(learnt, features)
        support = parts.sum(axis=0)
        return np.asarray(parts * self._log_odds(support) / np.where(support > 0, support, 1))

    def _log_odds(self, support: Array) -> Array:
        return np.asarray(self.power * np.log1p(support / self.floor))

    def _weights(self, learnt: Parameters, features: Sparse) -> Array:
        signatures = _signatures(self, tuple(learnt["synsets"].tolist()))
        return np.asarray(signatures[:, features.keys].toarray().T, float)


@dataclass(frozen=True)
class GlossOverlap(Scorer, kind="gloss-overlap"):
    """Extended gloss overlap: the words of a synset's entry, and at `related` of its neighbours'.

    Rare words count for more, and repeats by their square root.
    """

    floor: float = 0.012
    power: float = 0.7
    related: float = 0.1

    def signatures(self, synsets: Array) -> csr_array:
        entries, neighbours = network().entries, network().relations[synsets]
        counts = entries[synsets] + self.related * neighbours @ entries
        counts.data = np.sqrt(counts.data) * network().rarity[counts.indices]
        return counts


@dataclass(frozen=True)
class PageRank(Scorer, kind="pagerank"):
    """A synset's rank in a random walk over WordNet that keeps restarting at the context's words.

    On an undirected graph, the rank that a word gives a synset equals the rank that the synset
    gives the word, times the ratio of their degrees. So one walk from each sense serves every
    context. It stops after `steps`, and drops any mass below `least` for each link of its node.
    """

    floor: float = 7e-7
    power: float = 0.37
    damping: float = 0.85
    steps: int = 5
    least: float = 3e-5

    def __post_init__(self) -> None:
        if self.steps > _MOST_STEPS:
            raise PolysemeError(f"PageRank has {self.steps} steps; the limit is {_MOST_STEPS}")

    def signatures(self, synsets: Array) -> csr_array:
        moves, degrees, links = _walk()
        shape = len(synsets), len(degrees)
        rows = np.arange(len(synsets), dtype=np.int32)
        mass = csr_array((np.ones(len(synsets), np.float32), (rows, synsets)), shape)
        ranks = csr_array(shape, dtype=np.float32)
        for _ in range(self.steps):
            mass.data *= self.damping * (mass.data >= self.least * links[mass.indices])
            mass.eliminate_zeros()
            mass = mass @ moves
            ranks = ranks + mass
        ranks.data *= degrees[synsets].repeat(np.diff(ranks.indptr)) / degrees[ranks.indices]
        return ranks[:, -len(network().words) :]


@lru_cache(1024)
def _signatures(scorer: Scorer, synsets: tuple[int, ...]) -> csr_array:
    return scorer.signatures(np.array(synsets, np.int32))


@cache
def _walk() -> tuple[csr_array, Array, Array]:
    """The chance of each move, and each node's summed weight and number of links."""
    graph = network().graph
    degrees = np.maximum(graph.sum(axis=1), np.finfo(np.float32).eps)
    return (diags_array(1 / degrees) @ graph).tocsr(), degrees, np.diff(graph.indptr)
