import csv
import gzip
import io
import json

import pyarrow.parquet as pq
import pytest

import polyseme

TEXT = "The crane lifted steel. Seals don't fly."


@pytest.fixture
def tag(run, crane_model):
    return lambda *arguments: run("tag", "--model", crane_model, *arguments)


@pytest.fixture(scope="module")
def odd_model(tmp_path_factory):
    """Its labels are what spreadsheets and terminals take for commands."""
    path = tmp_path_factory.mktemp("odd") / "odd.polyseme"
    labels = {"crane": "=1+1", "seal": "\x1b[2J\u2028\x9b", "hot dog": "a b|c"}
    rows = [polyseme.Instance(word, 0, len(word), (label,)) for word, label in labels.items()]
    polyseme.train(rows, method="most-frequent").save(path)
    return path


def test_every_table_format_holds_what_json_does(tag, tmp_path):
    rows = tag("--text", TEXT, "--top", 2).rows
    assert [len(row["candidates"]) for row in rows] == [2, 2]
    for name in ("t.parquet", "t.csv", "t.jsonl.gz"):
        assert tag("--text", TEXT, "--top", 2, "-o", tmp_path / name) == (0, "", "")
    assert pq.read_table(tmp_path / "t.parquet").to_pylist() == [{**r, "doc": "0"} for r in rows]
    assert (
        list(map(json.loads, gzip.decompress((tmp_path / "t.jsonl.gz").read_bytes()).splitlines()))
        == rows
    )
    for row, cells in zip(
        rows, csv.DictReader(io.StringIO((tmp_path / "t.csv").read_text())), strict=True
    ):
        assert json.loads(cells.pop("candidates")) == row.pop("candidates")
        assert cells == {name: "" if value is None else str(value) for name, value in row.items()}


def test_a_result_with_no_tags_still_has_its_columns(tag, tmp_path):
    assert tag("--text", "", "-f", "csv", "--fields", "label, Start").out == "label,start\r\n"
    tag("--text", "", "--fields", "label,start", "-o", tmp_path / "t.parquet")
    assert pq.read_table(tmp_path / "t.parquet").to_pydict() == {"label": [], "start": []}


def test_the_table_is_aligned_and_shows_the_evidence(tag):
    assert tag("--text", TEXT, "-f", "table", "--fields", "text,start,end").out == (
        "text   start  end\ncrane      4    9\nSeals     24   29\n"
    )
    assert "\n    votes: " in tag("--text", TEXT, "-f", "table", "--explain").out
    assert tag("--text", TEXT, "--explain").rows[0]["explanation"]["votes"]


def test_text_stays_text(run, odd_model):
    def written(format):
        text = ["--text", "crane seal", "--fields", "label"]
        return run("tag", "--model", odd_model, *text, "-f", format).out

    assert written("csv").startswith("label\r\n'=1+1\r\n")
    assert written("table") == "label\n=1+1\n\\x1b[2J \\x9b\n"
    assert written("jsonl") == '{"label": "=1+1"}\n{"label": "\\u001b[2J\\u2028\\u009b"}\n'


def test_conllu(run, odd_model):
    conllu = pytest.importorskip("conllu")
    text = "I don't\neat a hot dog. The crane does."
    first, second = conllu.parse(run("tag", "-m", odd_model, "--text", text, "-f", "conllu").out)
    assert first.metadata == {"newdoc id": "0", "sent_id": "0:0", "text": "I don't eat a hot dog."}
    assert [token["form"] for token in first] == ["I", "do", "n't", "eat", "a", "hot", "dog", "."]
    assert first[1]["misc"] == {"SpaceAfter": "No", "TokenRange": "2:4"}
    assert (first[5]["misc"]["Label"], first[5]["misc"]["Span"]) == ("a%20b%7Cc", "14:21")
    assert (second[1]["lemma"], second[1]["misc"]["Label"]) == ("crane", "%3D1+1")
