"""The whole recipe, on a few texts and a transformer too small to learn anything."""

import shutil

import pytest

import polyseme
from polyseme.encoder.encoder import BUNDLED, TOKENIZER

transformers = pytest.importorskip("transformers")


@pytest.fixture(scope="module")
def trained(real_data, tmp_path_factory):
    from training.recipe import run
    from training.stages import SOURCES, Recipe, Stage

    folder = tmp_path_factory.mktemp("recipe")
    base, writer = str(folder / "base"), str(folder / "writer")
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    sizes |= {"num_hidden_layers": 2, "vocab_size": 30522}
    transformers.set_seed(0)
    transformers.BertModel(transformers.BertConfig(**sizes)).save_pretrained(base)
    transformers.LlamaForCausalLM(transformers.LlamaConfig(**sizes)).save_pretrained(writer)
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(BUNDLED / TOKENIZER), eos_token="[SEP]"
    )
    tokenizer.save_pretrained(base)
    tokenizer.save_pretrained(writer)
    stage = Stage(base, 1e-3, dict.fromkeys(SOURCES, 1), 1, 8000, texts_a_source=1)
    recipe = Recipe(base, writer, stage, stage, generated_texts=20, texts_a_development_set=1)
    run(recipe, folder)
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


def test_a_stopped_run_goes_on_to_the_same_model(trained, monkeypatch):
    from training import fit, steps
    from training.recipe import run

    recipe, folder = trained
    whole = polyseme.load(folder / "student").fingerprint
    shutil.rmtree(folder / "student")
    (folder / "student.pt").unlink()
    asked, batch = [], steps.batch

    def stopping_once(texts, readers, seed):
        asked.append(seed)
        if asked == [0, 1, 2]:
            raise KeyboardInterrupt
        return batch(texts, readers, seed)

    monkeypatch.setattr(fit, "_SECONDS_A_CHECKPOINT", 0)
    monkeypatch.setattr(fit, "_WORKERS", 0)
    monkeypatch.setattr(steps, "batch", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        run(recipe, folder)
    run(recipe, folder)
    assert asked[:4] == [0, 1, 2, 2]
    assert polyseme.load(folder / "student").fingerprint == whole


@pytest.mark.parametrize("key", ["be%2:42:03::", "say%2:32:00::", "name%1:10:00::"])
def test_masc_does_not_teach_that_a_commonest_sense_is_wrong(real_data, key):
    from training.masc import masc

    labels = [label for text in masc(held_out=True) for label in text.labels]
    own = [label for label in labels if label.keys[0].startswith(key.partition(":")[0])]
    assert len(labels) > 3000
    assert sum(key in label.keys for label in own) >= len(own) / 2
