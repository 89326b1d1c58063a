import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme.ensemble.methods import RULES
from polyseme.ensemble.rules import Best
from polyseme.learners.member import Labels

PRIOR = {"log_prior": np.log([0.8, 0.1, 0.1])}
POSTERIORS = np.array([[[0.6, 0.3, 0.1], [0.5, 0.4, 0.1], [0.05, 0.25, 0.7]]])
LEARNING = ["weighted-product", "weighted-mean", "weighted-vote", "stacking", "best"]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("product", [0.015 / 0.64, 0.03 / 0.01, 0.007 / 0.01]),
        ("mean", [1.15 / 3, 0.95 / 3, 0.3]),
        ("median", [0.5, 0.3, 0.1]),
        ("max", [0.6, 0.4, 0.7]),
        ("min", [0.05, 0.25, 0.1]),
    ],
)
def test_fixed_rules_give_the_values_worked_out_on_paper(rule, expected):
    assert np.exp(RULES[rule].combine(PRIOR, np.log(POSTERIORS)))[0] == pytest.approx(expected)


def test_the_median_of_two_members_is_their_mean():
    scores = RULES["median"].combine(PRIOR, np.log(POSTERIORS[:, :2]))
    assert np.exp(scores)[0] == pytest.approx([0.55, 0.35, 0.1])


def test_two_timid_votes_beat_one_sure_vote():
    profile = np.log([[[0.51, 0.49], [0.51, 0.49], [0.01, 0.99]]])
    assert RULES["vote"].combine({}, profile).argmax() == 0


def test_a_tied_vote_goes_to_the_higher_mean_posterior():
    assert RULES["vote"].combine({}, np.log([[[0.6, 0.4], [0.1, 0.9]]])).argmax() == 1


def good_and_random_members(size, seed):
    """Member 2 is right nine times in ten. Members 0 and 1 agree on a random class."""
    random = np.random.default_rng(seed)
    truth, noise = random.integers(3, size=(2, size))
    good = np.where(random.random(size) < 0.9, truth, (truth + 1) % 3)
    profile = np.log(0.05 + 0.85 * np.eye(3)[np.array([noise, noise, good]).T])
    return profile, Labels(("a", "b", "c"), np.eye(3, dtype=bool)[truth])


@pytest.mark.parametrize("name", LEARNING)
def test_a_learning_rule_finds_the_member_worth_trusting(name):
    learnt = RULES[name].fit(*good_and_random_members(400, 0), np.ones(3))
    profile, labels = good_and_random_members(400, 1)
    answers = RULES[name].combine(learnt, profile).argmax(axis=1)
    assert labels.right[range(400), answers].mean() > 0.85


def test_weights_shrink_to_the_expected_ones_when_examples_are_few():
    def weights(size):
        rule = RULES["weighted-product"]
        return rule.fit(*good_and_random_members(size, 0), np.array([3.0, 1.5, 1.5]))["weights"]

    assert weights(0) == pytest.approx([1, 0.5, 0.5])
    assert 1 > weights(3)[0] > 2 * weights(300)[0]


def test_pedersens_vote_is_among_the_best_of_each_group():
    profile, labels = good_and_random_members(100, 0)
    learnt = Best(groups=((0, 2), (0, 1))).fit(profile, labels, np.ones(3))
    assert learnt["chosen"].tolist() == [2, 0]


@pytest.mark.parametrize("name", RULES)
@given(seed=st.integers(0, 99), size=st.integers(0, 5))
def test_a_rule_answers_each_instance_by_itself(name, seed, size):
    profile, labels = good_and_random_members(6, seed)
    learnt = PRIOR | RULES[name].fit(profile[:size], labels[np.arange(size)], np.ones(3))
    together = RULES[name].combine(learnt, profile)
    assert np.isfinite(together).all()
    assert RULES[name].combine(learnt, profile[4:5])[0] == pytest.approx(together[4])
