import pytest

import polyseme
from polyseme import Instance, PolysemeError, Tag
from polyseme.lexicon.domains import coarsen, domain_table
from polyseme.tagging.summary import summarise

pytestmark = pytest.mark.usefixtures("real_data")


def test_the_join_equals_the_reference(real_data):
    lines = (real_data / "wordnet-domains" / "wn30-domains.tsv").read_text().splitlines()
    reference = {synset: "+".join(sorted(domains)) for synset, *domains in map(str.split, lines)}
    assert domain_table() == reference


@pytest.mark.parametrize(
    ("label", "depth", "expected"),
    [
        ("banking", 4, "banking"),
        ("banking", 3, "finance"),
        ("banking+tax", 2, "economy"),
        ("geology+tennis", 1, "free_time+pure_science"),
        ("radio+tv+telephony", 2, "radio+tv+telecommunication"),
        ("person", 1, "factotum"),
        ("music+person", 1, "humanities"),
    ],
)
def test_coarsening_climbs_the_hierarchy(label, depth, expected):
    assert coarsen(label, depth) == expected


@pytest.mark.parametrize("method", ["combination", "maxent"])
def test_both_routes_lead_to_domains(method):
    options = {"features": "0s"} if method == "maxent" else {}
    rows = [
        Instance(f"the bank {words} {n}", 4, 8, (key,))
        for key, words in [("bank%1:14:00::", "lent money"), ("bank%1:17:01::", "of mud")]
        for n in range(5)
    ]
    text = "the bank of mud"
    trained = polyseme.train(rows, method, labels="domain", **options).tag(text)
    senses = polyseme.train(rows, method, **options)
    assert trained[0].label == senses.tag(text, labels="domain")[0].label == "geography+geology"
    assert senses.tag(text, labels="domain:2")[0].label == "earth"


def tag(doc, label, confidence=1.0):
    return Tag(doc, None, 0, 1, "x", "x", "NOUN", label, confidence)


def test_a_summary_gives_each_documents_leading_domains():
    first = [tag(0, "music"), tag(0, "music+radio+tv"), tag(0, "law", 0.25), tag(0, "tax", 0.25)]
    vague = [tag(0, "factotum"), tag(0, "person"), tag(1, "factotum")]
    assert list(summarise([*first, *vague, tag(2, "law", 0.5)], top=3)) == [
        (0, "music", 0.6),
        (0, "radio+tv", 0.2),
        (0, "law", 0.1),
        (2, "law", 1.0),
    ]


def test_a_summary_needs_domains():
    with pytest.raises(PolysemeError, match="--labels domain"):
        list(summarise([tag(0, "noun.group")]))
