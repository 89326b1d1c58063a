"""Any method as a scikit-learn classifier."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from polyseme.corpora import Data, read
from polyseme.ensemble.method import Method
from polyseme.ensemble.rules import Rule
from polyseme.errors import PolysemeError
from polyseme.lexicon.wordnet import wordnet
from polyseme.parts import Array
from polyseme.records import Instance
from polyseme.tagging.tagger import Belief
from polyseme.tagging.training import train


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`X` is Instances, a DataFrame of examples, or texts with the target in `[[ ]]`.

    The settings are those of `polyseme.train`. After `fit`, `model_` is the Model.
    """

    def __init__(
        self,
        method: str | Method = "auto",
        *,
        rule: str | Rule | None = None,
        representations: str | Sequence[str] | None = None,
        encoder: str | None = None,
        features: str | None = None,
        solver: str | None = None,
        pipeline: str | None = None,
    ) -> None:
        self.method = method
        self.rule = rule
        self.representations = representations
        self.encoder = encoder
        self.features = features
        self.solver = solver
        self.pipeline = pipeline

    def fit(self, X: Data, y: Iterable[Any] | None = None) -> Self:
        """Learn `y`, or without it the labels that the examples carry."""
        instances, values = _instances(X), {}
        if y is not None:
            given = list(y)
            if len(given) != len(instances):
                raise PolysemeError(
                    f"X has {len(instances)} examples and y has {len(given)} labels"
                )
            values = {str(value): value for value in given}
            pairs = zip(instances, given, strict=True)
            instances = [replace(instance, labels=(str(value),)) for instance, value in pairs]
        self.model_ = train(instances, **self.get_params(deep=False))
        if self.model_.uses_wordnet:
            values = {wordnet().sense(label).key: value for label, value in values.items()}
        labels = list({label for labels in self.model_.words.values() for label in labels})
        self.classes_, columns = np.unique([values.get(x, x) for x in labels], return_inverse=True)
        self._columns = dict(zip(labels, columns.tolist(), strict=True))
        return self

    def predict(self, X: Data) -> Array:
        """An instance of a word that was not learnt is given the first class."""
        best = [self._columns[labels[0]] if labels else 0 for *_, labels, _, _ in self._beliefs(X)]
        return np.asarray(self.classes_[best])

    def predict_proba(self, X: Data) -> Array:
        """Calibrated chances. What a word's own labels leave over is spread over all classes."""
        beliefs = self._beliefs(X)
        chances = np.zeros((len(beliefs), len(self.classes_)))
        for row, belief in zip(chances, beliefs, strict=True):
            row[[self._columns[label] for label in belief.labels]] = belief.chances
        spare = np.maximum(1 - chances.sum(axis=1, keepdims=True), 0)
        return np.asarray(chances + spare / len(self.classes_))

    def _beliefs(self, X: Data) -> list[Belief]:
        check_is_fitted(self)
        return self.model_.judge(_instances(X))


def _instances(X: Any) -> list[Instance]:
    is_column = isinstance(X, list | tuple) or getattr(X, "ndim", 0) == 1
    if is_column and all(isinstance(row, str) for row in X):
        import pyarrow as pa

        X = pa.table({"text": pa.array(list(X), pa.string())})
    return read(X)
