"""Representations of a context as sets of nearby words, collocations and tags."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from polyseme.errors import PolysemeError
from polyseme.features.neighbours import EDGE, MAX_REACH, Neighbours, tags, words
from polyseme.features.sparse import Sparse, hashed, joined
from polyseme.features.view import Contexts, View
from polyseme.parts import Array, Part

_ABSENT = np.uint64(0)
_CONTENT_TAGS = ("nn", "np", "vb", "jj", "rb", "noun", "propn", "verb", "adj", "adv")


@dataclass(frozen=True)
class FeatureSet(Part, ABC):
    """Features that are read off at fixed places around the target."""

    @abstractmethod
    def keys(self, contexts: Contexts, rows: Array) -> Array:
        """Instances by places, with 0 where a place gives no feature."""

    @abstractmethod
    def names(self, contexts: Contexts, row: int) -> list[str]:
        """The name of the feature at each place."""


@dataclass(frozen=True)
class Window(FeatureSet, kind="window"):
    """The set of tokens within so many places to the left and right."""

    left: int
    right: int
    content_only: bool = False

    def keys(self, contexts: Contexts, rows: Array) -> Array:
        layer = contexts.once(words)
        tokens = layer.around(rows, self.left, self.right)
        wanted = tokens != EDGE
        wanted[:, self.left] = False
        if self.content_only:
            tagged = contexts.once(tags)
            content = np.array([tag.startswith(_CONTENT_TAGS) for tag in tagged.spellings])
            wanted &= content[tagged.around(rows, self.left, self.right)]
        return np.where(wanted, layer.keys[tokens], _ABSENT)

    def names(self, contexts: Contexts, row: int) -> list[str]:
        return _spelt(contexts.once(words), row, self.left, self.right)


@dataclass(frozen=True)
class Ngrams(FeatureSet, kind="ngrams"):
    """The run of words, or of tags, over each span of places. A run is known with its span."""

    spans: tuple[tuple[int, int], ...]
    of_tags: bool = False

    @property
    def reach(self) -> int:
        return max(abs(place) for span in self.spans for place in span)

    def keys(self, contexts: Contexts, rows: Array) -> Array:
        return np.asarray(contexts.once(_runs, self)[rows])

    def names(self, contexts: Contexts, row: int) -> list[str]:
        reach = self.reach
        at = _spelt(contexts.once(tags if self.of_tags else words), row, reach, reach)
        return [
            " ".join(at[reach + first : reach + last + 1])
            + (f" ({first:+})" if first == last else f" ({first:+}..{last:+})")
            for first, last in self.spans
        ]


def collocations(length: int = 3, of_tags: bool = False) -> Ngrams:
    """Every run that holds the target and 1 to `length` other tokens."""
    sizes = range(length, 0, -1)
    return Ngrams(tuple((i, i + size) for size in sizes for i in range(-size, 1)), of_tags)


def placed(reach: int = 3, of_tags: bool = False) -> Ngrams:
    """Each token within reach, with its position."""
    return Ngrams(tuple((i, i) for i in range(-reach, reach + 1) if i), of_tags)


@dataclass(frozen=True)
class Representation(View, kind="representation"):
    """The union of some feature sets."""

    sets: tuple[FeatureSet, ...]

    def features(self, contexts: Contexts, rows: Array) -> Sparse:
        keys = np.hstack([part.keys(contexts, rows) for part in self.sets])
        present = keys != _ABSENT
        return Sparse.of(len(rows), present.nonzero()[0], keys[present])

    def names(self, contexts: Contexts, row: int) -> dict[int, str]:
        return {
            int(key): name
            for part in self.sets
            for key, name in zip(
                part.keys(contexts, np.array([row]))[0], part.names(contexts, row), strict=True
            )
        }


def parse_representation(text: str) -> Representation:
    """Feature sets joined by `+`, such as `collocations+window:5:25`."""
    return Representation(tuple(_feature_set(part.strip().lower()) for part in text.split("+")))


def _feature_set(text: str) -> FeatureSet:
    match = re.fullmatch(r"([a-z-]+)((?::[0-9]{1,9})*)", text)
    name, sizes = (match[1], list(map(int, match[2].split(":")[1:]))) if match else ("", [])
    limit = MAX_REACH if name in ("window", "content") else 10
    if max(sizes, default=0) > limit:
        raise PolysemeError(f"{text!r} reaches too far: the limit is {limit} tokens")
    match name, sizes:
        case "window" | "content", [left, right]:
            return Window(left, right, content_only=name == "content")
        case "collocations" | "tag-collocations", [] | [_] if all(sizes):
            return collocations(sizes[0] if sizes else 3, of_tags=name == "tag-collocations")
        case "words" | "tags", [] | [_] if all(sizes):
            return placed(sizes[0] if sizes else 3, of_tags=name == "tags")
    raise PolysemeError(
        f"{text!r} is not a feature set. Use R1, R2, or window:LEFT:RIGHT, content:LEFT:RIGHT, "
        "collocations[:N], tag-collocations[:N], words[:N] and tags[:N], joined by + within a "
        "representation and by commas between representations"
    )


def _runs(contexts: Contexts, ngrams: Ngrams) -> Array:
    layer, reach = contexts.once(tags if ngrams.of_tags else words), ngrams.reach
    at = layer.keys[layer.around(np.arange(len(contexts)), reach, reach)].T
    marks = hashed(f"{first} {last} {ngrams.of_tags}" for first, last in ngrams.spans)[:, None]
    runs = [
        joined(mark, *at[reach + first : reach + last + 1])
        for mark, (first, last) in zip(marks, ngrams.spans, strict=True)
    ]
    return np.array(runs).T


def _spelt(layer: Neighbours, row: int, left: int, right: int) -> list[str]:
    numbers: Sequence[int] = layer.around(np.array([row]), left, right)[0]
    return [layer.spellings[number] or "∅" for number in numbers]
