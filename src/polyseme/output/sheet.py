"""The table that `suggest` writes for a person to fill in."""

import codecs
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from polyseme.errors import PolysemeError
from polyseme.files import replacing
from polyseme.output.lines import Csv, JsonLines
from polyseme.tables import rows_or_errors

# Without the mark, Excel reads UTF-8 as its local code page.
_KINDS = {".csv": (Csv, codecs.BOM_UTF8), ".jsonl": (JsonLines, b"")}


def check_sheet(path: Path) -> None:
    """Refuse a name that we cannot write, or a table that someone has begun to label."""
    if path.suffix.lower() not in _KINDS:
        raise PolysemeError(f"cannot write {path}; end its name in {' or '.join(_KINDS)}")
    if not path.is_file() or not path.stat().st_size:
        return
    try:
        rows = [row for _, row in rows_or_errors(path, ["label"], [])]
    except PolysemeError:
        return
    if any(isinstance(row, Exception) or row["label"].strip() for row in rows):
        raise PolysemeError(f"{path} already holds labels; give the new table another name")


def write_sheet(rows: Sequence[Any], path: Path) -> None:
    kind, opening = _KINDS[path.suffix.lower()]
    writer = kind(rows[0]._fields)
    with replacing(path) as file:
        file.write(opening)
        writer.write([writer.encode(rows)], file)
