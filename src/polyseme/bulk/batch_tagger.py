"""The unit of work: a model and its options, in a form that can be sent to any worker."""

import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Unpack

from polyseme.errors import PolysemeError
from polyseme.files import StrPath
from polyseme.output.formats import tag_fields
from polyseme.output.writer import Tagged
from polyseme.records import Origin, Tag
from polyseme.tables.cells import no_column
from polyseme.tagging.loading import load
from polyseme.tagging.passages import Passage, batches, passages
from polyseme.tagging.tagger import Request, Tagger

# The model that this worker loaded last, by fingerprint. Each task may unpickle a new tagger.
_loaded: dict[str, Tagger] = {}
_loading = threading.Lock()


class BatchTagger:
    """A picklable callable from a batch of texts to a batch of their tags, one row a tag.

    It carries a user's model with it, so workers need no shared disk. Each worker loads the model
    once and runs it on one core; `threads` is for the process that made it, by default all cores.
    `doc` holds the row's `id_column`, or without one its place or pandas index.
    """

    def __init__(
        self,
        model: StrPath | None = None,
        *,
        column: str = "text",
        id_column: str | None = None,
        threads: int | None = None,
        **request: Unpack[Request],
    ) -> None:
        tagger = load(model, threads)
        self.column, self.id_column = column, id_column
        self.options = tagger.options(**request)
        self.fields = tag_fields(tagger.uses_wordnet, self.options)
        self.fingerprint = tagger.fingerprint
        # A model that is a folder, as the training recipe exports, travels by its path.
        self._folder = Path(model).resolve() if model and Path(model).is_dir() else None
        self._file: bytes | None = None
        self._own: Tagger | None = tagger

    def __getstate__(self) -> dict[str, Any]:
        """A user's model is packed only for the journey, so that no process holds it twice."""
        state = dict(vars(self))
        if save := getattr(state["_own"], "save", None):
            with _scratch_file() as path:
                save(path)
                state["_file"] = path.read_bytes()
        return {**state, "_own": None}

    def __call__(self, batch: Any) -> Any:
        """Tag an Arrow batch, an Arrow table or a pandas DataFrame, and return the same kind."""
        import pyarrow as pa

        if isinstance(batch, pa.RecordBatch | pa.Table):
            schema = self.schema(batch)
            docs, *columns = self._tag_texts(batch[self.column].to_pylist()).columns
            docs = batch[self.id_column].take(docs) if self.id_column else docs
            return type(batch).from_arrays([docs, *columns], schema=schema)
        self._check(list(batch.columns))
        tags = self._tag_texts(batch[self.column].astype("string").fillna("")).to_pandas()
        ids = batch[self.id_column] if self.id_column else batch.index.to_flat_index()
        return tags.assign(doc=ids.array.take(tags["doc"].to_numpy()))

    def stream(self, batches: Iterable[Any]) -> Iterator[Any]:
        """Batch after batch, as Spark's `mapInArrow` and `mapInPandas` ask."""
        return map(self, batches)

    def schema(self, texts: Any) -> Any:
        """The Arrow schema of the tags, given a batch of the texts or its schema."""
        import pyarrow as pa

        from polyseme.output.arrow import schema

        given = getattr(texts, "schema", texts)
        self._check(given.names)
        kind = given.field(self.column).type
        kind = kind.value_type if pa.types.is_dictionary(kind) else kind
        if kind not in (pa.string(), pa.large_string(), pa.string_view(), pa.null()):
            raise PolysemeError(f"the column {self.column!r} holds {kind}, not text")
        doc = given.field(self.id_column).type if self.id_column else pa.int64()
        return schema(self.fields).set(0, pa.field("doc", doc))

    def tag(self, batch: Sequence[Passage]) -> list[Tagged]:
        """Each passage with its tags. This is what every interface runs, with or without Arrow."""
        # Numbered here, since users' ids can repeat.
        numbered = [Passage(place, each.offset, each.text) for place, each in enumerate(batch)]
        found: dict[object, list[Tag]] = {place: [] for place in range(len(batch))}
        for tag in self._model().tag_passages(numbered, self.options):
            found[tag.doc].append(Tag(batch[tag.doc].doc, *tag[1:]))  # type: ignore[index]
        return list(zip(batch, found.values(), strict=True))

    def _tag_texts(self, texts: Iterable[str | None]) -> Any:
        import pyarrow as pa

        from polyseme.output.arrow import to_arrow

        parts = (part for row, text in enumerate(texts) for part in passages(row, [text or ""]))
        tags = [tag for batch in batches(parts) for _, own in self.tag(batch) for tag in own]
        places = pa.array([tag.doc for tag in tags], pa.int64())
        return to_arrow(tags, self.fields[1:]).add_column(0, "doc", places)

    def _check(self, columns: list[Any]) -> None:
        for name in filter(None, (self.column, self.id_column)):
            if name not in columns:
                raise no_column(Origin("the batch"), name, list(map(str, columns)))

    def _model(self) -> Tagger:
        with _loading:
            if self._own is None:
                if self.fingerprint not in _loaded:
                    _loaded.clear()
                    _loaded[self.fingerprint] = self._load()
                self._own, self._file = _loaded[self.fingerprint], None
        return self._own

    def _load(self) -> Tagger:
        if self._file:
            with _scratch_file() as path:
                path.write_bytes(self._file)
                return load(path, threads=1)
        tagger = load(self._folder, threads=1)
        if tagger.fingerprint != self.fingerprint:
            raise PolysemeError("a worker has another model; install one version on every machine")
        return tagger


@contextmanager
def _scratch_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, "model.polyseme")
