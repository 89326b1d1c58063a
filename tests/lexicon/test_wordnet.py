import pytest

import polyseme
from polyseme import PolysemeError
from polyseme.lexicon.wordnet import wordnet


def test_every_key_leads_to_its_synset_and_back(real_data):
    lines = (real_data / "wordnet" / "index.sense").read_text().splitlines()
    assert len(lines) == len(wordnet().keys) == 206_941
    for line in lines:
        key, offset, number, _ = line.split()
        row = wordnet().sense_row(key)
        sense = wordnet().sense_at(row)
        letter = "nvara"[int(key.partition("%")[2][0]) - 1]
        assert (sense.key, sense.synset, sense.number) == (key, f"{offset}-{letter}", int(number))
        assert row in wordnet().members[wordnet().synset_of[row]].tolist()


@pytest.mark.parametrize("synset", ["01385255-a", "01385255-s", "wn:01385255a"])
def test_the_spellings_of_a_synset_id(synset):
    keys = [sense.key for sense in polyseme.senses(synset)]
    assert keys == ["enormous%5:00:00:large:00", "tremendous%5:00:00:large:00"]


@pytest.mark.parametrize("query", ["99999999-n", "pitcher%1:18:77::", "%", "bank%"])
def test_what_wordnet_lacks_is_named(query):
    with pytest.raises(PolysemeError, match=r"WordNet 3\.0"):
        polyseme.senses(query)


def test_a_satellite_has_one_key_in_either_spelling():
    [sense] = polyseme.senses("tiny%3:00:00:small:00")
    assert sense.key == "tiny%5:00:00:small:00"


@pytest.mark.parametrize(
    ("form", "lemmas"),
    [
        ("geese", {"goose"}),
        ("Swimming Pools", {"swimming_pool"}),
        ("took place", {"take_place"}),
        ("axes", {"ax", "axe", "axis"}),
        ("florbix", set()),
    ],
)
def test_a_word_is_found_in_any_inflection(form, lemmas):
    assert {sense.lemma for sense in polyseme.senses(form)} == lemmas


def test_relations():
    assert ("hypernym", "09437454-n") in wordnet().related("09213565-n")


def test_the_command_lists_senses_in_wordnets_order(run):
    lines = run("senses", "pitcher").out.splitlines()
    assert lines[:2] == ["pitcher (noun)", "  1. pitcher%1:18:00::  10435988-n  noun.person"]
    status, out, err = run("senses", "florbix")
    assert (status, out, err) == (1, "", "polyseme: WordNet 3.0 has no word 'florbix'\n")
