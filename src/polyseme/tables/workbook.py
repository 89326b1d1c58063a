"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection

from python_calamine import CalamineError, CalamineWorkbook

from polyseme.errors import DataError
from polyseme.files import Source, check_expansion
from polyseme.records import Origin
from polyseme.tables.cells import (
    HEADER_SEARCH_ROWS,
    Grid,
    as_text,
    column_name,
    find_header,
    is_blank,
)

MAX_CELLS = 30_000_000

_CELL_COLUMN = re.compile(rb"""\sr=["']([A-Z]+)\d""")
_CELL_ROW = re.compile(rb"""\sr=["'][A-Z]*(\d{1,12})""")


def workbook_grid(source: Source, names: Collection[str]) -> Grid:
    """The sheet whose header has most of `names`."""
    data = io.BytesIO(source.stream.read())
    try:
        if source.head.startswith(b"PK"):
            _check_size(data, source.name)
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        sheets = {
            name: [
                list(map(as_text, row))
                for row in book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
            ]
            for name in book.sheet_names
        }
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as e:
        cause = f"this is not a readable workbook ({e}); save it as .xlsx or CSV, with no password"
        raise DataError(Origin(source.name), cause) from e
    tops = {name: find_header(rows[:HEADER_SEARCH_ROWS], names) for name, rows in sheets.items()}
    named = {
        name: len(set(map(column_name, rows[tops[name]])).intersection(names))
        for name, rows in sheets.items()
        if rows
    }
    if not named:
        return
    sheet, *rivals = [name for name in named if named[name] == max(named.values())]
    if rivals and named[sheet]:
        cause = f"the sheets {sheet} and {rivals[0]} both hold a table; save each as its own file"
        raise DataError(Origin(source.name), cause)
    rows = enumerate(sheets[sheet][tops[sheet] :], tops[sheet] + 1)
    yield from ((row, cells) for row, cells in rows if not is_blank(cells))


def _check_size(data: io.BytesIO, file: str) -> None:
    """A sheet is read into a full rectangle, so one far-off cell can take all the memory."""
    with zipfile.ZipFile(data) as archive:
        parts = archive.infolist()
        check_expansion(file, data.getbuffer().nbytes, sum(part.file_size for part in parts))
        for part in parts:
            if "worksheets/" not in part.filename:
                continue
            markup = re.sub(rb"<(?:c|row) [^<>]*/>", b"", archive.read(part))
            columns = set(_CELL_COLUMN.findall(markup))
            width = max(map(_column_number, columns), default=0)
            height = max(map(int, _CELL_ROW.findall(markup)), default=0)
            if width * height > MAX_CELLS:
                cause = (
                    f"a sheet spans over {MAX_CELLS:,} cells; delete stray cells, or save as CSV"
                )
                raise DataError(Origin(file), cause)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters[:8])))
