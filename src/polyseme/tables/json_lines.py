"""JSON Lines, and a JSON array of objects."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from polyseme.errors import DataError
from polyseme.records import Origin
from polyseme.tables.cells import Grid, as_text, column_name, no_column

_TOO_DEEP = "it is nested too deeply; flatten it"
# Numbers stay as they were typed, so that the label 1.10 is not 1.1.
_DECODER = json.JSONDecoder(
    parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False
)


def json_grid(
    lines: Iterator[str], file: str, names: Sequence[str], required: Sequence[str]
) -> Grid:
    """Objects may differ in their names, so the header is `names`, or else the first object's."""
    header = list(names)
    if header:
        yield 0, header
    for origin, value in _values(lines, file):
        row = origin.row or 0
        try:
            cells = _object(_parse(value, origin) if isinstance(value, str) else value, origin)
            if not header:
                header = list(cells)
                yield 0, header
            if missing := [name for name in required if name not in cells]:
                raise no_column(origin, missing[0], list(cells))
            yield row, [as_text(cells.get(name)) for name in header]
        except DataError as error:
            yield row, error
        except RecursionError:
            yield row, DataError(origin, _TOO_DEEP)


def _values(lines: Iterator[str], file: str) -> Iterator[tuple[Origin, Any]]:
    """Each line as it is, or each member of an array."""
    rows = ((row, line) for row, line in enumerate(lines, 1) if not line.isspace())
    for place, (row, line) in enumerate(rows):
        if place == 0 and line.lstrip().startswith("["):
            members = _parse("".join(chain([line], lines)), Origin(file))
            yield from ((Origin(file, row), member) for row, member in enumerate(members, 1))
        else:
            yield Origin(file, row), line.strip()


def _object(value: Any, origin: Origin) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise DataError(origin, 'each row must be an object, such as {"text": "..."}')
    return {column_name(name): cell for name, cell in value.items()}


def _parse(text: str, origin: Origin) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise DataError(
            origin._replace(row=origin.row or error.lineno),
            f"this is not JSON ({error.msg}, column {error.colno}); write one object a line",
        ) from error
    except RecursionError as error:
        raise DataError(origin, _TOO_DEEP) from error
