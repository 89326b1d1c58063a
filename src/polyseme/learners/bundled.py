"""The bundled model as a member, for words whose labels are WordNet's senses."""

from dataclasses import dataclass

import numpy as np

from polyseme.encoder.encoder import BUNDLED
from polyseme.encoder.sense_table import SenseTable
from polyseme.encoder.settings import Settings
from polyseme.learners.member import Labels, Untrained, log_softmax
from polyseme.lexicon.readings import KINDS, gather, given
from polyseme.lexicon.wordnet import wordnet
from polyseme.parts import Array, Parameters


@dataclass(frozen=True)
class Bundled(Untrained[Array], kind="bundled"):
    """Copies the word's rows of the sense table, so that a later table changes no saved model."""

    def fit(self, features: Array, labels: Labels) -> Parameters:
        settings = Settings.load(BUNDLED)
        readings = gather(
            [
                given(0, int("_" in key.partition("%")[0]), [wordnet().sense_row(key)])
                for key in labels.classes
            ]
        )
        vectors, biases = SenseTable.load(BUNDLED).rows(readings.sense, settings.prior_weight)
        weights = np.hstack([vectors, np.eye(KINDS, dtype=np.float32)[readings.kind]]).T
        return {"weights": weights / settings.temperature, "bias": biases / settings.temperature}

    def predict(self, learnt: Parameters, features: Array) -> Array:
        return log_softmax(features @ learnt["weights"].astype(float) + learnt["bias"])
