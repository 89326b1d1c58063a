"""The `polyseme` pipeline component, which spaCy finds through an entry point."""

from __future__ import annotations  # `inspect` could not resolve what only mypy imports.

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from polyseme.files import replacing
from polyseme.records import Candidate, Tag

if TYPE_CHECKING:
    from polyseme.bulk import BatchTagger

NAME = "polyseme"


@Language.factory(
    NAME,
    default_config={"model": None, "labels": None, "top": 0, "min_confidence": 0.0},
    assigns=["token._.sense", "token._.polyseme", "doc.spans"],
)
def make_component(
    nlp: Language, name: str, model: str | None, labels: str | None, top: int, min_confidence: float
) -> SenseTagger:
    _register_extensions()
    return SenseTagger(name, model, labels, top, min_confidence)


class SenseTagger:
    """Gives tokens `._.sense` (the label) and `._.polyseme` (the whole tag).

    A multiword's tag is on each of its tokens, and its span is in `doc.spans[name]`.
    """

    def __init__(
        self, name: str, model: str | None, labels: str | None, top: int, min_confidence: float
    ) -> None:
        self.name = name
        self.paths = {"model": model, "labels": labels}
        self.top, self.min_confidence = top, min_confidence
        # A saved pipeline brings its own copies, so the paths are not opened until they are needed.
        self._saved: dict[str, bytes] | None = None

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        from polyseme.tagging.passages import batches, passages

        for docs in batched(stream, batch_size, strict=False):
            found: list[list[Tag]] = [[] for _ in docs]
            parts = (part for n, doc in enumerate(docs) for part in passages(n, [doc.text]))
            for batch in batches(parts):
                for passage, tags in self._tagger.tag(batch):
                    found[int(passage.doc)] += tags
            yield from map(self._annotate, docs, found, strict=True)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return bytes(srsly.msgpack_dumps(self._files()))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._saved = srsly.msgpack_loads(data)
        vars(self).pop("_tagger", None)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        with replacing(path) as file:
            file.write(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path).read_bytes())

    def _files(self) -> Mapping[str, bytes]:
        """The user's model and label table, where there are any."""
        if self._saved is None:
            self._saved = {
                kind: Path(path).read_bytes()
                for kind, path in self.paths.items()
                if path and Path(path).is_file()
            }
        return self._saved

    @cached_property
    def _tagger(self) -> BatchTagger:
        from polyseme.bulk import BatchTagger

        with tempfile.TemporaryDirectory() as folder:
            paths = dict(self.paths)
            for kind, given in paths.items():
                if given and kind in self._files():
                    paths[kind] = str(Path(folder, Path(given).name))
                    Path(folder, Path(given).name).write_bytes(self._files()[kind])
            return BatchTagger(
                paths["model"],
                labels=paths["labels"],
                top=self.top,
                min_confidence=self.min_confidence,
            )

    def _annotate(self, doc: Doc, tags: list[Tag]) -> Doc:
        # Plain values under each token's offset, which `Doc.to_bytes` and `DocBin` can store.
        stored: dict[str, Any] = {}
        multiwords = []
        for tag in tags:
            span = doc.char_span(tag.start, tag.end, tag.label or "", alignment_mode="expand")
            if span is None:
                continue
            for token in span:
                stored.setdefault(str(token.idx), tag[1:])
            if len(span) > 1:
                multiwords.append(span)
        doc.user_data[NAME] = stored
        doc.spans[self.name] = multiwords
        return doc


def _tag_of(token: Token) -> Tag | None:
    values = token.doc.user_data.get(NAME, {}).get(str(token.idx))
    if values is None:
        return None
    tag = Tag(0, *values)
    return tag._replace(candidates=tag.candidates and tuple(map(Candidate._make, tag.candidates)))


def _label_of(token: Token) -> str | None:
    tag = _tag_of(token)
    return tag.label if tag else None


def _register_extensions() -> None:
    Token.set_extension(NAME, getter=_tag_of, force=True)
    Token.set_extension("sense", getter=_label_of, force=True)
    Span.set_extension(NAME, getter=lambda span: _tag_of(span[0]), force=True)
    Span.set_extension("sense", getter=lambda span: _label_of(span[0]), force=True)
