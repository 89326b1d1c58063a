"""A whole tagging job: passages in, and one stream, file or folder of parts out."""

import hashlib
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import batched, chain, islice
from pathlib import Path
from typing import Any

from polyseme.bulk.batch_tagger import BatchTagger
from polyseme.bulk.parts import Batch, PartFolder
from polyseme.bulk.progress import Advance, silent
from polyseme.bulk.workers import Task, run_locally
from polyseme.output.formats import write
from polyseme.output.writer import Writer
from polyseme.tagging.passages import Passage, batches


@dataclass(frozen=True)
class Job:
    """Workers both tag and encode, so the one process that writes has little else to do."""

    tagger: BatchTagger
    writer: Writer
    jobs: int | None = None
    scheduler: str | None = None
    advance: Advance = silent

    def to_file(self, passages: Iterable[Passage], output: str | None) -> None:
        with closing(self._chunks(batches(passages))) as chunks:
            first = list(islice(chunks, 1))  # Bad input must stop the job before any header.
            write(self.writer, chain(first, chunks), output)

    def to_folder(self, passages: Iterable[Passage], output: str, labels: str | None) -> None:
        folder = PartFolder(Path(output), self.writer, self._settings(labels))
        folder.fill(batches(passages), self._chunks, lambda batch: self.advance(batch, True))

    def to_summary(self, passages: Iterable[Passage], output: str | None, top: int) -> None:
        from polyseme.tagging.summary import summarise

        with closing(self._run(self.tagger.tag, batches(passages))) as results:
            tags = (tag for result in results for _, own in result for tag in own)
            topics = summarise(tags, top)
            groups = batched(topics, 200, strict=False)
            write(self.writer, map(self.writer.encode, groups), output)

    def _chunks(self, work: Iterable[Batch]) -> Generator[Any]:
        return self._run(partial(_encoded, self.tagger, self.writer), work)

    def _run(self, task: Task, work: Iterable[Batch]) -> Generator[Any]:
        sent: deque[Batch] = deque()

        def noted(batch: Batch) -> Batch:
            sent.append(batch)
            return batch

        if self.scheduler:
            from polyseme.bulk.cluster import run_on_dask

            results = run_on_dask(task, map(noted, work), self.scheduler)
        else:
            results = run_locally(task, map(noted, work), self.jobs)
        for result in results:
            self.advance(sent.popleft(), False)
            yield result

    def _settings(self, labels: str | None) -> dict[str, Any]:
        from importlib.metadata import version

        options = self.tagger.options
        scheme = options.scheme and options.scheme.name
        if options.scheme and labels and Path(labels).is_file():
            scheme = hashlib.sha256(Path(labels).read_bytes()).hexdigest()
        return {
            "version": version("polyseme"),
            "model": self.tagger.fingerprint,
            "labels": scheme,
            "top": options.top,
            "min-confidence": options.min_confidence,
            "format": self.writer.suffix[1:],
            "fields": list(self.writer.fields),
        }


def _encoded(tagger: BatchTagger, writer: Writer, batch: Sequence[Passage]) -> Any:
    return writer.encode_tagged(tagger.tag(batch))
