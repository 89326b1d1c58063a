"""Encoders other than the bundled one, made small and untrained."""

import numpy as np
import pytest

import polyseme
from polyseme.encoder.encoder import BUNDLED, TOKENIZER

torch, transformers = map(pytest.importorskip, ["torch", "transformers"])


def test_a_few_huge_values_do_not_drown_the_others_in_int8(tmp_path):
    from polyseme.encoder.export import from_hub

    transformers.set_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 1}
    config = transformers.BertConfig(num_hidden_layers=1, initializer_range=0.5, **sizes)
    bert = transformers.BertModel(config).eval().requires_grad_(False)
    [layer] = bert.encoder.layer
    layer.intermediate.dense.bias[0], layer.output.dense.weight[:, 0] = 2000, 0
    bert.save_pretrained(tmp_path)
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(BUNDLED / TOKENIZER))
    tokenizer.save_pretrained(tmp_path)

    text = "The crane lifted steel."
    layers = bert(torch.tensor([tokenizer(text).input_ids]), output_hidden_states=True)
    exact = sum(layers.hidden_states)[0, 2].numpy()
    [ours] = from_hub(str(tmp_path)).vectors([polyseme.Instance(text, 4, 9)]).target
    assert np.linalg.norm(ours - exact) < 0.1 * np.linalg.norm(exact)
