"""Embeds every synset's words and definition, once, with a frozen sentence encoder."""

from collections import defaultdict

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from polyseme.lexicon.wordnet import wordnet
from training.fit import DEVICE, FAST_BF16

_SYNONYMS = 4
_PIECES = 32
_PIECES_A_BATCH = 32768 if DEVICE.type == "cuda" else 1024


@torch.inference_mode()
def embed_glosses(base: str) -> NDArray[np.float16]:
    lexicon = wordnet()
    senses = (lexicon.sense_at(lexicon.members[row][0]) for row in range(len(lexicon.synsets)))
    texts = [
        f"{', '.join(sense.synonyms[:_SYNONYMS]).replace('_', ' ')}: {sense.gloss}"
        for sense in senses
    ]
    pieces = AutoTokenizer.from_pretrained(base)(texts, truncation=True, max_length=_PIECES)
    by_length = defaultdict(list)
    for row, ids in enumerate(pieces.input_ids):
        by_length[len(ids)].append(row)
    precision = torch.bfloat16 if FAST_BF16 else torch.float32
    model = AutoModel.from_pretrained(base, dtype=precision).to(DEVICE).eval()
    vectors = torch.zeros(len(texts), model.config.hidden_size)
    for length, rows in by_length.items():
        for batch in torch.tensor(rows).split(_PIECES_A_BATCH // length):
            ids = torch.tensor([pieces.input_ids[row] for row in batch.tolist()], device=DEVICE)
            vectors[batch] = model(ids).last_hidden_state.float().mean(1).cpu()
    return torch.nn.functional.normalize(vectors).half().numpy()
