"""Views of what an encoder makes of a target in its context."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

import numpy as np

from polyseme.encoder.encoder import Encoder, Vectors
from polyseme.features.blend import Blend
from polyseme.features.view import Contexts, Mixed, View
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
class _Encoding(View):
    source: Source

    @property
    def bundled(self) -> bool:
        return self.source.name is None

    def pinned(self) -> Self:
        return replace(self, source=self.source.pinned())


@dataclass(frozen=True)
class Encoded(_Encoding, kind="encoded"):
    """The target's vector, and its neighbours' mean with `context` of the squared length."""

    context: float = 0.2

    def features(self, contexts: Contexts, rows: Array) -> Array:
        found = contexts.once(vectors, self.source)
        parts = (found.target, 1 - self.context), (found.context, self.context)
        return np.hstack([_unit(part[rows]) * share**0.5 for part, share in parts])


@dataclass(frozen=True)
class Joint(_Encoding, kind="joint"):
    """Vectors and sparse features in one row, of whose squared length the vectors have `share`."""

    share: float = 0.68
    context: float = 0.2
    blend: Blend = Blend()  # noqa: RUF009 (frozen)

    def features(self, contexts: Contexts, rows: Array) -> Mixed:
        dense = Encoded(self.source, self.context).features(contexts, rows) * self.share**0.5
        sparse = self.blend.features(contexts, rows)
        return Mixed(dense, replace(sparse, values=sparse.values * (1 - self.share) ** 0.5))

    def names(self, contexts: Contexts, row: int) -> dict[int, str]:
        return self.blend.names(contexts, row)


@dataclass(frozen=True)
class Query(_Encoding, kind="query"):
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


def _unit(rows: Array) -> Array:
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
