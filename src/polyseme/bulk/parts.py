"""A folder of finished parts, which a job that was stopped can continue.

A part's name holds a digest of the text that it covers, and `_settings.json` holds all else that
decides its contents. So nothing is recorded after the fact, and a kill leaves no false record.
"""

import hashlib
import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import batched, chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from polyseme.errors import PolysemeError
from polyseme.files import replacing
from polyseme.output.formats import write
from polyseme.output.writer import Writer
from polyseme.tagging.passages import Passage

#: A few seconds of the bundled model's work on one core.
BATCHES_IN_PART = 8

Batch = list[Passage]


class Part(NamedTuple):
    name: str
    batches: Sequence[Batch]


class PartFolder:
    def __init__(self, path: Path, writer: Writer, settings: Mapping[str, Any]) -> None:
        self.path, self.writer, self.settings = path, writer, settings
        self.finished = {
            int(match[1]): file.name
            for file in path.glob("part-*")
            if (match := re.match(r"part-(\d+)", file.name))
        }
        if self.finished:
            self._check_settings()

    def fill(
        self,
        batches: Iterable[Batch],
        run: Callable[[Iterable[Batch]], Iterator[Any]],
        on_skip: Callable[[Batch], None],
    ) -> None:
        """Write the parts that are missing, with `run` turning their batches into chunks."""
        begun: deque[Part] = deque()

        def work() -> Iterator[Batch]:
            for part in self._missing(batches, on_skip):
                begun.append(part)
                yield from part.batches

        chunks = run(work())
        for place, chunk in enumerate(chunks):
            if place == 0:
                self._prepare()
            part = begun.popleft()
            rest = list(islice(chunks, len(part.batches) - 1))
            write(self.writer, chain([chunk], rest), self.path / part.name)
        self.path.mkdir(parents=True, exist_ok=True)
        (self.path / "_SUCCESS").touch()

    def _missing(
        self, batches: Iterable[Batch], on_skip: Callable[[Batch], None]
    ) -> Iterator[Part]:
        """Parts to write. None comes until every finished one is known to be of this input."""
        unchecked = dict(self.finished)
        waiting: list[Part] = []
        for number, group in enumerate(batched(batches, BATCHES_IN_PART, strict=False)):
            digest = hashlib.sha256(json.dumps(group).encode()).hexdigest()[:16]
            name = f"part-{number:07d}-{digest}{self.writer.suffix}"
            if number not in unchecked:
                waiting.append(Part(name, group))
            elif unchecked.pop(number) == name:
                for batch in group:
                    on_skip(batch)
            else:
                raise self._conflict("other input")
            if not unchecked:
                yield from waiting
                waiting = []
        if unchecked:
            raise self._conflict("other input")

    def _check_settings(self) -> None:
        try:
            old = dict(json.loads((self.path / "_settings.json").read_bytes()))
        except (FileNotFoundError, ValueError, TypeError) as error:
            raise self._conflict("another program") from error
        if changed := [name for name, value in self.settings.items() if old.get(name) != value]:
            raise self._conflict(f"a run with different settings ({', '.join(changed)})")

    def _prepare(self) -> None:
        for leftover in [
            self.path / "_SUCCESS",
            *self.path.glob(".part-*.tmp"),
            *self.path.glob("._settings*.tmp"),
        ]:
            leftover.unlink(missing_ok=True)
        with replacing(self.path / "_settings.json") as file:
            file.write(json.dumps(self.settings, indent=2).encode())

    def _conflict(self, source: str) -> PolysemeError:
        return PolysemeError(
            f"{self.path} holds parts made from {source}; give a new folder, or delete this one"
        )
