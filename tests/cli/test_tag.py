import gzip
import io
import json
import sys

import pandas as pd
import pytest

import polyseme

TEXT = "“The crane”  lifted steel.\r\nTwo seals dived for fish.\r\n"
TEXTS = ["A crane flew over the marsh.", "", "Nothing here.", "The seal leaks oil."]


@pytest.fixture
def tag(run, crane_model):
    return lambda *arguments: run("tag", "--model", crane_model, *arguments)


@pytest.fixture(scope="module")
def expected(crane_model):
    """What the Python call gives for texts, under the names of their documents."""

    def expected(texts, docs):
        tags = polyseme.load(crane_model).tag(texts)
        return [{**tag.to_dict(), "doc": docs[tag.doc]} for tag in tags]

    return expected


def test_text_typed_or_piped(tag, expected, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
    rows = tag().rows
    assert rows == tag("--text", TEXT).rows == expected([TEXT], [0])
    assert [(row["start"], row["text"]) for row in rows] == [(5, "crane"), (32, "seals")]


def test_a_folder_of_files_as_people_save_them(tag, expected, tmp_path):
    (tmp_path / "sub").mkdir()
    saves = {
        "a.txt": TEXT.encode("utf-8-sig"),
        "b.txt": TEXT.encode("cp1252"),
        "c": TEXT.encode("utf-16"),
        "sub/d.txt.gz": gzip.compress(TEXT.encode()),
    }
    for name, data in {**saves, ".DS_Store": b"\0"}.items():
        (tmp_path / name).write_bytes(data)
    wanted = expected([TEXT] * 4, [str(tmp_path / name) for name in saves])
    assert tag(tmp_path).rows == wanted
    for _ in range(2):  # The second run must not tag the first one's result.
        assert tag(tmp_path, "-o", tmp_path / "tags.jsonl").status == 0
    assert list(map(json.loads, (tmp_path / "tags.jsonl").read_bytes().splitlines())) == wanted


@pytest.mark.parametrize("name", ["t.csv", "t.csv.gz", "t.jsonl", "t.jsonl.xz", "t.parquet"])
def test_a_column_of_a_table(tag, expected, tmp_path, name):
    def save(frame):
        if "csv" in name:
            frame.to_csv(path, index=False)
        elif "json" in name:
            frame.to_json(path, orient="records", lines=True)
        else:
            frame.to_parquet(path)

    path, ids = tmp_path / name, ["007", "b", "c", "007"]
    save(pd.DataFrame({"Body": TEXTS, "key": ids}))
    assert tag(path, "--column", "body", "--id-column", "key").rows == expected(TEXTS, ids)
    save(pd.DataFrame({"text": TEXTS}))
    assert tag(path).rows == expected(TEXTS, range(4))


def test_one_huge_line_on_two_processes(tag, expected, tmp_path):
    text = "the crane lifted steel and so on and so forth " * 5500
    (tmp_path / "line.txt").write_text(text)
    rows = tag(tmp_path / "line.txt", "--jobs", 2).rows
    assert [row["start"] for row in rows] == list(range(4, len(text), 46))
    assert rows == expected([text], [str(tmp_path / "line.txt")])


def test_unreadable_documents_are_named_and_counted_and_the_rest_are_tagged(tag, tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\0\0")
    (tmp_path / "b.jsonl").write_text('{"text": "crane"}\n{"text": \n{"text": "seal"}')
    (tmp_path / "c.txt.gz").write_bytes(gzip.compress(b"crane")[:-9])
    (tmp_path / "d.txt").write_text("bass")
    status, out, err = tag(tmp_path, "--fields", "text")
    assert (status, out.splitlines()) == (
        1,
        [f'{{"text": "{w}"}}' for w in ("crane", "seal", "bass")],
    )
    for part in ("a.png: ", "b.jsonl, row 2: ", "c.txt.gz: ", "3 documents were unreadable"):
        assert part in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.txt"], "absent.txt: there is no such file or folder"),
        (["t.csv"], "t.csv: there is no column named 'text'; its columns are 'body'"),
        (["t.jsonl", "--id-column", "key"], "t.jsonl, row 1: there is no column named 'key'"),
        (["old.jsonl"], "old.jsonl is also an input"),
        (["t.csv", "--text", "a"], "either --text or files"),
        (["--text", "a", "--fields", "text,gloss"], "there is no field 'gloss' here"),
        (["--text", "a", "--format", "key"], "cannot write this as key"),
        (["--text", "a", "--format", "html", "--fields", "text"], "has fixed fields"),
        (["--text", "a", "--summary", "--labels", "supersense"], "give --labels domain"),
        (["--text", "a", "--model", "absent"], "absent"),
    ],
)
def test_a_mistake_gets_one_message_and_writes_nothing(
    tag, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    files = {"t.csv": "body\ncrane", "t.jsonl": '{"text": "crane"}', "old.jsonl": "old"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    status, out, err = tag(*arguments, "-o", "old.jsonl")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_predict_answers_every_row_in_order(run, crane_model, tmp_path):
    table = tmp_path / "rows.csv"
    table.write_text("id,text\nrow 1,The [[crane]] lifted a steel beam.\n02,A [[bank]].\n")
    rows = run("predict", table, "--model", crane_model).rows
    assert [(row["id"], row["start"], row["label"]) for row in rows] == [
        ("row 1", 4, "machine"),
        ("02", 2, None),
    ]
    assert "doc" not in rows[0]
    assert run("predict", table, "--model", crane_model, "--format", "key").out == "row_1 machine\n"
