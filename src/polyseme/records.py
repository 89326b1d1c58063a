"""What goes in (a word in context) and what comes out (a tag)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Pos = Literal["NOUN", "VERB", "ADJ", "ADV"]
Span = tuple[int, int]


class Origin(NamedTuple):
    """Where something was read, for messages."""

    file: str = "the examples"
    row: int | None = None

    def __str__(self) -> str:
        return self.file if self.row is None else f"{self.file}, row {self.row}"


@dataclass(frozen=True, slots=True, eq=False)
class Tokens:
    """A corpus's own division of a text, shared by all the instances in that text."""

    spans: Sequence[Span]
    tags: Sequence[str] | None = None
    sentences: Sequence[Span] | None = None


@dataclass(frozen=True, slots=True)
class Instance:
    """The word `text[start:end]` in its context, with every label that is right for it.

    Instances with the same `lemma` and `pos` belong to one ambiguous word.
    """

    text: str
    start: int
    end: int
    labels: tuple[str, ...] = ()
    lemma: str | None = None
    pos: Pos | None = None
    id: str | None = None
    tokens: Tokens | None = field(default=None, repr=False, compare=False)
    origin: Origin = field(default=Origin(), repr=False, compare=False)

    @property
    def form(self) -> str:
        return self.text[self.start : self.end]


class Candidate(NamedTuple):
    """One possible label, and the chance that it is right."""

    label: str
    confidence: float


class Tag(NamedTuple):
    """The answer for the span `start:end` of a document, or of the row with this `id`."""

    doc: int | str | None
    id: str | None
    start: int
    end: int
    text: str
    lemma: str | None
    pos: Pos | None
    label: str | None
    confidence: float | None
    sense: str | None = None
    synset: str | None = None
    supersense: str | None = None
    gloss: str | None = None
    candidates: tuple[Candidate, ...] | None = None
    explanation: Mapping[str, Any] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The tag as JSON holds it, without the fields that do not apply."""
        fields: dict[str, Any] = {
            name: value
            for name, value in zip(self._fields, self, strict=True)
            if value is not None or name in ("lemma", "pos", "label", "confidence")
        }
        if self.candidates is not None:
            fields["candidates"] = [candidate._asdict() for candidate in self.candidates]
        return fields
