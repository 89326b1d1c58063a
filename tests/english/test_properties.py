"""What holds for any text."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import polyseme
from polyseme.encoder.encoder import BUNDLED

WORDS = [
    "the", "bank", "called", "off", "a", "swimming", "pool", "of", "Paris", "and", "well-known",
    "plants", "ran", "up", "don't",
]  # fmt: skip
SENTENCE = "We walked to the river and swam."
ODD = ["\n\n", "\r\n", "’s", "e\u0301", "[SEP]", "a@b.org", *"\u00adİß😀\ud800\0"]
pieces = st.sampled_from([*WORDS, *ODD, *" " * 20]) | st.text(max_size=3)
texts = st.lists(pieces, max_size=60).map("".join)


def lines(count):
    chance = random.Random(0)
    return [" ".join(chance.choices(WORDS, k=chance.randrange(9))) for _ in range(count)]


@given(texts)
def test_offsets_are_exact_and_spans_do_not_overlap(text):
    tags = polyseme.tag(f"{text} {SENTENCE}")
    assert tags
    assert all(tag.text == f"{text} {SENTENCE}"[tag.start : tag.end] != "" for tag in tags)
    assert all(first.end <= second.start for first, second in pairwise(tags))


@settings(max_examples=25)
@given(st.lists(texts, max_size=5), st.randoms())
def test_order_and_batching_change_no_tag(documents, chance):
    chance.shuffle(documents)
    alone = [t._replace(doc=n) for n, text in enumerate(documents) for t in polyseme.tag(text)]
    assert list(polyseme.tag(documents)) == alone


def test_one_call_equals_a_loop():
    rows = lines(1000)
    alone = [tag._replace(doc=n) for n, text in enumerate(rows) for tag in polyseme.tag(text)]
    assert list(polyseme.tag(rows)) == alone != []


def test_threads_share_a_fresh_model():
    def work(model, text):
        return [(tag, polyseme.senses(tag.sense)[0].gloss) for tag in model.tag(text)]

    rows, fresh = lines(80), polyseme.load(BUNDLED)
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(work, [fresh] * len(rows), rows))
    assert together == [work(polyseme.load(threads=1), text) for text in rows]


@settings(max_examples=30)
@given(texts, texts, st.sampled_from([None, "supersense"]))
def test_a_marked_targets_chances_sum_to_one(before, after, labels):
    row = polyseme.Instance(f"{before} line {after}", len(before) + 1, len(before) + 5)
    [tag] = polyseme.predict([row], top=99, labels=labels)
    assert sum(chance for _, chance in tag.candidates) == pytest.approx(1)
