import random

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from polyseme.features.predicates import KEYWORD, PLAIN
from polyseme.features.sparse import Sparse, hashed, in_slot
from polyseme.learners.maxent import MaxEnt
from polyseme.learners.member import Labels


def predicates(rows, slot=PLAIN):
    owners = np.array([owner for owner, row in enumerate(rows) for _ in row], int)
    return Sparse.of(len(rows), owners, in_slot(hashed(n for row in rows for n in row), slot))


def chances(member, rows, labels, asked=None, slot=PLAIN):
    learnt = member.fit(predicates(rows, slot), Labels.of([[label] for label in labels]))
    return np.exp(member.predict(learnt, predicates(asked or rows, slot)))


@pytest.fixture(scope="module")
def problem():
    """Rows of different lengths, which classic GIS would need a correction feature for."""
    rng = random.Random(0)
    rows = [rng.sample("pqrstu", rng.randint(1, 4)) for _ in range(80)]
    labels = [
        rng.choices("abc", [1 + 2 * ("p" in row), 1 + 2 * ("q" in row), 1])[0] for row in rows
    ]
    return rows, labels, np.array([[name in row for name in "pqrstu"] for row in rows], float)


def test_gis_expects_each_feature_as_often_as_it_was_observed(problem):
    rows, labels, present = problem
    observed = present.T @ (np.array(labels)[:, None] == list("abc"))
    assert observed.all()
    assert present.T @ chances(MaxEnt("gis", 2000), rows, labels) == pytest.approx(observed, 1e-4)
    assert present.T @ chances(MaxEnt("gis", 1), rows, labels) != pytest.approx(observed, 1e-2)


def test_gis_agrees_with_nltk(problem):
    nltk = pytest.importorskip("nltk")
    rows, labels, _ = problem
    sets = [dict.fromkeys(row, True) for row in rows]
    peer = nltk.MaxentClassifier.train(list(zip(sets, labels, strict=True)), "gis", 0, max_iter=300)
    expected = [[peer.prob_classify(each).prob(label) for label in "abc"] for each in sets]
    assert chances(MaxEnt("gis", 2000), rows, labels) == pytest.approx(np.array(expected), abs=2e-3)


def test_lbfgs_agrees_with_logistic_regression(problem):
    rows, labels, present = problem
    with_bias = np.c_[present, np.ones(len(rows))]
    peer = LogisticRegression(alpha=1, fit_intercept=False, tol=1e-8).fit(with_bias, labels)
    assert chances(MaxEnt(), rows, labels) == pytest.approx(peer.predict_proba(with_bias), abs=5e-3)


def test_one_step_of_gis_by_hand():
    # At most two features fire. p is seen twice with a and expected 3/2 times; with b, once.
    found = chances(MaxEnt("gis", 1), [["p"], ["p", "q"], ["p"]], "aab", [["p"]])[0]
    assert found[0] / found[1] == pytest.approx(((2 / 1.5) / (1 / 1.5)) ** (1 / 2), 1e-6)


@pytest.mark.parametrize("solver", ["gis", "lbfgs"])
def test_a_relaxed_feature_has_one_weight_for_all_its_values(solver):
    rows, asked = [["big"]] * 5 + [["best"]] + [["old"]] * 6, [["big"], ["best"]]
    often, once = chances(MaxEnt(solver), rows, "aaaaaabbbbbb", asked, slot=1)[:, 0]
    assert often == once > 0.5
    rows[-1] = ["best"]
    often, once = chances(MaxEnt(solver), rows, "aaaaaabbbbbb", asked)[:, 0]
    assert often > once


def test_a_keyword_needs_its_share_of_a_class():
    rows, labels = [["river"]] * 2 + [["mud"]] + [[]] * 17, "a" * 10 + "b" * 10
    river, mud = chances(MaxEnt("gis"), rows, labels, [["river"], ["mud"]], KEYWORD + 20)[:, 0]
    assert river > 0.9
    assert mud == pytest.approx(0.5)


@pytest.mark.parametrize("solver", ["gis", "lbfgs"])
def test_without_evidence_the_commonest_class_wins(solver):
    assert chances(MaxEnt(solver), [[], [], []], "abb", [["new"]]).argmax() == 1
