import json
import math

import pytest

import polyseme
from polyseme import Instance, PolysemeError
from polyseme.cli import main


def items(*labels, word="crane"):
    return [
        Instance(f"{word} number {n}", 0, len(word), tuple(label.split("|")), id=f"i{n}")
        for n, label in enumerate(labels, 1)
    ]


@pytest.fixture
def answers(tmp_path):
    def write(text, name="answers.key"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def score(gold, path, **options):
    return polyseme.evaluate(gold, predictions=path, **options).scores[path.name]


def test_scores_as_the_standard_scorers_do(answers):
    path = answers("i1 a\ni2 b\ni3 a\nx1 a\nx2 a\nx3 b\n")
    result = polyseme.evaluate(items("a", "a|b", "b", "a"), predictions=path)
    found = result.scores["answers.key"]
    assert (found.precision, found.recall, found.f1) == pytest.approx((2 / 3, 2 / 4, 4 / 7))
    assert "answered 3 of 4" in str(result)
    assert "are ignored: 3" in str(result)


def test_several_answers_share_an_items_point(answers):
    path = answers("crane i1 a b\ncrane i2 a/3 b/1\n")
    assert score(items("a", "a"), path).correct == pytest.approx(0.5 + 0.75)


@pytest.mark.parametrize("beside", ["tiny%5:00:00:small:00", "not a key"])
@pytest.mark.parametrize(("gold", "answer"), [("3", "5"), ("5", "3")])
def test_satellite_keys_match_in_either_spelling(answers, gold, answer, beside):
    path = answers(f"i1 tiny%{answer}:00:00:small:00\n")
    assert score(items(f"tiny%{gold}:00:00:small:00", beside, word="tiny"), path).correct == 1


def test_labels_are_compared_as_text(answers):
    assert score(items("01", "1.1", "1.10"), answers("i1 1\ni2 1.10\ni3 1.10\n")).correct == 1


def test_interval_is_wilsons(answers):
    path = answers("".join(f"i{n} a\n" for n in range(1, 264)))
    # Newcombe (1998), Table II.
    assert score(items(*"a" * 81, *"b" * 182), path).interval == pytest.approx(
        (0.2553, 0.3662), abs=1e-4
    )
    assert score(items(*"aaa"), path).interval == pytest.approx((0.4385, 1), abs=1e-4)


def test_paired_test_is_two_sided_and_exact(answers):
    gold, given = "a" * 12 + "b" * 8, "a" * 11 + "b" * 9
    path = answers("".join(f"i{n} {label}\n" for n, label in enumerate(given, 1)))
    (test,) = polyseme.evaluate(items(*gold), predictions=path).comparisons
    assert (test.second, test.wins, test.losses) == ("most-frequent", 8, 1)
    assert test.p_value == pytest.approx(2 * (math.comb(9, 0) + math.comb(9, 1)) / 2**9)


def test_wordnet_data_has_the_first_sense_as_its_baseline(answers):
    gold = items("bank%1:14:00::", "bank%1:14:00::", "bank%1:17:01::", word="bank")
    result = polyseme.evaluate(gold, predictions=answers("i1 bank%1:14:00::\n"))
    assert result.baseline.labels == ["bank%1:17:01::"] * 3
    assert result.scores["first-sense"].correct == 1


def test_answers_may_be_senses_or_classes_of_the_scheme(answers):
    gold = items(*["bank%1:14:00::"] * 3, word="bank")
    path = answers("i1 bank%1:14:01::\ni2 noun.group\ni3 bank%1:17:01::\n")
    assert score(gold, path).correct == 0
    assert score(gold, path, labels="supersense").correct == 2


def test_a_key_of_another_wordnet_is_named_with_its_row(tmp_path, answers):
    rows = ["A [[pitcher]] threw.,pitcher%1:18:00::", "The [[pitcher]] won.,pitcher%1:18:77::"]
    gold = answers("\n".join(["text,label", *rows]), "gold.csv")
    with pytest.raises(PolysemeError, match=r"gold\.csv, row 3.*pitcher%1:18:77::.*3\.0"):
        polyseme.evaluate(gold, "combination", labels="supersense")


def test_command_scores_a_file_against_a_key(answers, capsys):
    rows = answers("id,text\n1,A [[crane]] flew.\n2,A [[crane]] rose.\n", "rows.csv")
    given = answers('{"id": "1", "label": "bird"}\n{"id": "2", "label": null}\n', "given.jsonl")
    command = ["evaluate", str(rows), "--predictions", str(given), "--json"]
    assert main(command) == 1
    assert "no row has a label" in capsys.readouterr().err
    assert main([*command, "--key", str(answers("1 bird\n2 machine\n"))]) == 0
    (system,) = json.loads(capsys.readouterr().out)["systems"]
    assert (system["answered"], system["precision"], system["recall"]) == (1, 1, 0.5)


def test_users_words_cannot_command_the_terminal(answers):
    result = polyseme.evaluate(items("a", word="x\x1b[2Jy"), predictions=answers("i1 a\n"))
    assert "\x1b" not in str(result)
