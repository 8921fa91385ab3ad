"""Whole numbers in few bytes, to be kept or sent."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from topicite.arrays import Ints, Sparse


def narrowed(values: Ints) -> Ints:
    """In the smallest unsigned type that holds them."""
    return values.astype(np.min_scalar_type(int(values.max(initial=0))))


@dataclass(frozen=True)
class PackedCounts:
    """A table of counts: sparse, or dense where that is smaller."""

    shape: tuple[int, int]
    values: Ints
    places: tuple[Ints, Ints] | None
    """Each value's column and each row's number of values. None if every cell has a value."""

    @classmethod
    def of(cls, table: Ints | Sparse) -> Self:
        rows = sparse.csr_array(table)
        packed = cls(
            rows.shape, narrowed(rows.data), (narrowed(rows.indices), narrowed(np.diff(rows.indptr)))
        )
        if packed.nbytes <= rows.shape[0] * rows.shape[1] * packed.values.itemsize:
            return packed
        return cls(rows.shape, narrowed(rows.toarray()), None)

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in (self.values, *(self.places or ())))

    def unpacked(self) -> Sparse:
        values = self.values.astype(np.int64)
        if self.places is None:
            return sparse.csr_array(values)
        columns, sizes = self.places
        return sparse.csr_array((values, columns, np.append(0, sizes.cumsum(dtype=np.int64))), self.shape)

    def __add__(self, other: Self) -> Self:
        return self.of(self.unpacked() + other.unpacked())
