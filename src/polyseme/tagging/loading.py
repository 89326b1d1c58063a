"""Opens a model, and tags with the bundled one in a single call."""

from __future__ import annotations  # `inspect` could not resolve what only mypy imports.

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Unpack, overload

from polyseme.files import StrPath
from polyseme.records import Tag
from polyseme.tagging.english import English
from polyseme.tagging.tagger import Request, Tagger

if TYPE_CHECKING:
    from polyseme.corpora import Data


def load(path: StrPath | None = None, threads: int | None = None) -> Tagger:
    """The bundled English model, one that `train` saved, or a folder that the recipe exported.

    `threads` limits each call to an encoder.
    """
    if path is None:
        return _bundled(threads)
    if Path(path).is_dir():
        return English(Path(path), threads)
    from polyseme.tagging.model import Model

    return Model.load(path, threads)


@overload
def tag(text: str, **request: Unpack[Request]) -> list[Tag]: ...  # type: ignore[overload-overlap]
@overload
def tag(text: Iterable[str], **request: Unpack[Request]) -> Iterator[Tag]: ...
def tag(text: str | Iterable[str], **request: Unpack[Request]) -> Iterable[Tag]:
    """The WordNet senses in an English text; or, lazily, in many texts."""
    return load().tag(text, **request)


def predict(data: Data, **request: Unpack[Request]) -> list[Tag]:
    """The WordNet sense of each target that a table, a corpus or some Instances mark."""
    return load().predict(data, **request)


@cache
def _bundled(threads: int | None) -> Tagger:
    return English(threads=threads)
