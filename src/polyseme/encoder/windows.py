"""Turns words into the windows of word pieces that an encoder reads."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from polyseme.lexicon.words import COMMON, Words, plain

#: The pieces of a window, less the two that mark its ends. Training uses the same length.
WINDOW = 126
#: An uncased encoder is told each word's case apart.
LOWER, TITLE, UPPER = range(3)
_LONGEST_WORD = 12


class Window(NamedTuple):
    """`bounds` holds the place of each word's first piece, and then that of the closing piece."""

    pieces: NDArray[np.int64]
    cases: NDArray[np.int64]
    bounds: NDArray[np.int64]


class Pieces:
    """A tokenizer that is asked once for each form."""

    def __init__(self, tokenizer_json: str) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # A typed "[SEP]" is only text.
        self._opening, *_, self._closing = self._tokenizer.encode("a").ids
        self._of = lru_cache(COMMON)(self._look_up)

    def window(self, forms: Sequence[str]) -> Window:
        found = list(map(self._of, forms))
        sizes = [1, *(len(pieces) for pieces, _ in found), 1]
        return Window(
            np.array([self._opening, *(p for pieces, _ in found for p in pieces), self._closing]),
            np.repeat([LOWER, *(case for _, case in found), LOWER], sizes),
            np.cumsum(sizes[:-1]),
        )

    def cut(self, words: Words, length: int = WINDOW) -> Iterator[slice]:
        """Runs of words that each fill a window, with whole sentences where they fit."""
        totals = self._totals(words.forms)
        start = 0
        while start < len(words.forms):
            stop = bisect_right(totals, totals[start] + length) - 1
            if stop < len(words.forms):
                stop = next(filter(words.opens_sentence, range(stop, start + 8, -1)), stop)
            yield slice(start, stop)
            start = stop

    def around(self, forms: Sequence[str], target: int, length: int = WINDOW) -> slice:
        """The run of words that fills a window with the target as near its middle as can be."""
        totals = self._totals(forms)
        left = min(totals[target] - length // 2, totals[-1] - length)
        start = min(bisect_left(totals, left), target)
        return slice(start, bisect_right(totals, totals[start] + length) - 1)

    def _totals(self, forms: Sequence[str]) -> list[int]:
        return [0, *accumulate(len(pieces) for pieces, _ in map(self._of, forms))]

    def _look_up(self, form: str) -> tuple[list[int], int]:
        word = plain(form[: 10 * _LONGEST_WORD]).encode(errors="replace").decode()
        # Byte-level tokenizers know a word by the space before it.
        pieces = self._tokenizer.encode(" " + word, add_special_tokens=False).ids
        case = UPPER if form.isupper() and len(form) > 1 else TITLE if form[0].isupper() else LOWER
        return pieces[:_LONGEST_WORD] or [self._closing], case
