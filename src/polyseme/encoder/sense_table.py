"""The bundled model's vector for every synset, and its bias and frequency for every sense."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.encoder import Floats
from polyseme.lexicon.columns import mapped
from polyseme.lexicon.readings import NO_SENSE, Numbers, Readings
from polyseme.lexicon.wordnet import wordnet

_LEVELS = 15  # Few enough to compress well, and enough to cost no accuracy.
_BLOCK = 512  # Readings scored at once, so that their vectors stay in the processor's cache.


class SenseTable(NamedTuple):
    """`biases` and `prior` have one more row than WordNet has senses, for "no sense"."""

    vectors: NDArray[np.int8]
    scales: Floats
    biases: NDArray[np.float16]
    prior: NDArray[np.float16]

    @classmethod
    def quantised(cls, vectors: Floats, biases: Floats, prior: Floats) -> Self:
        scales = np.abs(vectors).max(axis=1) / _LEVELS
        levels = np.rint(vectors / scales[:, None]).astype(np.int8)
        return cls(levels, scales, biases.astype(np.float16), prior.astype(np.float16))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*(mapped(folder, name) for name in cls._fields))

    def save(self, folder: Path) -> None:
        for name, array in self._asdict().items():
            np.save(folder / f"{name}.npy", array)

    def rows(self, senses: Numbers, prior_weight: float) -> tuple[Floats, Floats]:
        """The vectors and the biases of these senses."""
        synsets = wordnet().synset_of[senses]
        scales = self.scales[synsets] * (senses != NO_SENSE)
        biases = self.biases[senses] + prior_weight * self.prior[senses].astype(np.float32)
        return self.vectors[synsets] * scales[:, None], biases

    def scores(self, queries: Floats, readings: Readings, prior_weight: float) -> Floats:
        """How well each reading suits the query of its first and last word."""
        width = self.vectors.shape[1]
        scores = np.empty(len(readings.sense), np.float32)
        for start in range(0, len(scores), _BLOCK):
            first, last, sense, kind = (column[start : start + _BLOCK] for column in readings)
            vectors, biases = self.rows(sense, prior_weight)
            spans = queries[first] + queries[last]
            fit = np.vecdot(spans[:, :width], vectors) + spans[np.arange(len(kind)), width + kind]
            scores[start : start + _BLOCK] = fit / 2 + biases
        return scores
