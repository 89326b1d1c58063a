import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import polyseme

SENSES = ["bank%1:17:01::: Zzz [bank] qqq."]


@pytest.mark.parametrize("method", ["gloss-overlap", "pagerank"])
def test_a_sense_without_examples_is_found_through_wordnet(method, marked):
    model = polyseme.train(marked(*SENSES, lemma="bank", pos="NOUN"), method)
    texts = ["She cashed a check and made a deposit at the bank for a mortgage.", "Zzz bank qqq."]
    money, unknown = model.tag(texts, explain=True)
    assert (money.label, unknown.label) == ("bank%1:14:00::", "bank%1:17:01::")
    assert {each["feature"] for each in money.explanation["features"]} & {"deposit", "mortgage"}


def test_a_tie_goes_to_the_first_sense_under_any_hash_seed():
    script = (
        "import polyseme;"
        "row = polyseme.Instance('Zzz bank qqq.', 4, 8, ('bank%1:14:00::',));"
        "print(polyseme.evaluate([row], 'gloss-overlap').systems[0].labels[0])"
    )

    def answer(seed):
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        return subprocess.check_output([sys.executable, "-c", script], env=environment).strip()

    assert list(ThreadPoolExecutor().map(answer, "012")) == [b"bank%1:17:01::"] * 3
