import json
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import polyseme
from polyseme import Instance, PolysemeError
from polyseme.cli import main

CLUES = {
    "bird": ["wings", "nest", "marsh", "flew", "feathers", "eggs"],
    "machine": ["steel", "lifted", "site", "cable", "tons", "operator"],
}


def example(words, label, word="crane"):
    return Instance(f"{word} {' '.join(words)}", 0, len(word), (label,))


def cranes(size=30, seed=0, word="crane"):
    rng = random.Random(seed)
    labels = ["bird", "machine", "machine"] * (size // 3)
    return [example(rng.choices(CLUES[label], k=8), label, word) for label in labels]


def noise(size):
    rng = random.Random(0)
    return [
        example([f"w{rng.randrange(10**6)}" for _ in range(6)], "ab"[n % 2]) for n in range(size)
    ]


def test_cross_validation_scores_a_method_beside_the_baseline():
    result = polyseme.evaluate(cranes() + cranes(word="seal"), "combination", folds=5)
    assert result.scores["combination"].f1 == 1
    assert result.by_word["seal"]["most-frequent"] == (30, 30, 20)
    assert result.comparisons[0][2:] == (20, 0, pytest.approx(2 / 2**20))


def test_folds_do_not_push_the_baseline_below_chance():
    result = polyseme.evaluate([*noise(14), example(["once"], "a", "seal")], "combination")
    assert result.scores["most-frequent"] == (15, 14, 7)


def test_one_context_cannot_be_cross_validated():
    with pytest.raises(PolysemeError, match="nothing to hold out"):
        polyseme.evaluate(noise(1) * 20, "combination")


def test_duplicate_contexts_do_not_inflate_the_estimate():
    rows = noise(60)
    retyped = [replace(row, text=row.text.title().replace(" ", "  ") + " ") for row in rows]
    result = polyseme.evaluate(rows * 2 + retyped, "combination")
    assert result.scores["combination"].f1 < 0.65


@settings(max_examples=20)
@given(st.lists(st.integers(1, 25), min_size=2, max_size=4), st.integers(2, 10), st.integers(0, 99))
def test_folds_are_stratified_and_cover_each_row_once(sizes, folds, seed):
    rows = [example([f"w{s}x{n}"], str(s)) for s, size in enumerate(sizes) for n in range(size)]
    splits = polyseme.evaluate(rows, "most-frequent", folds=folds, seed=seed).experiment.splits
    assert sorted(row for _, test in splits for row in test) == list(range(len(rows)))
    for train, test in splits:
        assert sorted([*train, *test]) == list(range(len(rows)))
        counts = Counter(rows[row].labels[0] for row in test)
        assert all(abs(counts[str(s)] - size / folds) < 1 for s, size in enumerate(sizes))


def test_equal_signatures_give_equal_answers_in_any_row_order():
    rows = cranes(18) + noise(30)
    first, backwards = (polyseme.evaluate(data, "combination") for data in (rows, rows[::-1]))
    assert first.signature == backwards.signature
    assert first.systems[0].labels == backwards.systems[0].labels[::-1]
    others = [
        polyseme.evaluate(rows, "combination", seed=1),
        polyseme.evaluate(rows, "combination", rule="mean"),
        polyseme.evaluate(rows[1:], "combination"),
    ]
    assert len({first.signature, *(other.signature for other in others)}) == 4
    assert f"polyseme:{polyseme.__version__}" in first.signature


def test_a_test_set_is_never_trained_on():
    swapped = [replace(row, labels=("bird",)) for row in cranes(90, seed=1)]
    result = polyseme.evaluate(cranes(), "combination", test=swapped + cranes(3, word="seal"))
    assert result.scores["combination"] == (93, 90, 30)
    assert result.scores["most-frequent"] == (93, 90, 0)


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    test = [example(["new", str(n)], label) for n, label in enumerate(["bird", *["machine"] * 3])]
    result = polyseme.evaluate(cranes(), "most-frequent", test=test)
    (confidence,) = set(result.systems[0].confidences)
    assert result.calibration_error(result.systems[0]) == pytest.approx(abs(0.75 - confidence))


def test_a_model_of_another_word_answers_nothing(tmp_path):
    polyseme.train(cranes(), "combination").save(tmp_path / "cranes.polyseme")
    seals = [example(["number", str(n)], "animal", "seal") for n in range(4)]
    result = polyseme.evaluate(seals, model=tmp_path / "cranes.polyseme")
    assert "answered 0 of 4" in str(result)
    assert result.scores["cranes.polyseme"].f1 == 0


def test_fallback_answers_are_counted_apart():
    senses = {"bird": "crane%1:05:00::", "machine": "crane%1:06:00::"}
    rows = [replace(row, labels=(senses[row.labels[0]],)) for row in cranes()]
    banks = [example(["number", str(n)], "bank%1:17:01::", "bank") for n in range(4)]
    result = polyseme.evaluate(rows[:3] + banks, model=polyseme.train(rows[3:], "combination"))
    assert result.scores["model"] == (7, 3, 3)
    assert result.fallback(result.systems[0]) == (4, 4, 4)


def test_training_on_classes_and_pooling_senses_are_both_scored():
    senses = ["crane%1:05:00::", "crane%1:06:00::", "crane%1:06:00::"]
    rows = [replace(row, labels=(senses[n % 3],)) for n, row in enumerate(cranes())]
    trained = polyseme.train(rows, "combination", labels="supersense")
    for result in (
        polyseme.evaluate(rows, "combination", labels="supersense"),
        polyseme.evaluate(rows, "combination", labels="supersense", pool=True),
        polyseme.evaluate(rows, model=polyseme.train(rows, "combination"), labels="supersense"),
        polyseme.evaluate(rows, model=trained),
    ):
        assert result.systems[0].labels == ["noun.animal", "noun.artifact", "noun.artifact"] * 10
        assert np.all(result.credits[result.systems[0].name] == 1)


def test_command_compares_methods_and_gives_each_its_own_options(tmp_path, capsys):
    lines = [f"{row.text},crane,{row.labels[0]}" for row in cranes()]
    (tmp_path / "cranes.csv").write_text("\n".join(["text,word,label", *lines, "crane too,crane,"]))
    methods = ["--method", "combination", "--method", "nine-windows", "--representations", "R1"]
    assert main(["evaluate", str(tmp_path / "cranes.csv"), *methods, "--folds", "3", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [system["name"] for system in result["systems"]] == ["combination", "nine-windows"]
    assert len(result["comparisons"]) == 3
    assert result["words"]["crane"]["most-frequent"]["f1"] == pytest.approx(2 / 3)
    assert "Skipped 1 of 31 rows" in result["notes"][0]
    assert "data:cranes.csv#" in result["signature"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"methods": "combination", "folds": 1}, "folds is 1"),
        ({"methods": "combination", "folds": 10**9}, "from 2 to 1000"),
        ({"methods": "combination", "seed": -1}, "seed is -1"),
        ({"folds": 3, "test": cranes()}, "not both"),
        ({"methods": "combination", "model": "a.polyseme"}, "only one of"),
        ({"methods": "combination", "solver": "gis"}, "no option 'solver'"),
        ({"methods": "combination", "pool": True}, "with --labels"),
        ({"methods": "guess"}, "no method 'guess'"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(PolysemeError, match=message):
        polyseme.evaluate(cranes(), **arguments)
