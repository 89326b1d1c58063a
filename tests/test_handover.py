import shutil

import pytest

import polyseme


@pytest.mark.filterwarnings("ignore:The multilingual functions")
def test_keys_and_synset_ids_resolve_in_nltk(real_data, examples, tmp_path, monkeypatch):
    nltk = pytest.importorskip("nltk")
    folder = shutil.copytree(real_data / "wordnet", tmp_path / "corpora" / "wordnet")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    wordnet = nltk.corpus.reader.WordNetCorpusReader(str(folder), None)
    tags = polyseme.tag((examples / "harbour.txt").read_text() + " It was enormous.")
    assert tags[-1].sense == "enormous%5:00:00:large:00"
    for tag in tags:
        synset = wordnet.synset_from_pos_and_offset(tag.synset[-1], int(tag.synset[:8]))
        assert wordnet.lemma_from_key(tag.sense).synset() == synset
        assert synset.lexname() == tag.supersense
