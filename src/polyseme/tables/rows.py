"""Chooses a table's reader from its first bytes, and finds the wanted columns."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from typing import IO, Any, Protocol, TypeGuard

from polyseme.errors import DataError
from polyseme.files import Source, StrPath, opened, suffix
from polyseme.records import Origin
from polyseme.tables.cells import (
    HEADER_SEARCH_ROWS,
    MAX_ROW_CHARACTERS,
    Grid,
    as_text,
    column_name,
    is_blank,
    no_column,
)
from polyseme.tables.delimited import delimited_grid
from polyseme.tables.json_lines import json_grid

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", ".xlsx", ".xlsm", ".xls", *_JSON_SUFFIXES)

_JSON = re.compile(r"\s*(\{|\[\s*[{\]])")


class Frame(Protocol):
    """A DataFrame of pandas or Polars, or an Arrow table."""

    @property
    def columns(self) -> Any: ...


Table = StrPath | IO[bytes] | Frame


def is_frame(data: object) -> TypeGuard[Frame]:
    return hasattr(data, "columns")


def read_rows(
    table: Table, required: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[Origin, dict[str, str]]]:
    """The rows below the header that are not blank, by names that it may have in any case."""
    for origin, row in rows_or_errors(table, required, optional):
        if isinstance(row, DataError):
            raise row
        if not is_blank(row.values()):
            yield origin, row


def read_cells(table: Table, names: Sequence[str] = ()) -> Iterator[tuple[Origin, list[str]]]:
    """The rows that are not blank, from the one that has most of the lower-case `names` on."""
    for origin, cells in _cells(table, names):
        if isinstance(cells, DataError):
            raise cells
        if not is_blank(cells):
            yield origin, cells


def rows_or_errors(
    table: Table, required: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[Origin, dict[str, str] | DataError]]:
    """Like `read_rows`, but with its empty rows, and an error in place of each unreadable one."""
    keys = {name: column_name(name) for name in (*required, *optional)}
    rows = _cells(table, list(dict.fromkeys(keys.values())), [keys[name] for name in required])
    top, header = next(rows)
    if isinstance(header, DataError):
        raise header
    found = list(map(column_name, header))
    for name, key in keys.items():
        if name in required and key not in found:
            raise no_column(Origin(top.file), name, header)
        if found.count(key) > 1:
            raise DataError(Origin(top.file), f"two columns are named {name!r}; rename one")
    places = {name: found.index(key) for name, key in keys.items() if key in found}
    for origin, cells in rows:
        if isinstance(cells, DataError):
            yield origin, cells
        elif not is_blank(cells[len(header) :]):
            cause = (
                f"it has {len(cells)} cells and the header has {len(header)}; "
                "put quotes around any text that holds the separator"
            )
            yield origin, DataError(origin, cause)
        elif cells != header or len(header) == 1:  # Files that were joined repeat their header.
            cells += [""] * (len(header) - len(cells))
            yield origin, {name: cells[place] for name, place in places.items()}


def _cells(
    table: Table, names: Sequence[str], required: Sequence[str] = ()
) -> Iterator[tuple[Origin, list[str] | DataError]]:
    with ExitStack() as stack:
        if is_frame(table):
            file, grid = "the DataFrame", _frame_grid(table)
        else:
            source = stack.enter_context(opened(table))  # type: ignore[arg-type]
            file, grid = source.name, _file_grid(source, names, required)
        first = next(grid, None)
        if first is None:
            raise DataError(Origin(file), "it is empty")
        for row, cells in chain([first], grid):
            yield Origin(file, row), cells


def _file_grid(source: Source, names: Sequence[str], required: Sequence[str]) -> Grid:
    # A reader that can skip columns does so only when they are asked for by name.
    columns = names if required else ()
    if source.head.startswith(b"PAR1"):
        from polyseme.tables.parquet import parquet_grid

        return parquet_grid(source, columns)
    if source.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from polyseme.tables.workbook import workbook_grid

        return workbook_grid(source, names)
    lines = _lines(source)
    top = list(islice(lines, HEADER_SEARCH_ROWS))
    if _JSON.match("".join(top)) or suffix(source.name) in _JSON_SUFFIXES:
        return json_grid(chain(top, lines), source.name, columns, required)
    return delimited_grid(chain(top, lines), source.name, names)


def _lines(source: Source) -> Iterator[str]:
    text = source.text()
    for row, line in enumerate(iter(lambda: text.readline(MAX_ROW_CHARACTERS), ""), 1):
        if len(line) == MAX_ROW_CHARACTERS:
            cause = f"it is over {MAX_ROW_CHARACTERS:,} characters long; split it"
            raise DataError(Origin(source.name, row), cause)
        yield line


def _frame_grid(frame: Any) -> Grid:
    header = list(getattr(frame, "column_names", frame.columns))
    yield 0, list(map(str, header))
    if hasattr(frame, "itertuples"):
        rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    else:
        rows = zip(*(map(_plain, frame[name]) for name in header), strict=True)
    yield from enumerate((list(map(as_text, row)) for row in rows), 1)


def _plain(value: Any) -> Any:
    return value.as_py() if hasattr(value, "as_py") else value
