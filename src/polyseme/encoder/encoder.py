"""Runs an encoder's ONNX graph over the words of a text."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from itertools import batched, chain
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.windows import WINDOW, Pieces, Window
from polyseme.errors import PolysemeError
from polyseme.lexicon.words import Words, split
from polyseme.records import Instance

BUNDLED = Path(__file__).parents[1] / "data" / "english"
GRAPH, TOKENIZER = "encoder.onnx", "tokenizer.json"

Floats = NDArray[np.float32]

_BLOCK = 256
_NEIGHBOURS = 30
_REACH = 1000  # Characters on each side of a target: more than a window holds.


class Vectors(NamedTuple):
    """A row for each target: its own vector, the mean of its neighbours', and its sense query.

    `query` has no columns unless the encoder was trained to tell WordNet's senses apart.
    """

    target: Floats
    context: Floats
    query: Floats


class Encoder:
    """Reads one window a call. The int8 graph takes its scale from its whole input, so in a
    batch a word's vector would depend on other texts. Threads run separate windows instead.
    """

    def __init__(self, files: Mapping[str, bytes | Path], threads: int | None = None) -> None:
        self._files = files
        self._threads = threads or os.process_cpu_count()

    @classmethod
    def from_folder(cls, folder: Path = BUNDLED, threads: int | None = None) -> Self:
        return cls({name: folder / name for name in (GRAPH, TOKENIZER)}, threads)

    def files(self) -> dict[str, bytes]:
        """All that the encoder is, as its constructor takes it."""
        return {name: self._bytes(name) for name in (GRAPH, TOKENIZER)}

    @cached_property
    def pieces(self) -> Pieces:
        with self._reading(TOKENIZER):
            return Pieces(self._bytes(TOKENIZER).decode())

    def queries(self, texts: Sequence[Words]) -> Iterator[Floats]:
        """For each text, none of them empty, the sense query of each of its words."""
        runs = [[words.forms[run] for run in self.pieces.cut(words)] for words in texts]
        found = self.window_queries([self.pieces.window(forms) for text in runs for forms in text])
        return (np.concatenate([next(found) for _ in text]) for text in runs)

    def window_queries(self, windows: Sequence[Window]) -> Iterator[Floats]:
        return self._map(lambda window: self.run(window, ["queries"])[0], windows)

    def vectors(self, instances: Sequence[Instance], length: int = WINDOW) -> Vectors:
        """The vectors of one or more targets, each from the `length` pieces around it alone."""
        rows = self._map(lambda instance: self._vectors(instance, length), instances)
        return Vectors(*map(np.stack, zip(*rows, strict=True)))

    def run(self, window: Window, outputs: Sequence[str]) -> list[Floats]:
        """For each output, a vector a word: the mean of its first and last piece's."""
        inputs = {name: getattr(window, name)[None] for name in self._inputs}
        firsts, lasts = window.bounds[:-1], window.bounds[1:] - 1
        return [(out[0, firsts] + out[0, lasts]) / 2 for out in self._session.run(outputs, inputs)]

    def _vectors(self, instance: Instance, length: int) -> tuple[Floats, Floats, Floats]:
        before, after = (split(side).forms for side in _sides(instance))
        own = split(instance.form).forms[: length // 24] or [instance.form or " "]
        forms = [*before, *own, *after]
        run = self.pieces.around(forms, len(before), length)
        hidden, *queries = self.run(self.pieces.window(forms[run]), self._outputs)
        first = len(before) - run.start
        ends = [first, min(first + len(own), len(hidden)) - 1]
        near = hidden[max(first - _NEIGHBOURS, 0) : ends[1] + _NEIGHBOURS + 1]
        query = queries[0] if queries else hidden[:, :0]
        return hidden[ends].mean(0), near.mean(0), query[ends].mean(0)

    def _map[Job, Result](
        self, work: Callable[[Job], Result], jobs: Sequence[Job]
    ) -> Iterator[Result]:
        if self._threads == 1 or len(jobs) < 2:
            # In blocks, or the caller's work in between would push the weights out of the cache.
            blocks = batched(jobs, _BLOCK, strict=False)
            return chain.from_iterable(list(map(work, block)) for block in blocks)
        self._inputs  # noqa: B018  Loads the graph before the threads race to.
        pool = ThreadPoolExecutor(self._threads)
        results = pool.map(work, jobs)
        pool.shutdown(wait=False)
        return results

    @cached_property
    def _inputs(self) -> list[str]:
        return [node.name for node in self._session.get_inputs()]

    @cached_property
    def _outputs(self) -> list[str]:
        return [node.name for node in self._session.get_outputs()]

    @cached_property
    def _session(self) -> Any:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # It would keep a plan for every length of window.
        # An arena would hold on to the weights as read, beside their repacked copies.
        options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")
        options.log_severity_level = 4
        with self._reading(GRAPH):
            return onnxruntime.InferenceSession(
                self._files[GRAPH],
                options,
                ["CPUExecutionProvider"],
                disabled_optimizers=["SkipLayerNormFusion"],  # Five times slower than its parts.
            )

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Neither library has an error class of its own to catch.
            where = (
                file if isinstance(file := self._files.get(name), Path) else f"the model's {name}"
            )
            raise PolysemeError(f"{where} is missing or damaged; get a whole copy") from error

    def _bytes(self, name: str) -> bytes:
        file = self._files[name]
        return file.read_bytes() if isinstance(file, Path) else file


def _sides(instance: Instance) -> tuple[str, str]:
    """The text before a target and after it, short of any other sentence with the same word.

    The encoder would draw the two together, though they may have different senses.
    """
    before = instance.text[max(instance.start - _REACH, 0) : instance.start]
    after = instance.text[instance.end : instance.end + _REACH]
    stem = re.escape(instance.form.lower().removesuffix("s")[:4])
    if earlier := re.match(rf"(?is).*\b{stem}.*?[.!?]\s", before):
        before = before[earlier.end() :]
    if later := re.search(rf"(?i)[.!?]\s[^.!?]*\b{stem}", after):
        after = after[: later.start() + 1]
    return before, after
