import shutil

import pytest

import polyseme
from polyseme import PolysemeError
from polyseme.encoder.encoder import BUNDLED

TEXT = "We fished from the bank of the river."


def bank(**request):
    return next((tag for tag in polyseme.tag(TEXT, **request) if tag.text == "bank"), None)


def test_a_tag_has_the_fields_of_its_sense(run):
    row = run("tag", "--text", TEXT).rows[1]
    assert 0.5 < row.pop("confidence") <= 1
    assert row == {
        "doc": 0, "start": 19, "end": 23, "text": "bank", "lemma": "bank", "pos": "NOUN",
        "label": "bank%1:17:01::", "sense": "bank%1:17:01::", "synset": "09213565-n",
        "supersense": "noun.object",
        "gloss": "sloping land (especially the slope beside a body of water)",
    }  # fmt: skip


def test_a_class_has_the_summed_chance_of_its_senses(tmp_path):
    chances = dict(bank(top=99).candidates)
    objects = [chance for key, chance in chances.items() if "%1:17:" in key]
    assert len(objects) == 3
    tag = bank(labels="supersense")
    assert (tag.label, tag.confidence) == ("noun.object", pytest.approx(sum(objects)))

    table = tmp_path / "classes.csv"
    table.write_text("sense;class\n09213565-n;land\nbank%1:17:00::;land\nbank%1:14:00::;money\n")
    [tag] = polyseme.tag(TEXT, labels=table, top=5)
    assert dict(tag.candidates) == {
        "land": pytest.approx(chances["bank%1:17:01::"] + chances["bank%1:17:00::"]),
        "money": pytest.approx(chances["bank%1:14:00::"]),
    }


@pytest.mark.parametrize(
    "table",
    [
        "bank%1:17:01::,land",
        "Class,Sense\nland,bank%1:17:01::",
        "My classes\n\nnote;synset;class\nby water;09213565-n;land",
        "label,group,note\nbank%1:17:01::,land,",
    ],
)
def test_a_class_table_as_people_save_it(tmp_path, table):
    (tmp_path / "classes.csv").write_text(table)
    assert bank(labels=tmp_path / "classes.csv").label == "land"


def test_a_class_table_of_other_labels_is_refused(tmp_path):
    (tmp_path / "classes.csv").write_text("land,bank%1:17:01::")
    with pytest.raises(PolysemeError, match=r"classes\.csv lists none of this model's labels"):
        bank(labels=tmp_path / "classes.csv")


def test_min_confidence_drops_exactly_the_less_sure():
    sure = bank().confidence
    assert bank(min_confidence=sure) == bank()
    assert bank(min_confidence=sure + 1e-9) is None


def test_an_explanation_sets_the_context_beside_the_frequency():
    [tag] = polyseme.predict(
        [polyseme.Instance("She poured lemonade from a glass pitcher.", 33, 40)], explain=True
    )
    votes = {vote["member"]: vote["label"] for vote in tag.explanation["votes"]}
    assert votes["context"] == tag.label != votes["frequency"]
    assert tag.supersense == "noun.artifact"


@pytest.mark.parametrize("name", ["settings.json", "vectors.npy", "tokenizer.json", "encoder.onnx"])
def test_a_damaged_model_folder_is_refused_by_name(tmp_path, name):
    folder = shutil.copytree(BUNDLED, tmp_path / "exported")
    (folder / name).write_bytes((BUNDLED / name).read_bytes()[:40])
    with pytest.raises(PolysemeError, match="exported"):
        polyseme.load(folder).tag(TEXT)


def test_it_scores_semeval_2007_well_above_the_first_sense(real_data):
    scores = polyseme.evaluate("raganato/semeval2007").scores
    assert scores["first-sense"].f1 == pytest.approx(0.552, abs=0.001)
    assert scores["bundled"].f1 > 0.70
