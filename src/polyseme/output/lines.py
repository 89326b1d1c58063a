"""Formats with a line for each record: JSON Lines, CSV and the standard scorers' key."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import IO, Any

from polyseme.corpora.answers import key_field
from polyseme.messages import CONTROLS
from polyseme.output.writer import Writer, to_bytes, values
from polyseme.records import Tag
from polyseme.tables.cells import guarded

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class JsonLines(Writer):
    suffix = ".jsonl"

    def encode(self, records: Sequence[Any]) -> bytes:
        rows = (dict(zip(self.fields, values(each, self.fields), strict=True)) for each in records)
        text = "".join(f"{_to_json(row)}\n" for row in rows)
        if not text.isascii():
            text = CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
        return text.encode()


class Csv(Writer):
    suffix = ".csv"

    def encode(self, records: Sequence[Any]) -> bytes:
        return csv_bytes(values(record, self.fields) for record in records)

    def write(self, chunks: Iterable[bytes], file: IO[bytes]) -> None:
        super().write(chain([csv_bytes([self.fields])], chunks), file)


class Key(Writer):
    """`id label` lines. A row without an answer has none, which scorers count as not attempted."""

    suffix = ".key"
    tabular = False

    def encode(self, records: Sequence[Tag]) -> bytes:
        answers = ((tag.id or "", tag.label) for tag in records if tag.label is not None)
        return to_bytes("".join(f"{key_field(id)} {key_field(label)}\n" for id, label in answers))


def csv_bytes(rows: Iterable[Iterable[Any]]) -> bytes:
    """Rows as CSV in which no text can be taken for a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return to_bytes(text.getvalue())


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return guarded(value)
    return _to_json(value) if isinstance(value, list | dict) else value
