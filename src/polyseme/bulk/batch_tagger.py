"""The unit of work: a model and its options, in a form that can be sent to any worker."""

import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Unpack

from polyseme.bulk.batching import batches
from polyseme.errors import PolysemeError
from polyseme.files import StrPath
from polyseme.output.formats import tag_fields
from polyseme.output.writer import Tagged
from polyseme.records import Origin, Tag
from polyseme.tables.cells import no_column
from polyseme.tagging.loading import load
from polyseme.tagging.passages import Passage, passages
from polyseme.tagging.tagger import Request, Tagger

# The models that this process has loaded, by fingerprint. A worker outlives many jobs.
_loaded: dict[str, Tagger] = {}
_loading = threading.Lock()
_MODELS_KEPT = 4


class BatchTagger:
    """A picklable callable from a batch of texts to a batch of their tags, one row a tag.

    It carries a user's model with it, so workers need no shared disk, and each worker loads the
    model once. `doc` holds the row's `id_column`, or without one its place or pandas index.
    """

    def __init__(
        self,
        model: StrPath | None = None,
        *,
        column: str = "text",
        id_column: str | None = None,
        **request: Unpack[Request],
    ) -> None:
        tagger = load(model, threads=1)
        self.column, self.id_column = column, id_column
        self.options = tagger.options(**request)
        self.fields = tag_fields(tagger.uses_wordnet, self.options)
        self.fingerprint = tagger.fingerprint
        self.model_bytes = None if model is None else Path(model).read_bytes()
        with _loading:
            _keep(tagger)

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
            if self.fingerprint not in _loaded:
                _keep(self._load())
            if self.fingerprint not in _loaded:
                raise PolysemeError(
                    "a worker has another bundled model; install one version on all"
                )
            return _loaded[self.fingerprint]

    def _load(self) -> Tagger:
        if self.model_bytes is None:
            return load(threads=1)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model.polyseme")
            path.write_bytes(self.model_bytes)
            return load(path, threads=1)


def _keep(tagger: Tagger) -> None:
    _loaded.setdefault(tagger.fingerprint, tagger)
    if len(_loaded) > _MODELS_KEPT:
        del _loaded[next(iter(_loaded))]
