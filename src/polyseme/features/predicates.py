"""The predicates of Suárez and Palomar, chosen by a string of letters such as `0sbcprdmk10`."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from polyseme.errors import PolysemeError
from polyseme.features.lexical import multiword, topics
from polyseme.features.parses import Parse, Pipeline, Token, parses
from polyseme.features.sparse import Sparse, hashed, in_slot
from polyseme.features.view import Contexts, View
from polyseme.parts import Array

#: A key's slot tells the learner what to make of it: 0 is plain, KEYWORD + m is a keyword with a
#: threshold of m%, and each number between is one position of one relaxed type.
PLAIN, KEYWORD = 0, 128

#: A type of predicate gives, for each of its positions, a name and the value there (or None).
Reading = Sequence[tuple[str, str | None]]

_PLACES = (-3, -2, -1, 1, 2, 3)
_PAIRS = ((-2, -1), (-1, 1), (1, 2))
_CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}
_EDGE = Token(-1, "∅", "∅", "∅")
_TYPE = re.compile(r"[kK]([0-9]+)|.", re.DOTALL)


def _at(parse: Parse, place: int) -> Token:
    side = parse.before if place < 0 else parse.after
    return side[place if place < 0 else place - 1] if abs(place) <= len(side) else _EDGE


def _singles(field: str, content_only: bool = False) -> Callable[[Parse], Reading]:
    names = [f"{'content ' * content_only}{field} at {place:+}" for place in _PLACES]

    def read(parse: Parse) -> Reading:
        tokens = (_at(parse, place) for place in _PLACES)
        return [
            (name, None if content_only and token.pos not in _CONTENT else getattr(token, field))
            for name, token in zip(names, tokens, strict=True)
        ]

    return read


def _pairs(field: str) -> Callable[[Parse], Reading]:
    names = {pair: f"{field}s at {pair[0]:+} {pair[1]:+}" for pair in _PAIRS}
    return lambda parse: [
        (name, f"{getattr(_at(parse, first), field)} {getattr(_at(parse, second), field)}")
        for (first, second), name in names.items()
    ]


def _others(parse: Parse) -> Iterator[Token]:
    return chain(parse.before, parse.after)


_TYPES: dict[str, Callable[[Parse], Reading]] = {
    "0": lambda parse: [("form", parse.form)],
    "s": _singles("word"),
    "w": _singles("word", content_only=True),
    "l": _singles("lemma", content_only=True),
    "p": _singles("tag"),
    "b": _pairs("lemma"),
    "c": _pairs("word"),
    "r": lambda parse: [("relation", parse.target.relation)],
    "d": lambda parse: [("depends on", parse.target.head or None)],
    "m": lambda parse: [("multiword", multiword(parse))],
    "k": lambda parse: [
        ("keyword", token.lemma) for token in _others(parse) if token.pos in ("NOUN", "PROPN")
    ],
    "t": lambda parse: [("domain", domain) for domain in topics(parse)],
}
_PLAIN_LETTERS, _RELAXED_LETTERS, _UNPARSED_LETTERS = "0spbcrdmt", "SWLPBCDM", "0scm"


def feature_types(letters: str) -> list[tuple[str, int]]:
    """Each type that a string selects, with its first slot."""
    types = {}
    for match in _TYPE.finditer(letters):
        name, percent = match[0], match[1]
        if percent and len(percent) <= 3 and int(percent) <= 100:
            types[name] = "k", KEYWORD + int(percent)
        elif not percent and name in _PLAIN_LETTERS:
            types[name] = name, PLAIN
        elif not percent and name in _RELAXED_LETTERS:
            types[name] = name.lower(), 1 + len(_PLACES) * _RELAXED_LETTERS.index(name)
        else:
            raise _not_features(f"{name[:20]!r} in {letters[:60]!r} is not a type of feature")
    if not types:
        raise _not_features("the string of features is empty")
    return list(types.values())


def needs_parser(letters: str) -> bool:
    return any(name not in _UNPARSED_LETTERS for name, _ in feature_types(letters))


def _not_features(cause: str) -> PolysemeError:
    return PolysemeError(
        f"{cause}. Use auto, or letters from {_PLAIN_LETTERS} (plain), {_RELAXED_LETTERS} "
        "(relaxed) and k with a percentage, as in 0sbcprdmk10"
    )


@dataclass(frozen=True)
class Predicates(View, kind="predicates"):
    """The predicates that hold in a context. `MaxEnt` makes features of them."""

    letters: str
    pipeline: Pipeline | None = None

    def features(self, contexts: Contexts, rows: Array) -> Sparse:
        owners, keys, _ = self._read(contexts, rows)
        return Sparse.of(len(rows), owners, keys)

    def names(self, contexts: Contexts, row: int) -> dict[int, str]:
        _, keys, names = self._read(contexts, np.array([row]))
        return dict(zip(keys.tolist(), names, strict=True))

    def _read(self, contexts: Contexts, rows: Array) -> tuple[Array, Array, list[str]]:
        parsed = contexts.once(parses, self.pipeline)
        owners, slots, names = [], [], []
        for letter, slot in feature_types(self.letters):
            read, relaxed = _TYPES[letter], PLAIN < slot < KEYWORD
            for owner, row in enumerate(rows.tolist()):
                for position, (name, value) in enumerate(read(parsed[row])):
                    if value is not None:
                        owners.append(owner)
                        slots.append(slot + position * relaxed)
                        names.append(f"{name}: {value}")
        return np.array(owners, int), in_slot(hashed(names), np.array(slots)), names
