"""Other tools, and the bare forward pass that is our own limit, made ready to be timed."""

import shutil
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from platformdirs import user_cache_path

from polyseme.catalog import locate
from polyseme.encoder.encoder import Encoder
from polyseme.lexicon.words import split

CORES = 2


@cache
def lesk() -> Callable:
    """NLTK's Lesk, on the project's copy of Princeton's files."""
    import nltk
    from nltk import wsd

    home = user_cache_path("polyseme-benchmarks")
    folder = shutil.copytree(locate("wordnet"), home / "corpora" / "wordnet", dirs_exist_ok=True)
    nltk.data.path.insert(0, str(home))
    with warnings.catch_warnings(action="ignore"):
        wsd.wordnet = nltk.corpus.reader.WordNetCorpusReader(str(folder), None)
    return wsd.lesk


def forward_pass(encoder: Encoder, texts: Sequence[str]) -> Callable[[], object]:
    """Only the calls to ONNX Runtime that these texts need, a window on each core at a time."""
    windows = [
        encoder.pieces.window(words.forms[run])
        for words in map(split, texts)
        for run in encoder.pieces.cut(words)
    ]
    inputs = [{"pieces": each.pieces[None], "cases": each.cases[None]} for each in windows]
    session = encoder._session

    def work() -> None:
        with ThreadPoolExecutor(CORES) as pool:
            sum(pool.map(lambda given: len(session.run(["queries"], given)), inputs))

    return work


def bert_base(text: str) -> Callable[[], object]:
    """Only the fp32 forward pass of BERT-base, in batches of full windows of 128 pieces."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    name = "google-bert/bert-base-uncased"
    pieces = torch.tensor(AutoTokenizer.from_pretrained(name)(text, verbose=False).input_ids)
    windows = pieces[: len(pieces) // 126 * 126].view(-1, 126)
    batches = torch.nn.functional.pad(windows, (1, 1)).split(8)
    model = AutoModel.from_pretrained(name, dtype=torch.float32).eval()
    torch.set_num_threads(CORES)
    return torch.inference_mode()(lambda: [model(batch) for batch in batches])
