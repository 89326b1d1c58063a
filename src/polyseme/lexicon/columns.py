"""Memory-mapped columns of numbers, lists and strings: nothing is read until it is asked for."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_STRIDE = 32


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
        row = self._place(string)
        return row if row < len(self) and self[row] == string else None

    def starting(self, prefix: str) -> range:
        first = self._place(prefix)
        if first == len(self) or not self[first].startswith(prefix):
            return range(0)
        return range(first, self._place(prefix + "\U0010ffff"))

    def _place(self, string: str) -> int:
        after = bisect_left(self._landmarks, string) * _STRIDE
        return bisect_left(self, string, max(after - _STRIDE, 0), min(after, len(self)))

    @cached_property
    def _landmarks(self) -> list[str]:
        """Some of the strings, decoded, so that most steps of a search run in C."""
        return list(map(self.__getitem__, range(0, len(self), _STRIDE)))

    @staticmethod
    def write(folder: Path, name: str, rows: Sequence[str]) -> None:
        Lists.write(folder, name, [row.encode() for row in rows], "uint8")
