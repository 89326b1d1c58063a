"""scikit-learn's conventions."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score

from polyseme import Classifier

TEXTS = [f"{hue} far near [[zork]] n{n}" for n in range(6) for hue in ("red", "blue")]
Y = np.array([2, 10] * 6)


def test_a_clone_has_the_settings_and_nothing_learnt():
    fitted = Classifier("combination", rule="mean").fit(TEXTS, Y)
    copy = clone(fitted)
    assert is_classifier(copy)
    assert copy.get_params() == fitted.get_params()
    with pytest.raises(NotFittedError):
        copy.predict(TEXTS)


@pytest.mark.parametrize(
    "make", [list, np.array, pd.Series, lambda rows: pd.DataFrame({"text": rows})]
)
def test_cross_validation_takes_texts_and_frames(make):
    assert cross_val_score(Classifier("combination"), make(TEXTS), Y, cv=3).tolist() == [1, 1, 1]


def test_a_grid_search_finds_the_window_that_reaches_the_clue():
    grid = {"representations": ["window:2:2", "window:3:0"], "rule": ["min", "vote"]}
    search = GridSearchCV(Classifier("combination"), grid, cv=2, scoring="neg_log_loss")
    assert search.fit(TEXTS, Y).best_params_["representations"] == "window:3:0"


def test_chances_are_in_the_order_of_the_classes():
    fitted = pickle.loads(pickle.dumps(Classifier().fit(TEXTS, Y)))
    chances = fitted.predict_proba([*TEXTS[:2], "an unknown [[word]]"])
    assert fitted.classes_.tolist() == [2, 10]
    assert chances[:2].argmax(axis=1).tolist() == [0, 1]
    assert chances[2].tolist() == [0.5, 0.5]
    assert chances.sum(axis=1) == pytest.approx(1)


def test_instances_can_bring_their_own_labels(cranes):
    fitted = Classifier("combination").fit(cranes)
    assert fitted.score(cranes, [row.labels[0] for row in cranes]) == 1
