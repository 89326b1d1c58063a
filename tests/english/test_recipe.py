"""The whole recipe, on a few texts and a transformer too small to learn anything."""

import shutil

import numpy as np
import pytest

import polyseme
from polyseme.encoder.encoder import BUNDLED, TOKENIZER

transformers = pytest.importorskip("transformers")


@pytest.fixture(scope="module")
def trained(real_data, tmp_path_factory):
    from training.recipe import run
    from training.stages import SOURCES, Recipe, Stage

    folder = tmp_path_factory.mktemp("recipe")
    base = str(folder / "base")
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    transformers.set_seed(0)
    transformers.BertModel(transformers.BertConfig(num_hidden_layers=2, **sizes)).save_pretrained(
        base
    )
    transformers.PreTrainedTokenizerFast(tokenizer_file=str(BUNDLED / TOKENIZER)).save_pretrained(
        base
    )
    stage = Stage(base, 1e-3, dict.fromkeys(SOURCES, 1), texts_a_source=1)
    recipe = Recipe(base, stage, stage, stage, texts_a_development_set=1)
    run(recipe, folder, with_teacher=True)
    return recipe, folder


@pytest.mark.parametrize("name", ["teacher", "student"])
def test_an_exported_model_opens_like_any_other(trained, run, tmp_path, name):
    _, folder = trained
    table = tmp_path / "rows.csv"
    table.write_text("text\nWe sat on the [[bank]].\n")
    [row] = run("predict", table, "--model", folder / name, "--top", 50).rows
    keys = [sense.key for sense in polyseme.senses("bank")]
    assert sorted(candidate["label"] for candidate in row["candidates"]) == sorted(keys)
    assert polyseme.load(folder / name).fingerprint != polyseme.load().fingerprint


def test_a_stopped_run_goes_on_from_its_checkpoints(trained):
    from training.recipe import run

    recipe, folder = trained
    whole = polyseme.load(folder / "student").fingerprint
    checkpoints = {path: path.stat().st_mtime_ns for path in folder.glob("*.pt")}
    taught = np.load(folder / "student.taught.npy", mmap_mode="r+")
    written = taught.copy()
    taught[-100:] = 0
    shutil.rmtree(folder / "student")
    run(recipe, folder, with_teacher=True)
    assert (taught == written).all()
    assert polyseme.load(folder / "student").fingerprint == whole
    assert checkpoints == {path: path.stat().st_mtime_ns for path in folder.glob("*.pt")}
