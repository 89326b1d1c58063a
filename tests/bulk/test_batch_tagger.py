import pickle
import shutil
import subprocess
import sys

import pandas as pd
import pyarrow as pa
import pytest

import polyseme
from polyseme.bulk import BatchTagger

TEXTS = ["A crane flew over the marsh.", None, "So. " * 9000 + "The seal leaks oil."]
BATCH = pa.record_batch({"key": [7, 8, 9], "text": TEXTS})


@pytest.fixture(scope="module")
def expected(crane_model):
    tags = polyseme.load(crane_model).tag(text or "" for text in TEXTS)
    rows = [{**tag.to_dict(), "doc": tag.doc + 7} for tag in tags]
    assert [(row["doc"], row["start"]) for row in rows] == [(7, 2), (9, 36_004)]
    return rows


@pytest.mark.parametrize("batch", [BATCH, pa.Table.from_batches([BATCH])])
def test_arrow(crane_model, expected, batch):
    tagger = BatchTagger(crane_model, id_column="key")
    assert type(tagger(batch)) is type(batch)
    assert tagger(batch).to_pylist() == expected
    assert tagger(batch[:0]).schema == tagger.schema(batch.schema)


def test_pandas(crane_model, expected):
    tags = BatchTagger(crane_model)(pd.DataFrame({"text": TEXTS}, index=[7, 8, 9]))
    assert pa.Table.from_pandas(tags).to_pylist() == expected


def test_it_carries_its_model_to_another_process(crane_model, expected, tmp_path):
    tagger = BatchTagger(shutil.copy(crane_model, tmp_path / "gone"), id_column="key")
    (tmp_path / "gone").unlink()
    script = "import pickle, sys; f, x = pickle.load(sys.stdin.buffer); print(f(x).to_pylist())"
    out = subprocess.check_output(
        [sys.executable, "-c", script], input=pickle.dumps((tagger, BATCH))
    )
    assert out.decode().strip() == str(expected)


@pytest.mark.parametrize(("column", "message"), [("body", "no column named"), ("key", "not text")])
def test_a_wrong_column(crane_model, column, message):
    with pytest.raises(polyseme.PolysemeError, match=message):
        BatchTagger(crane_model, column=column)(BATCH)
