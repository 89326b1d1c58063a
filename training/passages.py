"""Cuts documents into passages of about one window, so that a step can mix many documents."""

import random
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from training.texts import Label, Text

_CHARACTERS = 560
_SENTENCE_START = re.compile(r'(?<=[a-z]{3}[.!?] )(?=["A-Z])|(?<=\n\n)')


def passages(text: Text, rng: random.Random) -> Iterator[Text]:
    if len(text.text) <= _CHARACTERS:
        yield text
        return
    starts = [found.start() for found in _SENTENCE_START.finditer(text.text)]
    cuts, room = [0], rng.randrange(_CHARACTERS)
    for start, end in pairwise([*starts, len(text.text)]):
        if end - cuts[-1] > room:
            cuts.append(start)
            room = _CHARACTERS
    places = [label.start for label in text.labels]
    for start, end in pairwise([*cuts, len(text.text)]):
        inside = text.labels[bisect_left(places, start) : bisect_left(places, end)]
        labels = [Label(low - start, high - start, *rest) for low, high, *rest in inside]  # type: ignore[arg-type]
        yield Text(text.text[start:end], labels)
