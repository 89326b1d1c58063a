"""Recognises the text that the bundled model was trained on, in whatever format it comes back.

A score on that text would flatter the model. The package holds a checksum of each of its clauses.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from zlib import crc32

import numpy as np

from polyseme.lexicon.columns import mapped
from polyseme.parts import Array
from polyseme.records import Instance

FOLDER = Path(__file__).parents[1] / "data"
TRAINING_TEXTS = "SemCor, MASC or WordNet's glosses"

_BREAK = re.compile(r"[.!?;:]")
_NOT_LETTERS = re.compile(r"[^a-z]+")
_FEWEST_LETTERS = 20  # Shorter clauses recur in any text.
_REACH = 600


def checksums(text: str) -> Iterator[int]:
    """One for each long clause. Only letters count, so case and tokenising change nothing."""
    for clause in _BREAK.split(text):
        letters = _NOT_LETTERS.sub("", clause.lower())
        if len(letters) >= _FEWEST_LETTERS:
            yield crc32(letters.encode())


def seen(instances: Sequence[Instance]) -> Array:
    """Whether each target is in a clause of the training text, or in a file that mostly is."""
    known = mapped(FOLDER, "seen")
    wanted = np.array([next(checksums(_clause(instance)), 0) for instance in instances], np.uint32)
    found = known.take(known.searchsorted(wanted), mode="clip") == wanted
    files = defaultdict(list)
    for row, instance in enumerate(instances):
        files[instance.origin.file].append(row)
    for rows in files.values():
        found[rows] |= 2 * found[rows].sum() > np.count_nonzero(wanted[rows])
    return np.asarray(found)


def has_seen(instances: Sequence[Instance]) -> bool:
    return mostly(seen(instances))


def mostly(found: Array) -> bool:
    """Whether this is training text on the whole, and not new text with some known lines."""
    return 2 * int(found.sum()) > len(found)


def _clause(instance: Instance) -> str:
    text, start = instance.text, instance.start
    before, after = text[max(start - _REACH, 0) : start], text[start : start + _REACH]
    return _BREAK.split(before[::-1], maxsplit=1)[0][::-1] + _BREAK.split(after, maxsplit=1)[0]
