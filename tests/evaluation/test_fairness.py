from dataclasses import dataclass, replace

import pytest

import polyseme
from polyseme import Instance, PolysemeError
from polyseme.encoder.seen import seen
from polyseme.ensemble.method import Method, Pair
from polyseme.ensemble.methods import build_method
from polyseme.features.representations import Representation


@dataclass(frozen=True)
class Tainted(Representation):
    """Stands for any view that rests on the bundled model."""

    bundled = True


def tainted(keep_others):
    first, *others = build_method("combination").members
    pair = Pair("tainted", Tainted(first.view.sets), first.member)
    return Method("mixed", (pair, *(others if keep_others else ())))


def marked(text, label):
    start = text.index("bank")
    return Instance(text, start, start + 4, (label,))


def glosses():
    return [
        marked(example, sense.key)
        for sense in polyseme.senses("bank")
        for example in sense.examples
        if "bank" in example and sense.pos == "NOUN"
    ]


def fresh():
    keys = "bank%1:14:00::", "bank%1:17:01::"
    return [marked(f"Quite a new bank, said Florbix {'z' * n}.", keys[n % 2]) for n in range(20)]


def test_members_that_saw_the_data_are_left_out():
    result = polyseme.evaluate(glosses(), tainted(keep_others=True), folds=2)
    assert "tainted" not in [pair.name for pair in result.experiment.methods[0].members]
    assert "without its members tainted" in str(result)
    assert len(result.instances) == len(glosses())


def test_what_has_no_other_member_is_refused():
    with pytest.raises(PolysemeError, match="would be inflated"):
        polyseme.evaluate(glosses(), tainted(keep_others=False))
    with pytest.raises(PolysemeError, match="would be inflated"):
        polyseme.evaluate(glosses(), model=polyseme.train(fresh(), tainted(keep_others=True)))


def test_a_few_seen_rows_are_left_out_of_every_score():
    result = polyseme.evaluate(fresh() + glosses()[:2], [tainted(keep_others=True), "combination"])
    assert {score.total for score in result.scores.values()} == {20}
    assert "2 of 22 rows" in str(result)
    assert polyseme.evaluate(fresh() + glosses()[:2], "combination").scores["combination"][0] == 22


def test_training_on_seen_text_is_fair_if_the_test_is_new():
    result = polyseme.evaluate(glosses(), tainted(keep_others=False), test=fresh())
    assert result.scores["mixed"].answered == 20


def test_semcor_is_known_however_it_is_saved(real_data):
    rows = polyseme.read(real_data / "semcor-sgml")
    retyped = [replace(row, text=row.text.upper(), tokens=None, id=None) for row in rows]
    assert seen(retyped).all()
    with pytest.raises(PolysemeError, match="SemCor"):
        polyseme.evaluate(retyped)
    assert not seen(polyseme.read("raganato/ALL")).any()
