"""Figures laid out for a terminal."""

from collections.abc import Iterable, Sequence

from polyseme.messages import printable


def table(rows: Iterable[Sequence[object]], left: int = 1) -> str:
    """Aligned columns, the first `left` of them to the left. A float is shown to one decimal."""
    cells = [
        [f"{cell:.1f}" if isinstance(cell, float) else printable(str(cell)) for cell in row]
        for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column < left else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    )
