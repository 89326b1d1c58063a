"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from polyseme.errors import DataError
from polyseme.records import Origin
from polyseme.tables.cells import (
    HEADER_SEARCH_ROWS,
    MAX_ROW_CHARACTERS,
    Grid,
    find_header,
    is_blank,
    unguarded,
)

# A header may hold commas when tabs or semicolons separate it, but hardly the reverse.
_SEPARATORS = "\t;,|"


def delimited_grid(lines: Iterator[str], file: str, names: Sequence[str]) -> Grid:
    top = list(islice(lines, HEADER_SEARCH_ROWS))
    if not top:
        return
    row = find_header([re.split(f"[{_SEPARATORS}]", line) for line in top], names)
    dialect = _dialect(top[row])
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    taken: list[str] = []

    def noted(line: str) -> str:
        taken.append(line)
        return line

    reader = csv.reader(map(noted, chain(top[row:], lines)), strict=True, **dialect)
    while True:
        try:
            for cells in reader:
                taken.clear()
                row += 1
                if cells == [""] or not is_blank(cells):  # A quoted "" is an empty text.
                    yield row, list(map(unguarded, cells))
            return
        except csv.Error as error:
            cause = (
                f"a quotation mark is out of place ({error}); "
                'put the whole cell in quotes, and write each " inside it as ""'
            )
        if dialect["delimiter"] in "\t\0":
            # Such files are often not quoted at all, and then their quotes are the text's own.
            for line in taken:
                row += 1
                yield row, line.rstrip("\r\n").split(dialect["delimiter"])
        else:
            yield row + 1, DataError(Origin(file, row + 1), cause)
            row += len(taken)
        taken.clear()


def _dialect(header: str) -> dict[str, Any]:
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    try:
        # Quotes mislead the sniffer, and take it quadratic time.
        dialect = sniffer.sniff(re.sub("[\"']", "", header[:1000]).strip("\r\n"), _SEPARATORS)
    except csv.Error:
        return {"delimiter": "\0"}  # One column.
    return {"delimiter": dialect.delimiter, "skipinitialspace": dialect.skipinitialspace}
