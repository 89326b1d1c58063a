"""Unlabelled text for the student: a small language model goes on from many openings.

The corpora are too small to pass on all that the teacher knows. Openings taken from WordNet lead
to contexts for senses that ordinary text seldom has.
"""

import random
import re
from collections.abc import Iterator
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from polyseme.lexicon.wordnet import wordnet
from training import texts
from training.fit import DEVICE, FAST_BF16
from training.stages import SOURCES

_OPENING = 24
_TEXTS_A_BATCH = 8192 if DEVICE.type == "cuda" else 64
_SAMPLING = {"do_sample": True, "temperature": 0.9, "top_k": 0, "min_p": 0.02, "max_new_tokens": 96}
_SENTENCE = re.compile(r"(?<=[a-z]{3}[.!?])\s+(?=[A-Z])")


@torch.inference_mode()
def generate(base: str, count: int, seed: int) -> Iterator[str]:
    """Up to `count` passages, each of which ends with a whole sentence."""
    torch.manual_seed(seed)
    tokenizer = AutoTokenizer.from_pretrained(base, padding_side="left")
    tokenizer.pad_token = tokenizer.eos_token
    precision = torch.bfloat16 if FAST_BF16 else torch.float32
    model: Any = AutoModelForCausalLM.from_pretrained(base, dtype=precision)
    model.to(DEVICE)
    openings = _openings(count, random.Random(seed))
    for start in range(0, count, _TEXTS_A_BATCH):
        part = openings[start : start + _TEXTS_A_BATCH]
        given = tokenizer(part, padding="max_length", truncation=True, max_length=_OPENING)
        pieces = torch.tensor(given.input_ids, device=DEVICE)
        # The padding reads as the ends of empty documents, and attention is faster with no mask.
        written = model.generate(pieces, attention_mask=torch.ones_like(pieces), **_SAMPLING)
        for text in tokenizer.decode(written.tolist()):
            first, *_ = filter(None, [*text.split(tokenizer.eos_token), " "])
            if whole := re.match(r'.*[a-z][.!?]["”]?', first, re.DOTALL):
                yield whole[0]


def _openings(count: int, rng: random.Random) -> list[str]:
    """Sentences of the corpora cut short, WordNet's examples, and ambiguous words defined."""
    names = "semcor", "semcor-verbs", "masc", "masc", "web"
    documents = (text.text for name in names for text in SOURCES[name](rng))
    sentences = (sentence.split() for text in documents for sentence in _SENTENCE.split(text))
    openings = [" ".join(words[: rng.randint(5, 16)]) for words in sentences]
    openings += (text[0].upper() + text[1:] for text, _ in SOURCES["examples"](rng))
    for sense in map(wordnet().sense_at, range(len(wordnet().keys))):
        if texts.is_ambiguous(sense):
            gloss = " ".join(sense.gloss.partition(";")[0].split()[:12])
            word = texts.written(sense)
            forms = {"NOUN": f"{word}: {gloss}. The {word}", "VERB": f"To {word} is to {gloss}."}
            openings.append(forms.get(sense.pos, f"{word} means {gloss}. For example,"))
    return rng.sample(openings * (count // len(openings) + 1), count)
