"""What all formats share: cells are text, and the header is the row that names most columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from polyseme.errors import DataError
from polyseme.records import Origin

#: Rows of cells, each with the number that the user's own program shows for it. A row that cannot
#: be read comes as its error, so that a caller can go on to the next.
Grid = Iterator[tuple[int, list[str] | DataError]]

HEADER_SEARCH_ROWS = 50
MAX_ROW_CHARACTERS = 64 << 20

_FORMULA = re.compile(r"(?![-+]?\d+(?:\.\d+)?\Z)'*\s*[-+=@]|'*[\t\r]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_blank(cells: Iterable[str]) -> bool:
    return not any(map(str.strip, cells))


def column_name(cell: str) -> str:
    return cell.strip().strip("\"'\ufeff").casefold()


def find_header(rows: Sequence[Sequence[str]], names: Sequence[str]) -> int:
    """Where a table begins, below any title. The first of `names` counts most."""

    def likeness(index: int) -> tuple[bool, int, bool]:
        cells = set(map(column_name, rows[index])) - {""}
        known = cells.intersection(names)
        return bool(names) and names[0] in known, len(known), bool(known) or len(cells) > 1

    return max(range(len(rows)), key=likeness, default=0)


def no_column(origin: Origin, name: str, header: Sequence[str]) -> DataError:
    seen = ", ".join(repr(cell[:30]) for cell in header[:12] if cell) or "none"
    return DataError(origin, f"there is no column named {name!r}; its columns are {seen}")


def as_text(value: Any) -> str:
    """A typed value as its user would have typed it."""
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, list | tuple):
        return "|".join(map(as_text, value))
    if hasattr(value, "tolist"):
        return as_text(value.tolist())
    return "" if value is None else str(value)


def guarded(cell: str) -> str:
    """The cell behind an apostrophe, if a spreadsheet would run it as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
