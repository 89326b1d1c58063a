"""What every output format does, in two steps: workers encode, and one process writes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import IO, Any, ClassVar

from polyseme.records import Tag
from polyseme.tagging.passages import Passage

#: A passage and its tags.
Tagged = tuple[Passage, list[Tag]]


@dataclass(frozen=True)
class Writer(ABC):
    """Writes the `fields` of tags, or of other records."""

    fields: tuple[str, ...]

    suffix: ClassVar[str]
    #: Whether the format has a column for each field, and so can hold any choice of them.
    tabular: ClassVar[bool] = True

    @abstractmethod
    def encode(self, records: Sequence[Any]) -> Any:
        """One chunk of output, which does not depend on any other."""

    def encode_tagged(self, batch: Sequence[Tagged]) -> Any:
        return self.encode([tag for _, tags in batch for tag in tags])

    def write(self, chunks: Iterable[Any], file: IO[bytes]) -> None:
        for chunk in chunks:
            file.write(chunk)
            file.flush()


class TextWriter(Writer):
    """A format that holds the whole text as well as its tags."""

    tabular = False

    @abstractmethod
    def passage(self, passage: Passage, tags: list[Tag]) -> str: ...

    def encode(self, records: Sequence[Tagged]) -> bytes:
        return to_bytes("".join(self.passage(*tagged) for tagged in records))

    def encode_tagged(self, batch: Sequence[Tagged]) -> bytes:
        return self.encode(batch)


def to_bytes(text: str) -> bytes:
    return text.encode(errors="replace")


def values(record: Any, fields: Sequence[str]) -> list[Any]:
    """A record's fields, as JSON holds them."""
    row = [getattr(record, name) for name in fields]
    if "candidates" in fields and record.candidates is not None:
        row[fields.index("candidates")] = [each._asdict() for each in record.candidates]
    return row
