"""Memory-mapped columns of numbers, lists and strings: nothing is read until it is asked for."""

from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


def mapped(folder: Path, name: str) -> NDArray[Any]:
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))


class Lists:
    """Lists of numbers, stored end to end."""

    def __init__(self, folder: Path, name: str) -> None:
        self._values = mapped(folder, name).data
        self._ends = mapped(folder, f"{name}.ends").data

    def __getitem__(self, row: int) -> memoryview:
        return self._values[self._ends[row] : self._ends[row + 1]]

    @staticmethod
    def write(folder: Path, name: str, rows: Sequence[Sequence[int]], dtype: str = "int32") -> None:
        np.save(folder / f"{name}.npy", np.array([n for row in rows for n in row], dtype))
        np.save(folder / f"{name}.ends.npy", np.cumsum([0, *map(len, rows)], dtype="int32"))


class Strings:
    """Strings, stored end to end. Searching needs them sorted."""

    def __init__(self, folder: Path, name: str) -> None:
        self._bytes = mapped(folder, name).data
        self._ends = mapped(folder, f"{name}.ends").data

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, row: int) -> str:
        return str(self._bytes[self._ends[row] : self._ends[row + 1]], "utf-8")

    def find(self, string: str) -> int | None:
        row = bisect_left(self, string)
        return row if row < len(self) and self[row] == string else None

    def starting(self, prefix: str) -> range:
        first = bisect_left(self, prefix)
        return range(first, bisect_left(self, prefix + "\U0010ffff", first))

    @staticmethod
    def write(folder: Path, name: str, rows: Sequence[str]) -> None:
        Lists.write(folder, name, [row.encode() for row in rows], "uint8")
