"""The default method, and the members that it and other ensembles are made of."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import log_softmax
from sklearn import linear_model

import polyseme
from polyseme import PolysemeError
from polyseme.encoder.encoder import BUNDLED, TOKENIZER, Encoder
from polyseme.learners.linear import Ridge
from polyseme.learners.member import Labels, Member
from polyseme.learners.nearest import Nearest

SPANISH = [
    "dinero: Ingresó todo su sueldo en el [banco] para pagar la hipoteca.",
    "dinero: El [banco] subió los intereses de los préstamos.",
    "asiento: Se sentaron en un [banco] del parque, a la sombra.",
    "asiento: El abuelo descansaba sentado en el [banco] de madera.",
]


@pytest.fixture(scope="module")
def model(examples):
    return polyseme.train(examples / "cranes.csv")


@pytest.fixture
def encoded(monkeypatch):
    """The number of pieces in each window that an encoder reads."""
    sizes, run = [], Encoder.run
    monkeypatch.setattr(
        Encoder, "run", lambda self, w, out: sizes.append(len(w.pieces)) or run(self, w, out)
    )
    return sizes


def test_one_example_a_sense_is_enough_without_a_word_in_common(marked):
    model = polyseme.train(
        marked("bird: A [crane] waded in the marsh.", "tool: A [crane] lifted steel.")
    )
    tags = model.tag("Migrating cranes nest here. Builders erected two cranes on site.")
    assert [tag.label for tag in tags] == ["bird", "tool"]
    assert all(0.5 < tag.confidence < 0.95 for tag in tags)


@pytest.mark.parametrize(
    "method",
    ["joint", "encoder-linear", "encoder-nearest", "ridge", "logistic", "svm", "nearest+pedersen"],
)
def test_each_member_learns_alone_and_survives_saving(method, cranes, marked, tmp_path):
    rows = marked("The [crane] lifted a steel beam.", "A [crane] waded through the marsh.")
    (model := polyseme.train(cranes, method)).save(tmp_path / "model")
    assert [tag.label for tag in model.predict(rows)] == ["machine", "bird"]
    assert polyseme.load(tmp_path / "model").predict(rows, top=9) == model.predict(rows, top=9)


def test_a_row_may_have_several_acceptable_labels(marked):
    rows = marked("a|b: the [crane] flew", "b: the [crane] flew off", "c: a [crane] lifted steel")
    assert [tag.label for tag in polyseme.train(rows).predict(rows)] == ["b", "b", "c"]


def test_another_language_leans_on_the_sparse_members(marked):
    model = polyseme.train(marked(*SPANISH))
    tags = model.tag(["Pidió un préstamo hipotecario al banco.", "Nos sentamos en el banco."])
    assert [tag.label for tag in tags] == ["dinero", "asiento"]
    assert not model.bundled


def test_an_encoder_from_a_folder_travels_inside_the_model(marked, tmp_path):
    transformers = pytest.importorskip("transformers")
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    config = transformers.BertConfig(num_hidden_layers=1, **sizes)
    transformers.BertModel(config).save_pretrained(folder := tmp_path / "encoder")
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(BUNDLED / TOKENIZER))
    tokenizer.save_pretrained(folder)
    rows = marked(*SPANISH)
    (model := polyseme.train(rows, encoder=str(folder))).save(tmp_path / "model")
    folder.rename(tmp_path / "gone")
    assert "joint" in model.profile(rows)[0].members
    assert polyseme.load(tmp_path / "model").predict(rows) == model.predict(rows)


def test_wordnet_labels_bring_in_the_bundled_model_and_its_other_senses(marked):
    rows = marked(
        "bank%1:14:00::: The [bank] lent us money.", "bank%1:06:00::: We walked into the [bank]."
    )
    [tag] = polyseme.train(rows).tag("We fished from the muddy bank of the river.", top=99)
    assert "bank%1:17:01::" in dict(tag.candidates)
    assert "bundled" in polyseme.train(rows).profile(rows)[0].members
    [own] = polyseme.train(rows, "bundled").predict(rows[:1], top=99)
    assert dict(own.candidates).keys() == {
        s.key for s in polyseme.senses("bank") if s.pos == "NOUN"
    }


def test_the_bundled_member_is_the_bundled_model(marked):
    rows = marked("bank%1:14:00::: They robbed the [bank].", lemma="bank", pos="NOUN")
    [profile] = polyseme.train(rows, "bundled").profile(rows)
    own = dict(zip(profile.classes, profile.posteriors[0], strict=True))
    assert own == pytest.approx(dict(polyseme.predict(rows, top=99)[0].candidates), abs=1e-4)


def test_a_member_of_wordnets_refuses_other_labels(examples):
    with pytest.raises(PolysemeError, match=r"cranes\.csv, row 2: bundled knows only .*'bird'"):
        polyseme.train(examples / "cranes.csv", "svm+bundled")


def test_an_explanation_has_votes_features_and_the_nearest_rows(model):
    [tag] = model.tag("The crane lifted a steel beam to the top of the tower.", explain=True)
    votes, features, nearest = tag.explanation.values()
    assert [vote["member"] for vote in votes] == [pair.name for pair in model.method.members]
    assert {vote["label"] for vote in votes} == {"machine"}
    assert any("lifted" in each["feature"] for each in features)
    assert nearest[0] == {"id": "2", "label": "machine", "similarity": pytest.approx(1, abs=0.01)}


def test_only_the_text_around_the_models_words_is_encoded(model, encoded):
    filler = "Nothing much happened on that day. " * 300
    assert len(model.tag(f"{filler} A crane flew by. {filler}")) == len(encoded) == 1
    assert encoded[0] < 128


def test_folds_and_the_learning_curve_encode_each_context_once(cranes, encoded, tmp_path):
    result = polyseme.evaluate(cranes, ["auto", "encoder-nearest"], folds=3)
    polyseme.save_report(result, tmp_path / "report.html")
    assert len(encoded) == len(cranes)


@settings(max_examples=15)
@given(
    st.lists(
        st.lists(st.sampled_from(["crane", "seals", "lifted", "é", "flew", "."])).map(" ".join),
        max_size=4,
    )
)
def test_chances_sum_to_one_and_ignore_the_batch(model, texts):
    tags = list(model.tag(texts, top=9))
    assert tags == [t._replace(doc=n) for n, x in enumerate(texts) for t in model.tag(x, top=9)]
    assert all(sum(dict(tag.candidates).values()) == pytest.approx(1) for tag in tags)


@pytest.mark.parametrize("member", [Ridge(), Nearest()])
@pytest.mark.parametrize("width", [5, 60])
def test_the_shortcut_for_held_out_answers_equals_fitting_anew(member, width):
    chance = np.random.default_rng(0)
    vectors = chance.normal(size=(30, width))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    labels = Labels.of([["abc"[row % 3]] for row in range(29)] + [["lone"]])
    groups = np.minimum(np.arange(30), 24)
    slowly = Member.held_out(member, vectors, labels, groups)
    assert member.held_out(vectors, labels, groups) == pytest.approx(slowly, abs=1e-3)


@pytest.mark.parametrize("examples", [50, 1000])
def test_ridge_agrees_with_scikit_learn(examples):
    vectors = np.random.default_rng(0).normal(0, 0.3, (examples, 9)).astype("f")
    labels = Labels.of([[str(row[:3].argmax())] for row in vectors])
    with_bias = np.pad(vectors, [(0, 0), (0, 1)], constant_values=1)
    peer = linear_model.Ridge(2, fit_intercept=False).fit(with_bias, labels.right)
    member = Ridge(penalty=2, scale=1)
    ours = member.predict(member.fit(vectors, labels), vectors)
    assert ours == pytest.approx(log_softmax(peer.predict(with_bias), axis=1), abs=0.01)


def test_nearest_neighbours_keep_a_bounded_sample_with_every_class():
    labels = Labels.of([["common"]] * 999 + [["rare"]])
    learnt = Nearest(most=100).fit(np.eye(1000, 4, dtype="f"), labels)
    assert learnt["right"].sum(axis=0).tolist() == [100, 1]
