"""Whatever the bytes, a reader gives an answer or our own error.

For a longer search: POLYSEME_FUZZ=20000 pytest tests/corpora/test_fuzz.py
"""

import gzip
import io
import random

import pandas as pd
import pytest
from hypothesis import settings

from polyseme import Instance, PolysemeError, read
from polyseme.corpora import read_answers

FRAME = pd.DataFrame(
    {"id": ["1", "2"], "text": ["A [[crane]], é.", "[[Seal]]"], "label": ["x", "y"]}
)
FRAME.to_excel(workbook := io.BytesIO())
SEEDS = {
    "brackets": FRAME.to_csv().encode(),
    "offsets": b"Title\ntext\tstart\tend\tword\nA crane.\t2\t7\t\nA seal.\t\t\tseal\n",
    "json": FRAME.to_json(orient="records", lines=True).encode(),
    "gzip": gzip.compress(FRAME.to_json(orient="records").encode(), mtime=0),
    "parquet": FRAME.to_parquet(),
    "excel": workbook.getvalue(),
    "key": b"crane 1 x/0.5 y/0.5 !! note\ncrane 2 y\n",
    "dso": b"a.db #1 A >> crane 1 << flew .\na.db #2 >> Cranes 2 << lift\n",
    "senseval": b'<?xml version="1.0" encoding="latin-1"?><corpus><lexelt item="a.n">'
    b'<instance id="1"><answer senseid="x"/><context>&bquo;A <head>a</head></context></instance>'
    b'<instance id="2"><context><wf pos="X">b</wf><head><wf>a</wf></head></context></instance>'
    b"</lexelt></corpus>",
    "all-words": b'<corpus><text><sentence><wf pos="X">A</wf>'
    b'<instance id="1" lemma="a" pos="NOUN">a</instance></sentence></text></corpus>',
    "semcor": b"<contextfile><s><wf pos=NN lemma=bank wnsn=1 lexsn=1:17:01::>bank</wf></s>",
}
MARKS = [*(bytes([byte]) for byte in b"\0\n\r\t \"',;|/-<>&[]{}09\xff"), b"[[", b"]]", b""]


def mutated(seed, chance):
    data = bytearray(seed)
    for _ in range(chance.randint(1, 3)):
        place, source = chance.randrange(len(data) + 1), chance.randrange(len(seed))
        pieces = [chance.choice(MARKS), chance.randbytes(1), seed[source : source + 20]]
        piece = chance.choice(pieces)
        data[place : place + chance.choice([0, 1, 5, len(piece)])] = piece
    return data


@pytest.mark.parametrize("kind", SEEDS)
def test_damage_gives_an_answer_or_our_own_error(kind, tmp_path):
    chance, path = random.Random(0), tmp_path / "damaged"
    for _ in range(settings().max_examples):
        path.write_bytes(mutated(SEEDS[kind], chance))
        try:
            if kind == "key":
                answers = read_answers(path, [Instance("a", 0, 1, id="1")])
                assert all(sum(each.values()) == pytest.approx(1) for each in answers.values())
            else:
                assert all(0 <= each.start < each.end <= len(each.text) for each in read(path))
        except PolysemeError as error:
            assert "damaged" in str(error)
