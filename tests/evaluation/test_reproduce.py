import csv
import json

import numpy as np
import pytest
from scipy.stats import ttest_rel

import polyseme
from polyseme.evaluation.papers.maxent import paired_t

# Lines of our own in DSO's format. Each sense has its own neighbours.
SENSES = {
    "art.n": {
        "1": "She bought >> art 1 << for the gallery",
        "2": "He learnt the >> art 2 << of tact",
    },
    "set.v": {"1": "They >> set 1 << the table", "7": "The sun >> sets 7 << in the west"},
    "bank.n": {
        "1": "The >> bank 1 << lends money",
        "2": "They fished from a grassy >> bank 2 << today",
        "3": "A marble >> bank 3 << stands here",
    },
}


@pytest.fixture
def dso(tmp_path):
    (tmp_path / "dso").mkdir()
    for name, senses in SENSES.items():
        lines = [text for text in senses.values() for _ in range(10)]
        lines += [f"A rare >> {name[:-2]} 9 << indeed"] * (name == "bank.n")
        text = "".join(f"ca01.db #{n:03} {line} .\n" for n, line in enumerate(lines))
        (tmp_path / "dso" / name).write_text(text)
    return tmp_path / "dso"


@pytest.fixture
def index(tmp_path, real_data):
    """A made-up WordNet 1.5 index, of offsets that the real map leads to known 3.0 synsets."""
    lines = (real_data / "wn-mappings/mapping-15-30/wn15-30.noun").read_text().splitlines()
    old = {new: offset for offset, new, *rest in map(str.split, lines) if rest == ["1"]}
    lender, slope, art = old["08420278"], old["09213565"], old["02743547"]
    (tmp_path / "dict").mkdir()
    (tmp_path / "dict" / "NOUN.IDX").write_text(
        "  1 A licence comes first.\r\n"
        f"art n 2 2 @ ~ 2 {art} {art}  \r\nbank n 3 1 @ 3 {lender} {slope} {lender}  \r\n"
    )
    return tmp_path / "dict"


def test_combination_matches_the_paper(run, real_data):
    (result,) = run("reproduce", "combination", "--json").rows
    rows = [row for table in result["tables"].values() for row in table]
    gaps = [abs(row["ours"][name] - row["paper"][name]) for row in rows for name in row["ours"]]
    assert len(gaps) == 80
    assert np.mean(gaps) <= 0.5
    assert max(gaps) <= 2
    assert result["mean_absolute_difference"] == pytest.approx(np.mean(gaps))


def test_plain_text_scores_within_a_point_of_the_tokenised_corpus(run, real_data, tmp_path):
    with (tmp_path / "four.csv").open("w", newline="") as file:
        rows = [(r.text, r.start, r.end, r.labels[0], r.lemma) for r in polyseme.read("four-words")]
        csv.writer(file).writerows([("text", "start", "end", "label", "lemma"), *rows])
    corpus, plain = (
        run("reproduce", "combination", data, "--json").rows[0]["tables"]["Table 2: R2"]
        for data in ("four-words", tmp_path / "four.csv")
    )
    for own, other in zip(corpus, plain, strict=True):
        assert other["ours"] == pytest.approx(own["ours"], abs=1)


def test_dso_gives_tables_3_to_5(run, dso):
    tables = run("reproduce", "combination", dso, "--json").rows[0]["tables"]
    assert [[row["name"] for row in rows] for rows in tables.values()] == [
        ["art (noun)", "set (verb)", "average"],
        ["art (noun)", "set (verb)", "average"],
        ["nouns (2)", "verbs (1)", "average (3)"],
    ]
    nouns, _, average = tables["Table 5: R2, all words"]
    assert nouns["ours"]["min"] == pytest.approx((100 + 100 * 30 / 31) / 2)
    assert (average["paper"]["NL"], average["paper"]["min"]) == (68.6, 70.8)
    assert "Table 5" in run("reproduce", "combination", dso).out


def test_paired_t_is_students():
    first, second = np.random.default_rng(0).random((2, 10, 30)) < [[[0.8]], [[0.7]]]
    expected = ttest_rel(first.mean(axis=1), second.mean(axis=1)).statistic
    assert paired_t(first.ravel(), second.ravel(), np.arange(300) // 30) == pytest.approx(expected)


def test_maxent_on_dso_reaches_domains_through_wordnet_15(run, dso, index):
    pytest.importorskip("en_core_web_sm")
    (result,) = run("reproduce", "maxent", dso, "--wordnet15", index, "--json").rows
    assert (result["nouns"], result["examples"]) == (2, 50)
    bank = result["words"]["bank (noun)"]
    assert (bank["WDD"]["classes"], bank["WSD"]["classes"]) == (2, 3)
    assert bank["WDD"]["most_frequent"] == pytest.approx(100 * 20 / 30)
    assert len(result["features"]) == 1 + 12 + 1
    assert result["features"]["0sp"]["WSD"] == 100
    assert result["features"]["LB"]["paper"] == {"WDD": 73.5, "WSD": 64.6, "difference": 8.94}
    json.dumps(result, allow_nan=False)


def test_maxent_on_dso_without_an_index_scores_senses_only(run, dso):
    pytest.importorskip("en_core_web_sm")
    out = run("reproduce", "maxent", dso).out
    assert "--wordnet15" in out
    assert "0sbcprdmk10, L-BFGS" in out


def test_an_index_of_another_wordnet_is_refused(run, dso, real_data):
    pytest.importorskip("en_core_web_sm")
    outcome = run("reproduce", "maxent", dso, "--wordnet15", real_data / "wordnet")
    assert outcome.status == 1
    assert "not an index of WordNet 1.5" in outcome.err
