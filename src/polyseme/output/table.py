"""A table for people to read, coloured on a terminal. Rows are shown as they come."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import IO, Any

from rich.cells import cell_len, set_cell_size
from typer import style

from polyseme.messages import printable
from polyseme.output.writer import Writer, to_bytes

_NUMBERS = ("start", "end", "confidence", "share")
_BELOW = ("candidates", "explanation")
_COLOURS = {"label": "cyan", "domain": "cyan"}
_NARROWEST_GLOSS = 24

#: The cells of a row, and the notes below it.
Row = tuple[list[str], list[str]]


class Table(Writer):
    suffix = ".txt"

    @property
    def columns(self) -> list[str]:
        return [name for name in self.fields if name not in _BELOW]

    def encode(self, records: Sequence[Any]) -> list[Row]:
        columns = self.columns
        return [
            ([_cell(getattr(record, name)) for name in columns], list(self._notes(record)))
            for record in records
        ]

    def write(self, chunks: Iterable[list[Row]], file: IO[bytes]) -> None:
        terminal = file.isatty()
        colour = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        screen = shutil.get_terminal_size().columns if terminal else None
        widths: list[int] = []
        for rows in filter(None, chunks):
            lines = []
            cells = zip(self.columns, *(row for row, _ in rows), strict=True)
            needed = [max(map(cell_len, column)) for column in cells]
            if widths:
                widths = list(map(max, widths, needed, strict=True))
            else:
                widths = needed
                header = "  ".join(self._padded(self.columns, widths, screen)).rstrip()
                lines.append(style(header, bold=True, underline=True) if colour else header)
            for row, notes in rows:
                padded = self._padded(row, widths, screen)
                if colour:
                    padded = list(map(_coloured, self.columns, padded, strict=True))
                lines.append("  ".join(padded).rstrip())
                lines += (style(f"    {n}", dim=True) if colour else f"    {n}" for n in notes)
            super().write([to_bytes("\n".join(lines) + "\n")], file)

    def _padded(self, row: list[str], widths: list[int], screen: int | None) -> list[str]:
        padded = []
        for name, cell, width in zip(self.columns, row, widths, strict=True):
            if name == "gloss" and screen:
                room = max(screen - sum(widths) + width - 2 * len(widths), _NARROWEST_GLOSS)
                width = min(width, room)
                cell = cell if cell_len(cell) <= width else set_cell_size(cell, width - 1) + "…"
            padded.append(cell.rjust(width) if name in _NUMBERS else set_cell_size(cell, width))
        return padded

    def _notes(self, record: Any) -> Iterator[str]:
        if "candidates" in self.fields:
            yield from (f"{_cell(p)}  {_cell(label)}" for label, p in record.candidates or ())
        if "explanation" in self.fields:
            for name, value in (record.explanation or {}).items():
                yield f"{_cell(name)}: {_cell(value)}"


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, Mapping):
        return " ".join(map(_cell, value.values()))
    if isinstance(value, list | tuple):
        return "; ".join(map(_cell, value))
    return "-" if value is None else printable(str(value))


def _coloured(name: str, cell: str) -> str:
    if name == "confidence" and cell.strip() != "-":
        return style(
            cell, "green" if float(cell) >= 0.8 else "yellow" if float(cell) >= 0.5 else "red"
        )
    return style(cell, _COLOURS.get(name), bold=name == "text" or None, dim=name == "gloss" or None)
