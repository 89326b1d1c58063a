"""JSON Lines, and a JSON array of objects."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from polyseme.errors import DataError
from polyseme.records import Origin
from polyseme.tables.cells import Grid, as_text, column_name

# Numbers stay as they were typed, so that the label 1.10 is not 1.1.
_DECODER = json.JSONDecoder(
    parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False
)


def json_grid(lines: Iterator[str], file: str, names: Sequence[str]) -> Grid:
    """The first object's names and any other of `names` as a header, then each object's values."""
    header: list[str] = []
    for row, value in _values(lines, file):
        if not isinstance(value, dict):
            raise DataError(Origin(file, row), 'each row must be an object, as {"text": "..."}')
        cells = {column_name(name): cell for name, cell in value.items()}
        if not header:
            header = [*cells, *(name for name in names[1:] if name not in cells)]
            yield row, header
        try:
            yield row, [as_text(cells.get(name)) for name in header]
        except RecursionError as error:
            raise DataError(Origin(file, row), "it is nested too deeply; flatten it") from error


def _values(lines: Iterator[str], file: str) -> Iterator[tuple[int, Any]]:
    for row, line in enumerate(lines, 1):
        if line.lstrip().startswith("[") and row == 1:
            yield from enumerate(_parse("".join(chain([line], lines)), Origin(file)), 1)
        elif line.strip():
            yield row, _parse(line.strip(), Origin(file, row))


def _parse(text: str, origin: Origin) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise DataError(
            origin._replace(row=origin.row or error.lineno),
            f"this is not JSON ({error.msg}, column {error.colno}); write one object a line",
        ) from error
    except RecursionError as error:
        raise DataError(origin, "it is nested too deeply; flatten it") from error
