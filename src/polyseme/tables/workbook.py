"""Excel workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence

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

_EMPTY_CELL = re.compile(rb"<(?:c|row) [^<>]*/>")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]{,99}>\s*<v>(\d{1,12})""")
_CELL_COLUMN = re.compile(rb"""\sr=["']([A-Z]+)\d""")
_CELL_ROW = re.compile(rb"""\sr=["'][A-Z]*(\d{1,12})""")


def workbook_grid(source: Source, names: Sequence[str]) -> Grid:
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
    """A sheet is read as a full rectangle with a copy of its text in each cell, however large."""
    with zipfile.ZipFile(data) as archive:
        parts = archive.infolist()
        packed, unpacked = data.getbuffer().nbytes, sum(part.file_size for part in parts)
        check_expansion(file, packed, unpacked)
        if "xl/workbook.xml" not in archive.namelist():
            raise ValueError("a zip archive of something else")
        contents = {part.filename.lower(): archive.read(part) for part in parts}
    sizes = dict(enumerate(map(len, contents.pop("xl/sharedstrings.xml", b"").split(b"</si>"))))
    for content in contents.values():
        markup = _EMPTY_CELL.sub(b"", content)
        unpacked += sum(sizes.get(int(place), 0) for place in _SHARED_TEXT.findall(markup))
        check_expansion(file, packed, unpacked)
        width = max(map(_column_number, set(_CELL_COLUMN.findall(markup))), default=0)
        height = max(map(int, _CELL_ROW.findall(markup)), default=0)
        if width * height > MAX_CELLS:
            cause = f"a sheet spans over {MAX_CELLS:,} cells; delete stray cells, or save as CSV"
            raise DataError(Origin(file), cause)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters[:8])))
