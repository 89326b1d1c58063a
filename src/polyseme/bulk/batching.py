"""Gathers short passages into batches."""

from collections.abc import Iterable, Iterator

from polyseme.tagging.passages import PASSAGE_LENGTH, Passage


def batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    size = 0
    for passage in passages:
        batch.append(passage)
        size += len(passage.text) + 20
        if size >= PASSAGE_LENGTH // 2:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
