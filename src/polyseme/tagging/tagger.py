"""What every model shares: the way from its beliefs about words to tags."""

from __future__ import annotations  # `inspect` could not resolve what only mypy imports.

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, Unpack, overload

from polyseme.errors import PolysemeError
from polyseme.lexicon.schemes import Scheme, load_scheme
from polyseme.lexicon.wordnet import wordnet
from polyseme.parts import Array
from polyseme.records import Candidate, Instance, Pos, Tag
from polyseme.tagging.passages import Passage, batches, passages

if TYPE_CHECKING:
    from polyseme.corpora import Data


class Belief(NamedTuple):
    """What a model makes of one span: its labels, best first, and their calibrated chances."""

    start: int
    end: int
    lemma: str | None
    pos: Pos | None
    labels: Sequence[str] = ()
    chances: Sequence[float] = ()
    explanation: Mapping[str, Any] | None = None


class Request(TypedDict, total=False):
    """The keyword arguments of `tag` and `predict`."""

    labels: str | PathLike[str] | Scheme | None
    top: int
    min_confidence: float
    explain: bool


@dataclass(frozen=True)
class Options:
    """A request, checked against its model. Without a scheme, labels are the model's own."""

    scheme: Scheme | None = None
    top: int = 0
    min_confidence: float = 0.0
    explain: bool = False


class Tagger(ABC):
    """A model. A subclass says what it believes, and this class makes tags of that."""

    #: Whether every label of the model is a WordNet 3.0 sense key.
    uses_wordnet: bool
    #: The name of the label scheme that the model was trained with.
    scheme_name: str = "sense"

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A digest that changes whenever the model does."""

    @property
    def bundled(self) -> bool:
        """Whether it rests on the bundled model, and so has seen that model's training corpora."""
        return True

    @abstractmethod
    def has_label(self, label: str) -> bool: ...

    @abstractmethod
    def find(self, texts: Sequence[str], explain: bool = False) -> list[list[Belief]]:
        """For each text, a belief about each of its targets, in reading order."""

    @abstractmethod
    def judge(self, instances: Sequence[Instance], explain: bool = False) -> list[Belief]:
        """A belief about each marked target, with no labels where the model has no answer."""

    @overload
    def tag(self, text: str, **request: Unpack[Request]) -> list[Tag]: ...  # type: ignore[overload-overlap]
    @overload
    def tag(self, text: Iterable[str], **request: Unpack[Request]) -> Iterator[Tag]: ...
    def tag(self, text: str | Iterable[str], **request: Unpack[Request]) -> Iterable[Tag]:
        """The tags of a text; or, lazily, of many texts, with `doc` counting them from 0."""
        options = self.options(**request)
        tags = (
            tag
            for batch in batches(_passages([text] if isinstance(text, str) else text))
            for tag in self.tag_passages(batch, options)
        )
        return list(tags) if isinstance(text, str) else tags

    def tag_passages(self, batch: Sequence[Passage], options: Options) -> Iterator[Tag]:
        found = self.find([passage.text for passage in batch], options.explain)
        for passage, beliefs in zip(batch, found, strict=True):
            for belief in beliefs:
                tag = self._tag(belief, passage.text, options, passage.doc, None, passage.offset)
                if tag.label is not None:
                    yield tag

    def predict(self, data: Data, **request: Unpack[Request]) -> list[Tag]:
        """One tag for each marked target, in order; its label is None where there is no answer."""
        from polyseme.corpora import read  # Tagging text has no need of the readers.

        options, instances = self.options(**request), read(data)
        return [
            self._tag(belief, instance.text, options, None, instance.id, 0)
            for instance, belief in zip(
                instances, self.judge(instances, options.explain), strict=True
            )
        ]

    def options(
        self,
        labels: str | PathLike[str] | Scheme | None = None,
        top: int = 0,
        min_confidence: float = 0.0,
        explain: bool = False,
    ) -> Options:
        if top < 0:
            raise PolysemeError(f"top is {top}; ask for 0 or more candidates")
        if not 0 <= min_confidence <= 1:
            raise PolysemeError(f"min-confidence is {min_confidence}; give a chance from 0 to 1")
        scheme = None if labels in (None, self.scheme_name) else load_scheme(labels)
        if scheme and scheme.listed and not any(map(self.has_label, scheme.listed)):
            raise PolysemeError(
                f"{scheme.name} lists none of this model's labels; put those in its first column"
            )
        return Options(scheme, top, min_confidence, explain)

    def _tag(
        self,
        belief: Belief,
        source: str,
        options: Options,
        doc: int | str | None,
        row: str | None,
        offset: int,
    ) -> Tag:
        start, end, lemma, pos, own, chances, explanation = belief
        where = doc, row, offset + start, offset + end, source[start:end]
        labels, best = own, 0
        if options.scheme and own:
            labels, chances, best = options.scheme.pool(own, chances)
        if not labels or chances[0] < options.min_confidence:
            return Tag(*where, lemma, pos, None, None)
        details: tuple[str | None, str | None, str | None, str | None] = None, None, None, None
        if self.uses_wordnet:
            sense = wordnet().sense(own[best])
            lemma, pos = sense.lemma, sense.pos
            details = sense.key, sense.synset, sense.supersense, sense.gloss
        top = options.top
        candidates = tuple(map(Candidate, labels[:top], chances, strict=False)) if top else None
        return Tag(*where, lemma, pos, labels[0], chances[0], *details, candidates, explanation)


def explained(
    labels: Sequence[str],
    odds: Mapping[str, Array],
    features: Sequence[Mapping[str, Any]] = (),
    nearest: Sequence[Mapping[str, Any]] = (),
) -> dict[str, Any]:
    """An explanation as a tag holds it, from each member's odds for the labels."""
    votes = [
        {
            "member": member,
            "label": labels[int(own.argmax())],
            "posterior": round(float(own.max() / own.sum()), 4),
        }
        for member, own in odds.items()
    ]
    return {"votes": votes, "features": list(features), "nearest": list(nearest)}


def _passages(texts: Iterable[str]) -> Iterator[Passage]:
    for doc, text in enumerate(texts):
        if not isinstance(text, str):
            raise PolysemeError(f"document {doc} is a {type(text).__name__}, not a string")
        yield from passages(doc, [text])
