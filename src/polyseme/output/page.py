"""One self-contained HTML page of the text, with its senses marked."""

import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import IO, Any

from jinja2 import Environment

from polyseme.lexicon.wordnet import wordnet
from polyseme.output.writer import TextWriter, to_bytes
from polyseme.records import Tag
from polyseme.tagging.passages import Passage


class Page(TextWriter):
    suffix = ".html"

    def passage(self, passage: Passage, tags: list[Tag]) -> str:
        return str(_macros().passage(passage, _pieces(passage, tags)))

    def write(self, chunks: Iterable[bytes], file: IO[bytes]) -> None:
        opening, closing = (
            to_bytes(str(part())) for part in (_macros().opening, _macros().closing)
        )
        super().write(chain([opening], chunks, [closing]), file)


def _pieces(passage: Passage, tags: list[Tag]) -> Iterator[tuple[str, Tag | None]]:
    """The plain text before each tag, and after the last."""
    end = 0
    for tag in tags:
        if tag.start - passage.offset >= end:
            yield passage.text[end : tag.start - passage.offset], tag
            end = tag.end - passage.offset
    yield passage.text[end:], None


def _hue_of(tag: Tag) -> int:
    """A hue for the tag's label, or for its supersense if the label is as fine as a sense."""
    if tag.sense and tag.label in (tag.sense, tag.supersense):
        # A key holds its supersense's number, and the golden angle sets neighbours far apart.
        return round(int(tag.sense.rpartition("%")[2][2:4]) * 137.5) % 360
    return zlib.crc32(to_bytes(tag.label or "")) % 360


def _gloss_of(label: str, tag: Tag) -> str:
    return wordnet().sense(label).gloss if tag.label == tag.sense else ""


@cache
def _macros() -> Any:
    environment = Environment(autoescape=True)
    environment.globals |= {"gloss_of": _gloss_of, "hue_of": _hue_of}
    return environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8")).module
