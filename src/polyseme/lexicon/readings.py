"""Every way that WordNet could read the words of a text: alone, in a multiword, or not at all."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon.wordnet import wordnet
from polyseme.lexicon.words import COMMON, Words, fold
from polyseme.records import Pos

Numbers = NDArray[np.int32]

#: The sense of a word that takes none: the last row of a model's tables.
NO_SENSE = -1

# A reading's kind is a sum of these flags. The encoder scores it apart from the sense.
CAPITALISED, INFLECTED, WORD, MULTIWORD, SPLIT_VERB = 1, 2, 4, 8, 12
KINDS = 16

_PARTICLES = frozenset({
    "about", "across", "along", "apart", "around", "aside", "away", "back", "down", "forward",
    "in", "off", "on", "out", "over", "through", "together", "up",
})  # fmt: skip
_LONGEST_OBJECT = 4


class Readings(NamedTuple):
    """Parallel arrays, one entry a reading: its first and last word, its sense's row, its kind."""

    first: Numbers
    last: Numbers
    sense: Numbers
    kind: Numbers


class Span(NamedTuple):
    """Words that can be read together. A code is `sense * KINDS + kind`."""

    first: int
    last: int
    codes: Sequence[int]


class _Path(NamedTuple):
    """The start of an entry's spelling, and the part of speech that an inflection in it implies."""

    spelling: str
    pos: Pos | None
    following: frozenset[str]


def all_readings(words: Words) -> Readings:
    """The readings of each word that has any, in order, each word's led by "no sense"."""
    spans = []
    for first, form in enumerate(words.forms):
        codes, paths, particles = _entry(form)
        longer = [*_multiwords(words, first, paths)] if paths else []
        if particles:
            longer += _split_verbs(words, first, particles)
        if codes or longer:
            spans.append(Span(first, first, (NO_SENSE * KINDS, *codes)))
            spans += longer
    return gather(spans)


def given(first: int, last: int, senses: Sequence[int]) -> Span:
    """The readings of a span that is known to have one of these senses."""
    return Span(first, last, _codes(senses, WORD if first == last else MULTIWORD))


def gather(spans: Sequence[Span]) -> Readings:
    sizes = [len(span.codes) for span in spans]
    codes = np.array([code for span in spans for code in span.codes], np.int32)
    first = np.array([span.first for span in spans], np.int32).repeat(sizes)
    last = np.array([span.last for span in spans], np.int32).repeat(sizes)
    return Readings(first, last, codes // KINDS, codes % KINDS)


def _multiwords(words: Words, first: int, paths: Sequence[_Path]) -> Iterator[Span]:
    for last in range(first + 1, len(words.forms)):
        form = words.forms[last]
        if form in "-‐‑." and _joins(words, last):
            continue
        # One word of a multiword may be inflected: "took place", "swimming pools".
        steps = [
            (f"{path.spelling} {base}", path.pos or pos)
            for path in paths
            for base, pos in _bases(form)
            if base in path.following and not (path.pos and pos)
        ]
        if not steps or words.opens_paragraph(last):
            return
        if codes := _spelt(tuple(steps), MULTIWORD):
            yield Span(first, last, codes)
        paths = [_path(*step) for step in steps]


def _joins(words: Words, mark: int) -> bool:
    """Whether a mark is inside a multiword, as in "well-known" and "St. Louis"."""
    before = words.forms[mark - 1]
    abbreviation = len(before) <= 3 and before.istitle()
    return not words.gap(mark) and (words.forms[mark] != "." or abbreviation)


def _split_verbs(words: Words, first: int, particles: dict[str, Sequence[int]]) -> Iterator[Span]:
    for last in range(first + 2, min(first + 2 + _LONGEST_OBJECT, len(words.forms))):
        if not words.forms[last - 1][-1].isalnum():
            return
        if codes := particles.get(words.forms[last].lower()):
            yield Span(first, last, codes)


@lru_cache(COMMON)
def _entry(form: str) -> tuple[Sequence[int], list[_Path], dict[str, Sequence[int]]]:
    """A form's own readings, the multiwords that it can start, and its phrasal verbs."""
    paths = [path for base in _bases(form) if (path := _path(*base)).following]
    particles: dict[str, Sequence[int]] = {}
    for particle in _PARTICLES & {word for path in paths for word in path.following}:
        verbs = [(f"{path.spelling} {particle}", path.pos) for path in paths]
        codes = _spelt(tuple(verbs), SPLIT_VERB)
        particles[particle] = [code for code in codes if "%2" in wordnet().keys[code // KINDS]]
    return _spelt(_bases(form), WORD), paths, particles


@lru_cache(COMMON)
def _bases(form: str) -> tuple[tuple[str, Pos | None], ...]:
    word = fold(form)
    return (word, None), *wordnet().morphology.bases(word)


@lru_cache(COMMON)
def _path(spelling: str, pos: Pos | None) -> _Path:
    spellings = wordnet().spellings
    rests = (spellings[row][len(spelling) :] for row in spellings.starting(spelling + " "))
    return _Path(spelling, pos, frozenset(rest.split()[0] for rest in rests))


@lru_cache(COMMON)
def _spelt(spellings: Sequence[tuple[str, Pos | None]], kind: int) -> tuple[int, ...]:
    """The codes of all the senses with these spellings, each sense once."""
    codes: dict[int, int] = {}
    for spelling, pos in spellings:
        for code in _codes(wordnet().spelt(spelling, pos), kind + INFLECTED * bool(pos)):
            codes.setdefault(code // KINDS, code)
    return tuple(codes.values())


def _codes(senses: Sequence[int], kind: int) -> list[int]:
    capitalised = wordnet().capitalised
    return [sense * KINDS + kind + CAPITALISED * capitalised.item(sense) for sense in senses]
