"""Kinds of fault that other taggers have had."""

import pytest

import polyseme


def tagged(text, **request):
    return {tag.text: tag for tag in polyseme.tag(text, **request)}


def test_the_shortest_lemma_does_not_win():
    tags = tagged("She stared at the letter and hoped for good news.")
    assert (tags["stared"].lemma, tags["hoped"].lemma) == ("stare", "hope")


def test_a_final_s_is_not_stripped():
    tags = tagged("Her boss was late, as he often is.")
    assert tags["boss"].lemma == "boss"
    assert {"wa", "bos", "a"}.isdisjoint(tag.lemma for tag in tags.values())
    assert [word for word, tag in tags.items() if tag.pos == "NOUN"] == ["boss"]


def test_function_words_get_no_noun_sense():
    tags = tagged("You might win, and she will pay if she can.")
    assert {word: tag.pos for word, tag in tags.items()} == {"win": "VERB", "pay": "VERB"}


def test_satellite_adjectives_are_adjectives():
    tag = tagged("They live in an enormous house.")["enormous"]
    assert (tag.label, tag.pos, tag.synset) == ("enormous%5:00:00:large:00", "ADJ", "01385255-a")


def test_names_and_addresses_get_no_common_sense():
    text = "Apple shares fell, Bush said at https://example.org/bank/plant."
    tags = polyseme.tag(text)
    assert {"noun.food", "noun.plant"}.isdisjoint(tag.supersense for tag in tags)
    assert {"shares", "fell", "said"} <= {tag.text for tag in tags}
    assert max(tag.end for tag in tags) < text.index("https")


def test_quotes_do_not_move_offsets():
    text = "''Fine,'' she said  (\"twice\"), near the “old” bank."
    spans = {(tag.start, tag.end, tag.text) for tag in polyseme.tag(text)}
    assert spans >= {(14, 18, "said"), (22, 27, "twice"), (41, 44, "old"), (46, 50, "bank")}


def test_a_repeated_word_gets_an_answer_each_time():
    text = "After I paid the cheque into the bank, we sat on the grassy bank of the river."
    labels = [tag.label for tag in polyseme.tag(text) if tag.text == "bank"]
    assert labels == ["bank%1:14:00::", "bank%1:17:01::"]


def test_a_long_text_is_tagged_to_its_end():
    tags = polyseme.tag("the dog ran and " * 300 + "we fished from the bank of the river.")
    assert [tag.start for tag in tags if tag.lemma == "dog"] == list(range(4, 4800, 16))
    assert [tag.label for tag in tags if tag.text == "bank"] == ["bank%1:17:01::"]


@pytest.mark.parametrize("gap", [" ", "\n", "\r\n", "  ", "\u00a0"])
def test_inflected_multiwords_are_one_span(gap):
    tags = tagged(f"Both hotels have swimming{gap}pools and large dining rooms.")
    assert tags[f"swimming{gap}pools"].lemma == "swimming_pool"
    assert tags["dining rooms"].lemma == "dining_room"
    assert {"pools", "rooms"}.isdisjoint(tags)


@pytest.mark.parametrize(
    ("text", "span"),
    [("They called off the match.", "called off"), ("They called the match off.", "called")],
)
def test_a_phrasal_verb_may_be_split(text, span):
    tags = tagged(text)
    assert list(tags) == [span, "match"]
    assert tags[span].label == "call_off%2:41:00::"


def test_nothing_to_tag_is_no_error():
    assert list(tagged("We bought a florbix.")) == ["bought"]
    assert polyseme.tag("?!") == polyseme.tag("") == polyseme.tag(" \n") == []


def test_candidates_hold_each_sense_once_and_the_answer_first():
    text = "She poured lemonade from a glass pitcher."
    labels, chances = zip(*tagged(text, top=99)["pitcher"].candidates, strict=True)
    assert sorted(labels) == sorted(sense.key for sense in polyseme.senses("pitcher"))
    assert labels[0] == tagged(text)["pitcher"].label == "pitcher%1:06:00::"
    assert list(chances) == sorted(chances, reverse=True)


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title])
def test_letter_case_does_not_hide_words(recase):
    tags = polyseme.tag(recase("We fished from the bank of the river."))
    assert [tag.lemma for tag in tags] == ["fish", "bank", "river"]


def test_typography_changes_no_label():
    plain = polyseme.tag("The well-known cafe doesn't open on Sundays.")
    fancy = polyseme.tag("The well‑known café doesn’t open on Sundays.")
    assert [tag.label for tag in fancy] == [tag.label for tag in plain]
    assert [tag.lemma for tag in plain][:2] == ["well-known", "cafe"]


def test_a_given_part_of_speech_restricts_the_answer_if_it_has_senses():
    rows = [
        polyseme.Instance("The kitchen table.", 4, 11, lemma="kitchen", pos="ADJ"),
        polyseme.Instance("The bank closed.", 4, 8, lemma="bank", pos="VERB"),
        polyseme.Instance("The florbix closed.", 4, 11),
    ]
    kitchen, bank, unknown = polyseme.predict(rows)
    assert (kitchen.label, bank.pos, unknown.label) == ("kitchen%1:06:00::", "VERB", None)
