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


def _class_of(tag: Tag) -> str:
    """What a tag is coloured by: its label, unless that is as fine as a WordNet sense."""
    return (tag.supersense if tag.label == tag.sense else tag.label) or ""


def _gloss_of(label: str, tag: Tag) -> str:
    return wordnet().sense(label).gloss if tag.label == tag.sense else ""


@cache
def _macros() -> Any:
    environment = Environment(autoescape=True)
    environment.globals |= {
        "class_of": _class_of,
        "gloss_of": _gloss_of,
        "hue_of": lambda name: zlib.crc32(to_bytes(name)) % 360,
    }
    return environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8")).module
