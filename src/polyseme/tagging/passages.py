"""Cuts a document into passages that are tagged apart, so that any length can stream."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

PASSAGE_LENGTH = 20_000
_COST_OF_A_PASSAGE = 20  # In characters, so that a run of empty texts also ends a batch.

# The last paragraph break, else the last sentence end, line break or space.
_BREAKS = [re.compile(f"(?s).*{gap}") for gap in (r"\n\r?\n", r"[.!?]\s", r"\n", r"\s")]


class Passage(NamedTuple):
    """The part of document `doc` that begins `offset` code points into it."""

    doc: int | str
    offset: int
    text: str


def passages(doc: int | str, chunks: Iterable[str]) -> Iterator[Passage]:
    """The passages of a document. They depend on its text alone, not on how it is chunked."""
    offset, rest = 0, ""
    for chunk in chunks:
        rest += chunk
        start = 0
        while len(rest) - start > PASSAGE_LENGTH:
            end = _cut(rest, start)
            yield Passage(doc, offset + start, rest[start:end])
            start = end
        offset, rest = offset + start, rest[start:]
    yield Passage(doc, offset, rest)


def batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    """Short passages gathered into lists that are worth a call."""
    batch: list[Passage] = []
    size = 0
    for passage in passages:
        batch.append(passage)
        size += len(passage.text) + _COST_OF_A_PASSAGE
        if size >= PASSAGE_LENGTH // 2:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _cut(text: str, start: int) -> int:
    limit = start + PASSAGE_LENGTH
    matches = (gap.match(text, start + PASSAGE_LENGTH // 2, limit) for gap in _BREAKS)
    return next((match.end() for match in matches if match), limit)
