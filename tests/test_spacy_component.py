import shutil
import subprocess
import sys

import pytest

import polyseme

spacy = pytest.importorskip("spacy")

TEXTS = ["Both hotels have swimming pools.", "", "We fished from the bank of the river."]


def tags_of(doc):
    return list(dict.fromkeys(token._.polyseme for token in doc if token._.sense))


def test_it_needs_no_import_of_ours():
    script = (
        "import spacy; nlp = spacy.blank('en'); nlp.add_pipe('polyseme');"
        f"print(nlp({TEXTS[2]!r})[4]._.sense)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).startswith("bank%1:")


def test_a_pipe_gives_the_plain_tags_and_they_survive_saving():
    nlp = spacy.blank("en")
    nlp.add_pipe("polyseme", config={"top": 2})
    docs = list(nlp.pipe(TEXTS, batch_size=2))
    stored = spacy.tokens.DocBin(store_user_data=True, docs=docs).to_bytes()
    restored = list(spacy.tokens.DocBin().from_bytes(stored).get_docs(nlp.vocab))
    expected = [polyseme.tag(text, top=2) for text in TEXTS]
    assert list(map(tags_of, docs)) == list(map(tags_of, restored)) == expected
    [span] = docs[0].spans["polyseme"]
    assert (span.text, span.label_) == ("swimming pools", "swimming_pool%1:06:00::")
    assert span._.polyseme.lemma == "swimming_pool"


def test_a_saved_pipeline_carries_a_users_model(crane_model, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("polyseme", config={"model": str(shutil.copy(crane_model, tmp_path / "gone"))})
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "gone").unlink()
    doc = spacy.load(tmp_path / "pipeline")("The crane lifted a steel beam.")
    assert [token._.sense for token in doc[:3]] == [None, "machine", None]
