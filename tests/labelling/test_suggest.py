import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import polyseme

BIRDS = [f"A crane waded through the marsh, looking for {count} frogs." for count in range(20)]
MACHINE = "The builders hired a crane to lift the steel beams."


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_without_a_model_the_rows_are_varied():
    texts = [row.text for row in polyseme.suggest([*BIRDS, MACHINE], "crane", count=2)]
    assert "marsh" in texts[0]
    assert texts[1] == "The builders hired a [[crane]] to lift the steel beams."


def test_with_a_model_they_are_those_it_is_unsure_of(examples):
    model = polyseme.train(examples / "cranes.csv")
    vague = ["It was a crane.", "What about the crane?"]
    [row] = polyseme.suggest([*BIRDS, *vague, MACHINE], "crane", model=model, count=1)
    assert row.text.replace("[[", "").replace("]]", "") in vague


def test_the_table_goes_back_into_train(run, tmp_path):
    lines = ["=1+1 cranes flew south.", "- a crane lifted steel", '@crane, "café"', MACHINE]
    text, table, model = (tmp_path / name for name in ("notes.txt", "rows.csv", "m.polyseme"))
    text.write_text("\n\n".join(lines), "utf-8")
    lines.remove('@crane, "café"')
    assert run("suggest", text, "--word", "crane", "-o", table).status == 0
    rows = read_rows(table)
    assert {row["text"][:2] for row in rows} == {"'=", "'-", "Th"}
    for row in rows:
        row["label"] = {"'=": "bird", "'-": "machine", "Th": ""}[row["text"][:2]]
    with table.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    assert sorted(row.text for row in polyseme.read(table)) == sorted(lines)
    assert "Skipped 1 of 3 rows for having no label" in run("train", table, "-o", model).out

    labelled = table.read_bytes()
    again = ["suggest", text, "--word", "crane", "--model", model, "-o"]
    assert "already holds labels" in run(*again, table).err
    assert table.read_bytes() == labelled
    assert run(*again, tmp_path / "more.csv").status == 0
    assert [row["text"][:12] for row in read_rows(tmp_path / "more.csv")] == ["The builders"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--word", "florbix"], "the text has no 'florbix'"),
        (["--word", " "], "a word is empty"),
        (["--word", "crane", "--count", "0"], "ask for 1 to 1000"),
    ],
)
def test_a_mistake_writes_nothing(run, examples, tmp_path, options, cause):
    outcome = run("suggest", examples / "harbour.txt", *options, "-o", tmp_path / "rows.csv")
    assert (outcome.status, cause in outcome.err, list(tmp_path.iterdir())) == (1, True, [])


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(["crane", " Cranes ", " ", "[", "]", "[[", "\n", "é", "\0", "."])).map(
        "".join
    )
)
def test_every_row_marks_one_occurrence_at_its_offset(text):
    pandas = pytest.importorskip("pandas")
    text += " crane"
    rows = polyseme.suggest(text, "crane")
    for row, instance in zip(rows, polyseme.read(pandas.DataFrame(rows)), strict=True):
        assert instance.form.lower() in ("crane", "cranes")
        assert text.startswith(instance.form, row.offset)
