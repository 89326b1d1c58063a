"""Sparse features. Each is known by a 64-bit key, so that no vocabulary has to be fitted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from polyseme.parts import Array

_SLOT_SHIFT = np.uint64(56)
_HASH_BITS = np.uint64(2**56 - 1)
_ODD = np.uint64(0x9E3779B97F4A7C15)


def hashed(names: Iterable[str]) -> Array:
    """The key of each name: the same on every machine and in every release."""
    digests = (
        blake2b(name.encode(errors="surrogatepass"), digest_size=8).digest() for name in names
    )
    return np.frombuffer(b"".join(digests), "<u8")


def joined(*sequence: Array) -> Array:
    """The keys of n-grams, from the keys of their first items, their second items and so on."""
    keys = sequence[0]
    for item in sequence[1:]:
        keys = (keys ^ (keys >> np.uint64(29))) * _ODD + item
    return keys


def in_slot(keys: Array, slot: int | Array) -> Array:
    """Keys marked with a number below 256, by which a member can tell kinds of feature apart."""
    return keys & _HASH_BITS | np.asarray(slot, np.uint64) << _SLOT_SHIFT


def slots(keys: Array) -> Array:
    return (keys >> _SLOT_SHIFT).astype(np.intp)


def positions(wanted: Array, among: Array) -> Array:
    """Where each wanted value stands in a sorted array, or -1."""
    if not len(among):
        return np.full(wanted.shape, -1)
    found = among.searchsorted(wanted)
    return np.where(among.take(found, mode="clip") == wanted, found, -1)


@dataclass(frozen=True, eq=False)
class Sparse:
    """Compressed rows whose columns are named by sorted `keys`, each of which is in some row.

    Plain arrays, because SciPy's checks would cost more than the work on a word with few examples.
    """

    keys: Array
    bounds: Array
    columns: Array
    values: Array

    @classmethod
    def of(cls, size: int, rows: Array, keys: Array, values: Array | None = None) -> Sparse:
        """Row `rows[i]` has `keys[i]`. A repeat counts once, with its largest value."""
        distinct, columns = np.unique(keys, return_inverse=True)
        cells = rows.astype(np.int64) << 32 | columns
        if values is None:
            cells.sort()
            cells = cells[_firsts(cells)]
            values = np.ones(len(cells), np.float32)
        else:
            order = cells.argsort()
            firsts = np.flatnonzero(_firsts(cells[order]))
            cells = cells[order[firsts]]
            values = np.maximum.reduceat(values[order], firsts).astype(np.float32)
        bounds = cells.searchsorted(np.arange(size + 1) << 32)
        return cls(distinct, bounds, cells & 0xFFFFFFFF, values)

    @classmethod
    def of_names(cls, rows: Sequence[Sequence[str]], values: Array | None = None) -> Sparse:
        owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
        return cls.of(len(rows), owners, hashed(chain.from_iterable(rows)), values)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, rows: Array) -> Sparse:
        """The rows with these numbers, without the columns that they leave empty."""
        lengths = self.bounds[rows + 1] - self.bounds[rows]
        bounds = np.concatenate([[0], lengths.cumsum()])
        cells = np.repeat(self.bounds[rows] - bounds[:-1], lengths) + np.arange(bounds[-1])
        columns = self.columns[cells]
        used = np.zeros(len(self.keys), bool)
        used[columns] = True
        return Sparse(self.keys[used], bounds, (used.cumsum() - 1)[columns], self.values[cells])

    @cached_property
    def rows(self) -> Array:
        """The row of each stored value."""
        return np.repeat(np.arange(len(self)), np.diff(self.bounds))

    @cached_property
    def matrix(self) -> csr_array:
        return csr_array((self.values, self.columns, self.bounds), (len(self), len(self.keys)))

    def matrix_over(self, keys: Array) -> csr_array:
        """The matrix with a column for each of these sorted keys, such as the training ones."""
        columns = positions(self.keys, keys)[self.columns]
        known = columns >= 0
        bounds = np.concatenate([[0], known.cumsum()])[self.bounds]
        return csr_array((self.values[known], columns[known], bounds), (len(self), len(keys)))


def _firsts(ordered: Array) -> Array:
    """True at the first of each run of equal values."""
    firsts = np.ones(len(ordered), bool)
    firsts[1:] = ordered[1:] != ordered[:-1]
    return firsts
