"""Chooses a table's reader from its first bytes, and finds the wanted columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import IO, Any, Protocol, TypeGuard

from polyseme.errors import DataError
from polyseme.files import Source, StrPath, opened
from polyseme.records import Origin
from polyseme.tables.cells import MAX_ROW_CHARACTERS, Grid, as_text, column_name
from polyseme.tables.delimited import delimited_grid
from polyseme.tables.json_lines import json_grid

TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".parquet", ".xlsx", ".xls", ".ods")

_JSON = re.compile(r"\s*(\{|\[\s*(\{|\]|$))")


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
    """Each row below the header, by the names asked for, which the header may have in any case."""
    names = {column_name(name): name for name in (*required, *optional)}
    rows = read_cells(table, list(names))
    top, header = next(rows)
    found = list(map(column_name, header))
    for key, name in names.items():
        if name in required and key not in found:
            seen = ", ".join(repr(cell[:30]) for cell in header[:12] if cell)
            raise DataError(
                Origin(top.file), f"there is no column named {name!r}; the header has {seen}"
            )
        if found.count(key) > 1:
            raise DataError(top, f"two columns are named {name!r}; rename one")
    places = {name: found.index(key) for key, name in names.items() if key in found}
    for origin, cells in rows:
        if "".join(cells[len(header) :]).strip():
            raise DataError(
                origin,
                f"it has {len(cells)} cells and the header has {len(header)}; "
                "put quotes around any text that holds the separator",
            )
        if cells != header:  # Files that were joined end to end repeat it.
            cells += [""] * (len(header) - len(cells))
            yield origin, {name: cells[place] for name, place in places.items()}


def read_cells(table: Table, names: Sequence[str] = ()) -> Iterator[tuple[Origin, list[str]]]:
    """The rows that are not blank, from the one that has most of the lower-case `names` on."""
    if is_frame(table):
        yield from _filled(_frame_grid(table), "the DataFrame")
    else:
        with opened(table) as source:  # type: ignore[arg-type]
            yield from _filled(_file_grid(source, names), source.name)


def _filled(grid: Grid, file: str) -> Iterator[tuple[Origin, list[str]]]:
    rows = ((Origin(file, row), cells) for row, cells in grid if any(map(str.strip, cells)))
    first = next(rows, None)
    if first is None:
        raise DataError(Origin(file), "it is empty")
    return chain([first], rows)


def _file_grid(source: Source, names: Sequence[str]) -> Grid:
    if source.head.startswith(b"PAR1"):
        from polyseme.tables.parquet import parquet_grid

        return parquet_grid(source, names)
    if source.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from polyseme.tables.workbook import workbook_grid

        return workbook_grid(source, names)
    lines = _lines(source)
    top = []
    for line in lines:
        top.append(line)
        if line.strip():
            break
    grid = json_grid if top and _JSON.match(top[-1]) else delimited_grid
    return grid(chain(top, lines), source.name, names)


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
