"""`polyseme train` and `polyseme.train`, as a user meets them."""

import subprocess
import sys

import pytest

import polyseme
from polyseme import PolysemeError

TINY = "tiny%3:00:00:small:00", "tiny%5:00:00:small:00"


@pytest.fixture
def train(run, tmp_path):
    def train(table, *options):
        (tmp_path / "rows.csv").write_text(table)
        return run("train", tmp_path / "rows.csv", "-o", tmp_path / "my.polyseme", *options)

    return train


def test_a_bad_span_is_named_and_the_old_model_survives(train, tmp_path):
    (tmp_path / "my.polyseme").write_text("old")
    outcome = train("text,start,end,label\nThe crane lifted steel.,40,45,machine\n")
    assert outcome.status == 1
    assert "rows.csv, row 2" in outcome.err
    assert (tmp_path / "my.polyseme").read_text() == "old"


def test_the_model_is_not_written_over_its_examples(run, tmp_path):
    (table := tmp_path / "rows.csv").write_text("text,label\nA [[crane]],bird\n")
    assert run("train", table, "-o", table).status == 1
    assert table.read_text().startswith("text,label")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--method", "magic"], "no method 'magic'; choose from auto"),
        (["--rule", "magic"], "no rule 'magic'; choose from product"),
        (
            ["--representations", "R1"],
            "auto has no option 'representations'; it belongs to combination",
        ),
        (["--method", "five-kinds"], "row 2: this method reads part-of-speech tags"),
        (["--labels", "supersense"], "row 2: 'bird' is not a sense key of WordNet 3.0"),
    ],
)
def test_a_bad_option_gets_one_message_and_no_model(train, tmp_path, options, message):
    outcome = train("text,label\nA [[crane]] flew,bird\nA [[crane]] fell,machine\n", *options)
    assert (outcome.status, outcome.err.count("\n")) == (1, 1)
    assert message in outcome.err
    assert not (tmp_path / "my.polyseme").exists()


def test_a_table_without_labels_is_refused(train):
    assert "no row has a label" in train("text\nA [[crane]] flew\n").err
    with pytest.raises(PolysemeError, match="no examples"):
        polyseme.train([])


def test_one_label_is_no_certainty_and_is_named(train, tmp_path):
    outcome = train("text,label\nA [[crane]] flew,bird\nThe [[crane]],bird\nTwo [[cranes]],bird\n")
    assert "Only one label, which will always be the answer: crane." in outcome.out
    assert polyseme.load(tmp_path / "my.polyseme").tag("A crane")[0].confidence == 4 / 5


def test_copies_of_a_row_are_no_more_evidence(marked):
    assert polyseme.train(marked(*["bird: A [crane]"] * 50)).tag("crane")[
        0
    ].confidence == pytest.approx(2 / 3)


def test_labels_that_look_like_numbers_come_back_as_typed(train, tmp_path):
    train("text,label\nred [[zork]],01\nblue [[zork]],1.1\ngreen [[zork]],1.10\n")
    model = polyseme.load(tmp_path / "my.polyseme")
    assert [model.tag(f"{hue} zork")[0].label for hue in ("red", "blue", "green")] == [
        "01",
        "1.1",
        "1.10",
    ]


def test_the_report_names_what_deserves_a_look(train):
    rows = [
        "A [[crane]] flew,bird",
        "a  [[crane]] flew,machine",
        "The [[crane]],Bird",
        "[[crane]] it,",
    ]
    report = train("\n".join(["text,label", *rows]), "--method", "combination").out
    assert "Trained combination on 3 examples: 1 word, 3 senses." in report
    assert "Skipped 1 of 4 rows for having no label." in report
    assert "Fewer than 5 examples: Bird of crane (1), bird of crane (1), machine of" in report
    assert "differ only in case, and count as different: Bird, bird." in report
    assert "row 2 has bird; " in report
    assert "row 3 has machine." in report


def test_the_estimate_is_made_on_held_out_contexts(marked):
    """Each context is there twice and says nothing of the others: memory alone would score 1."""
    lines = [f"{'a' if n % 3 else 'b'}: q{n} [zork] r{n}" for n in range(12)]
    report = polyseme.train(
        marked(*lines, *lines), "combination", representations="window:1:1"
    ).report
    assert (report.accuracy, report.baseline) == (8 / 12, 8 / 12)


def test_both_spellings_of_a_satellite_are_one_class(marked):
    model = polyseme.train(marked(*(f"{key}: a [tiny] house {key[5]}" for key in TINY)))
    assert list(model.words.values()) == [TINY[1:]]
    assert model.tag("tiny")[0].sense == TINY[1]


def test_look_alike_keys_are_echoed_without_wordnets_fields(marked):
    data = marked(f"{TINY[0]}: a [tiny] house", "pitcher%1:18:77::: the [pitcher]")
    [tag] = polyseme.train(data, "combination").tag("tiny")
    assert (tag.label, tag.sense) == (TINY[0], None)


def test_a_model_answers_in_the_scheme_that_it_was_trained_with(marked):
    data = marked("bank%1:17:01::: the river [bank]", "bank%1:14:00::: my savings [bank]")
    [tag] = polyseme.train(data, "combination", labels="supersense").tag("a river bank")
    assert (tag.label, tag.sense) == ("noun.object", None)


def test_importing_the_package_loads_no_learner():
    code = "import sys, polyseme; assert not {'numpy', 'scipy'} & set(sys.modules); polyseme.train"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert all(getattr(polyseme, name) for name in polyseme.__all__)
