"""The classifier combination, against a slow and literal reading of the paper."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import polyseme
from polyseme import Instance, PolysemeError
from polyseme.ensemble.methods import build_method
from polyseme.ensemble.splits import answer
from polyseme.features.view import Contexts
from polyseme.records import Tokens

SPANS = [(-3, 0), (-2, 1), (-1, 2), (0, 3), (-2, 0), (-1, 1), (0, 2), (-1, 0), (0, 1)]
WINDOWS = [(5, 5), (5, 25), (25, 5), (25, 25)]

sides = st.lists(st.sampled_from(["ab", "Ab", "cd", "ef", "gh", ",", "zork"]), max_size=30)
rows = st.tuples(sides, sides, st.sampled_from("xyz"))


def instance(left, right, label):
    before = " ".join([*left, ""])
    return Instance(before + " ".join(["zork", *right]), len(before), len(before) + 4, (label,))


def feature_sets(left, right, representations):
    at = (
        {0: "zork"} | dict(zip(range(-len(left), 0), left, strict=True)) | dict(enumerate(right, 1))
    )
    at = {place: word.lower() for place, word in at.items()}
    s1 = {(a, b, *(at.get(place) for place in range(a, b + 1))) for a, b in SPANS}
    bags = [{word for place, word in at.items() if place and -a <= place <= b} for a, b in WINDOWS]
    return [s1, *(bag if representations == "R1" else bag | s1 for bag in bags)]


def posteriors(training, features):
    sizes = Counter(label for _, label in training)
    joint = []
    for label, size in sorted(sizes.items()):
        counts = [sum(f in seen for seen, own in training if own == label) for f in features]
        likelihoods = (count / size if count else 1 / len(training) for count in counts)
        joint.append(size / len(training) * math.prod(likelihoods))
    return np.array(joint) / sum(joint)


@given(st.lists(rows, max_size=10), rows, st.sampled_from(["R1", "R2"]))
def test_the_decision_profile_is_the_papers(training, test, representations):
    training = [*training, ([], [], "x"), ([], ["cd"], "y")]
    instances = [instance(*row) for row in training]
    model = polyseme.train(instances, "combination", representations=representations)
    [profile] = model.profile([instance(*test)])
    for member, features in enumerate(feature_sets(*test[:2], representations)):
        seen = [(feature_sets(a, b, representations)[member], label) for a, b, label in training]
        assert profile.posteriors[member] == pytest.approx(posteriors(seen, features))
    [tag] = model.predict([instance(*test)])
    lowest = profile.posteriors.min(axis=0)
    assert lowest[profile.classes.index(tag.label)] == pytest.approx(lowest.max())


@given(st.lists(rows, min_size=3, max_size=12), st.sampled_from(["combination", "most-frequent"]))
def test_the_shortcut_for_folds_equals_fitting_each_fold(data, name):
    contexts, fold = Contexts(instance(*row) for row in data), np.arange(len(data)) % 3
    splits = [(np.flatnonzero(fold != n), np.flatnonzero(fold == n)) for n in range(3)]
    quick, slow = (answer(build_method(name), contexts, splits, each) for each in (False, True))
    for one, other in zip(quick, slow, strict=True):
        assert (one.classes, one.rows.tolist()) == (other.classes, other.rows.tolist())
        assert np.exp(one.profile) == pytest.approx(np.exp(other.profile))


@given(data=st.data())
def test_the_order_of_rows_does_not_change_a_counting_model(cranes, data):
    shuffled = data.draw(st.permutations(cranes))
    one, other = (polyseme.train(rows, "combination") for rows in (cranes, shuffled))
    assert one.fingerprint == other.fingerprint


def test_a_users_representations_see_only_what_they_name(marked):
    data = marked("x: red near [zork] end", "y: blue near [zork] end")
    model = polyseme.train(data, "combination", representations="window:1:9, words:2+window:0:1")
    [profile] = model.profile(marked("blue far [zork]"))
    assert profile.members == ("window:1:9", "words:2+window:0:1")
    assert profile.posteriors == pytest.approx(np.array([[1 / 2, 1 / 2], [1 / 3, 2 / 3]]))


@pytest.mark.parametrize("sets", ["tags:1", "tag-collocations", "content:1:1+tags"])
def test_tags_are_read_where_there_are_some_and_missed_by_name_elsewhere(marked, sets):
    plain = marked("x: aa [zork]", "y: bb [zork]", "cc [zork]")
    tags = [["DT", "NN"], ["TO", "VB"], ["TO", "VB"]]
    *training, test = (
        replace(row, tokens=Tokens([(0, 2), (3, 7)], own))
        for row, own in zip(plain, tags, strict=True)
    )
    model = polyseme.train(training, "combination", representations=sets)
    assert model.predict([test])[0].label == "y"
    with pytest.raises(PolysemeError, match="part-of-speech tags, and the text has none"):
        model.tag("cc zork")


@given(st.text("window:+,0159 tags-R", max_size=14) | st.sampled_from(["words:0", "window:9999:1"]))
def test_any_representation_string_gives_a_model_or_a_message(cranes, text):
    try:
        assert polyseme.train(cranes, "combination", representations=text).predict(cranes)[0].label
    except PolysemeError as error:
        assert "feature set" in str(error) or "too far" in str(error) or "tags" in str(error)


@pytest.mark.parametrize(
    ("method", "members", "at_least"),
    [
        ("combination", 5, 0.91),
        ("pedersen", 81, 0.87),
        ("nine-windows", 9, 0.86),
        ("five-kinds", 5, 0.88),
    ],
)
def test_the_ensembles_learn_interest(real_data, method, members, at_least):
    data = polyseme.read(real_data / "four-words" / "interest.pos")
    test, training = data[::5], [row for number, row in enumerate(data) if number % 5]
    model = polyseme.train(training, method)
    tags = model.predict(test)
    accuracy = np.mean([tag.label in row.labels for tag, row in zip(tags, test, strict=True)])
    assert len(model.method.members) == members
    assert accuracy >= at_least
    assert np.mean([tag.confidence for tag in tags]) == pytest.approx(accuracy, abs=0.04)
