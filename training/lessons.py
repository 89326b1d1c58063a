"""A lesson is one window of text with what is to be learnt from it, as arrays."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.windows import WINDOW, Pieces
from polyseme.lexicon.readings import NO_SENSE, all_readings, gather, given
from polyseme.lexicon.wordnet import wordnet
from polyseme.lexicon.words import Words, split
from training.texts import Label, Text

#: The columns of a table of readings. `LEADS` marks the first of those that compete.
FIRST, LAST, SENSE, KIND, LEADS, RIGHT = range(6)
Table = NDArray[np.int32]


class Lesson(NamedTuple):
    """`choices` are the readings of the labelled words, and `readings` those of all the words."""

    forms: Sequence[str]
    choices: Table
    readings: Table


def lessons(texts: Iterable[Text], pieces: Pieces, rng: random.Random) -> Iterator[Lesson]:
    for text, labels in texts:
        words = split(text)
        found = all_readings(words)
        leads = found.sense == NO_SENSE
        readings = np.column_stack([*found, leads, np.zeros_like(leads)])
        chosen = [table for label in labels for table in _choices(label, words, readings)]
        choices = np.concatenate([readings[:0], *chosen])
        # Users bring single sentences as well as documents.
        for run in pieces.cut(words, rng.choice([WINDOW // 3, WINDOW, WINDOW, WINDOW])):
            yield Lesson(words.forms[run], _within(choices, run), _within(readings, run))


def _choices(label: Label, words: Words, readings: Table) -> Iterator[Table]:
    first, last = words.covering(label.start, label.end)
    if not label.keys:
        for word in range(first, last + 1):
            if len(table := _starting(readings, word, word + 1)):
                table[0, RIGHT] = True
                yield table
        return
    right, rivals = _senses(label.keys)
    table = _starting(readings, first, first + 1)
    if not (label.complete and right & set(table[:, SENSE].tolist())):
        found = gather([given(first, last, rivals)])
        table = np.column_stack([*found, np.arange(len(rivals)) == 0, found.kind])
    table[:, RIGHT] = [sense in right for sense in table[:, SENSE].tolist()]
    if not table[:, RIGHT].all():
        yield table


@cache
def _senses(keys: Sequence[str]) -> tuple[set[int], list[int]]:
    """The rows of these keys, and of all the senses of their lemma and part of speech."""
    sense = wordnet().sense(keys[0])
    return set(map(wordnet().sense_row, keys)), wordnet().sense_rows(sense.lemma, sense.pos)


def _starting(table: Table, start: int, stop: int) -> Table:
    low, high = table[:, FIRST].searchsorted(np.array([start, stop], np.int32))
    return table[low:high].copy()


def _within(table: Table, run: slice) -> Table:
    part = _starting(table, run.start, run.stop)
    part[:, [FIRST, LAST]] = np.minimum(part[:, [FIRST, LAST]], run.stop - 1) - run.start
    return part
