"""Views of what an encoder makes of a target in its context."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

import numpy as np

from polyseme.encoder.encoder import Encoder, Vectors
from polyseme.features.view import Contexts, View
from polyseme.parts import Array, Part

_Files = tuple[tuple[str, bytes], ...]


@dataclass(frozen=True)
class Source(Part, kind="encoder"):
    """The bundled encoder, or the one `name`d, reading `length` pieces around each target."""

    name: str | None = None
    length: int = 80
    files: _Files = field(default=(), repr=False)

    def pinned(self) -> Self:
        return replace(self, files=self.files or _files(self.name))

    def encoder(self, threads: int | None = None) -> Encoder:
        return _encoder(self.files or _files(self.name), threads)


@dataclass(frozen=True)
class Encoded(View, kind="encoded"):
    """The target's vector, its neighbours' mean and its sense query, side by side.

    Each is scaled so that the square of its length is its share.
    """

    source: Source
    shares: tuple[float, float, float] = (0.5, 0.25, 0.25)

    def features(self, contexts: Contexts, rows: Array) -> Array:
        parts = zip(contexts.once(vectors, self.source), self.shares, strict=True)
        return np.hstack([unit(part[rows]) * share**0.5 for part, share in parts if share])

    @property
    def bundled(self) -> bool:
        return self.source.name is None

    def pinned(self) -> Self:
        return replace(self, source=self.source.pinned())


@dataclass(frozen=True)
class Query(Encoded, kind="query"):
    """The sense query as it is, for the bundled model's table of senses."""

    def features(self, contexts: Contexts, rows: Array) -> Array:
        return contexts.once(vectors, self.source).query[rows]


def vectors(contexts: Contexts, source: Source) -> Vectors:
    """Encodes each distinct context once."""
    places = [(each.text, each.start, each.end) for each in contexts.instances]
    distinct = dict(zip(places, contexts.instances, strict=True))
    found = source.encoder(contexts.threads).vectors(list(distinct.values()), source.length)
    if len(distinct) == len(places):
        return found
    row = {place: number for number, place in enumerate(distinct)}
    return Vectors(*(part[[row[place] for place in places]] for part in found))


def unit(rows: Array) -> Array:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6))


@lru_cache(2)
def _files(name: str | None) -> _Files:
    if name is None:
        return tuple(Encoder.from_folder().files().items())
    from polyseme.encoder.export import from_hub

    return tuple(from_hub(name).files().items())


@lru_cache(2)
def _encoder(files: _Files, threads: int | None) -> Encoder:
    return Encoder(dict(files), threads)
