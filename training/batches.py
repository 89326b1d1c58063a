"""Turns the texts of one training step into arrays."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.windows import Pieces, Window
from training.lessons import FIRST, LAST, Table, lessons
from training.texts import Text

_ROW = 192


class Packed(NamedTuple):
    """Windows laid end to end in rows, so that a batch mixes all lengths with little padding.

    `owners` numbers the window of each piece. `ends` holds the places of each word's first and
    last piece, counted across the rows.
    """

    pieces: NDArray[np.int64]
    cases: NDArray[np.int64]
    positions: NDArray[np.int64]
    owners: NDArray[np.int64]
    ends: NDArray[np.int64]


class Batch(NamedTuple):
    """`views` holds the same words as the learner reads them, and then as its teacher does."""

    views: list[Packed]
    choices: Table
    readings: Table


def batch(texts: Sequence[Text], readers: Sequence[Pieces], seed: int) -> Batch:
    rng = random.Random(seed)
    learner, *teachers = readers
    found = list(lessons(texts, learner, rng))
    views = [[learner.window(_recased(lesson.forms, rng)) for lesson in found]]
    views += ([teacher.window(lesson.forms) for lesson in found] for teacher in teachers)
    starts = np.cumsum([0, *(len(lesson.forms) for lesson in found[:-1])])
    _, choices, readings = zip(*found, strict=True)
    return Batch(list(map(_packed, views)), _stacked(choices, starts), _stacked(readings, starts))


def _recased(forms: Sequence[str], rng: random.Random) -> Sequence[str]:
    """Now and then all in one case, as chats and headlines are."""
    [change] = rng.choices([str, str.lower, str.capitalize, str.upper], [92, 4, 2, 2])
    return [change(form) for form in forms]  # type: ignore[operator]


def _packed(windows: Sequence[Window]) -> Packed:
    sizes = np.array([len(window.pieces) for window in windows])
    filled = np.zeros(math.ceil(sizes.sum() / sizes.max(initial=_ROW)), np.int64)
    places = {}
    for number in np.argsort(-sizes, kind="stable").tolist():
        row = filled.argmin()
        places[number] = row, filled[row]
        filled[row] += sizes[number]
    arrays = np.zeros((4, len(filled), filled.max()), np.int64)
    ends = []
    for number, (pieces, cases, bounds) in enumerate(windows):
        row, start = places[number]
        own = pieces, cases, np.arange(len(pieces)), np.full(len(pieces), number + 1)
        arrays[:, row, start : start + len(pieces)] = own
        ends.append(row * arrays.shape[2] + start + np.array([bounds[:-1], bounds[1:] - 1]))
    return Packed._make([*arrays, np.concatenate(ends, axis=1)])


def _stacked(tables: Sequence[Table], starts: NDArray[np.int64]) -> Table:
    table = np.concatenate(tables).astype(np.int32)
    table[:, [FIRST, LAST]] += starts.repeat(list(map(len, tables)))[:, None]
    return table
