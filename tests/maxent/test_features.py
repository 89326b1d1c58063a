import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import polyseme
from polyseme import Instance, PolysemeError
from polyseme.ensemble.methods import build_method
from polyseme.features.predicates import feature_types
from polyseme.features.view import Contexts
from polyseme.records import Tokens

SENTENCE = "The old banks raised their interest rates in March."


@pytest.fixture(scope="module")
def spacy():
    pytest.importorskip("en_core_web_sm")
    return pytest.importorskip("spacy")


def marked(text, word, label=None):
    start = text.index(word)
    return Instance(text, start, start + len(word), (label,) if label else ())


def predicates(letters, instance):
    (pair,) = build_method("maxent", features=letters).members
    return set(pair.view.names(Contexts([instance]), 0).values())


def banks():
    return [
        marked(text.format(thing), "bank", label)
        for label, text, things in [
            ("money", "The bank lent money for a {}.", "house car shop farm boat trip"),
            ("river", "A {} slept on the muddy bank of the river.", "dog cat man duck frog cow"),
        ]
        for thing in things.split()
    ]


@pytest.mark.parametrize(
    ("letters", "name", "values"),
    [
        ("0", "form", ": banks"),
        ("sS", "word at ", "-3: ∅, -2: the, -1: old, +1: raised, +2: their, +3: interest"),
        ("W", "content word at ", "-1: old, +1: raised, +3: interest"),
        ("L", "content lemma at ", "-1: old, +1: raise, +3: interest"),
        ("pP", "tag at ", "-3: ∅, -2: DT, -1: JJ, +1: VBD, +2: PRP$, +3: NN"),
        ("bB", "lemmas at ", "-2 -1: the old, -1 +1: old raise, +1 +2: raise their"),
        ("cC", "words at ", "-2 -1: the old, -1 +1: old raised, +1 +2: raised their"),
        ("k10", "keyword: ", "interest, rate, march"),
        ("r", "relation: ", "nsubj"),
        ("dD", "depends on: ", "raised"),
    ],
)
def test_each_letter_reads_its_predicates(spacy, letters, name, values):
    expected = {name + value for value in values.split(", ")}
    assert predicates(letters, marked(SENTENCE, "banks")) == expected


@pytest.mark.parametrize("word", ["interest", "rates"])
def test_multiwords_are_wordnets_in_any_inflection(word):
    assert predicates("m", marked(SENTENCE, word)) == {"multiword: interest rate"}
    assert predicates("mM", marked(SENTENCE, "raised")) == set()


def test_a_target_of_several_words_depends_through_its_head(spacy):
    found = predicates("rd", marked(SENTENCE, "interest rates"))
    assert found == {"relation: dobj", "depends on: raised"}


def test_domain_features_come_from_the_other_words(spacy, real_data):
    found = predicates("t", marked("The surgeon took the violin to the hospital.", "violin"))
    assert "domain: medicine" in found
    assert "domain: music" not in found


def test_a_corpus_gold_annotation_is_never_read(spacy):
    plain = marked(SENTENCE, "banks")
    gold = replace(plain, tokens=Tokens([(0, 7), (8, 13), (14, len(SENTENCE))], ["X", "X", "X"]))
    assert predicates("sp", gold) == predicates("sp", plain)
    assert predicates("s", gold) == predicates("s", plain)


def test_each_text_is_parsed_once(spacy, monkeypatch):
    parsed, make_doc = [], spacy.Language.make_doc
    monkeypatch.setattr(
        spacy.Language, "make_doc", lambda nlp, text: parsed.append(text) or make_doc(nlp, text)
    )
    rows = banks() + [marked(row.text, "The", "the") for row in banks()[:6]]
    result = polyseme.evaluate(rows, "maxent", features="auto", folds=2)
    assert sorted(parsed) == sorted(row.text for row in banks())
    assert result.scores["maxent"].f1 == 1


def test_words_alone_need_no_spacy_and_the_rest_say_how_to_get_it(examples):
    script = (
        "import sys; sys.modules['spacy'] = None; import polyseme\n"
        "print(polyseme.train(sys.argv[1], 'maxent', features='0sSCm'), flush=True)\n"
        "polyseme.train(sys.argv[1], 'maxent')"
    )
    command = [sys.executable, "-c", script, examples / "cranes.csv"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "Model: maxent" in done.stdout
    assert "pip install" in done.stderr
    assert "python -m spacy download en_core_web_sm" in done.stderr


@pytest.mark.parametrize("name", ["xx_absent_sm", "pytest"])
def test_only_an_installed_pipeline_is_loaded(spacy, name):
    with pytest.raises(PolysemeError, match=f"python -m spacy download {name}"):
        polyseme.train(banks(), "maxent", pipeline=name)


def test_a_pipeline_that_does_not_parse_is_refused(spacy, tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(PolysemeError, match="gives no POS or LEMMA or DEP"):
        polyseme.train(banks(), "maxent", pipeline=str(tmp_path))


@pytest.mark.parametrize("method", ["maxent", "maxent+combination"])
@pytest.mark.parametrize("solver", ["gis", "lbfgs"])
def test_a_saved_model_tags_raw_text(spacy, tmp_path, method, solver):
    model = polyseme.train(banks(), method, solver=solver)
    model.save(tmp_path / "banks.polyseme")
    text = (
        "A fox sat on the\n bank of the river. \udc80 "
        + "Then it rained. " * 30
        + "Banks lent money."
    )
    tags = polyseme.load(tmp_path / "banks.polyseme").tag(text, explain=True)
    assert [(tag.text, tag.label) for tag in tags] == [("bank", "river"), ("Banks", "money")]
    assert tags == model.tag(text, explain=True)


def test_a_model_refuses_another_version_of_its_pipeline(spacy):
    method = build_method("maxent")
    (pair,) = method.members
    old = replace(pair.view, pipeline=replace(pair.view.pipeline, version="2.0.0"))
    with pytest.raises(PolysemeError, match=r"download en_core_web_sm-2\.0\.0"):
        polyseme.train(banks(), replace(method, members=(replace(pair, view=old),)))


@pytest.mark.parametrize("letters", ["", "k", "k101", "0x", "w", "s p", "k" + "9" * 5000])
def test_a_bad_feature_string_is_explained(letters):
    with pytest.raises(PolysemeError, match="as in 0sbcprdmk10"):
        polyseme.train(banks(), "maxent", features=letters)


@given(st.text("0sSWLpPbBcCkK1259rdDmMt²٣ \n", max_size=8) | st.text(max_size=4))
def test_any_feature_string_gives_types_or_our_error(letters):
    try:
        assert all(0 <= slot < 256 for _, slot in feature_types(letters))
    except PolysemeError as error:
        assert "letters from" in str(error)
