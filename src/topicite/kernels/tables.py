"""Making the arrays that sweeps work on, and summing them up."""

import math
from typing import Any

import numpy as np

from topicite.kernels.compiler import kernel
from topicite.kernels.vectors import LANES

_CACHE_LINE = 64


def padded_width(n_topics: Any, multiple: int = LANES) -> Any:
    return -(-n_topics // multiple) * multiple


def aligned_zeros(shape: tuple[int, ...], dtype: Any) -> Any:
    """Zeros that start a cache line, so that no vector straddles two, and share none with other threads."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 2 * _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


def padded(values: Any, dtype: Any = np.float32, multiple: int = LANES) -> Any:
    """An aligned copy, with zeros after the last topic."""
    copy = aligned_zeros((*values.shape[:-1], padded_width(values.shape[-1], multiple)), dtype)
    copy[..., : values.shape[-1]] = values
    return copy


@kernel
def measure_pieces(ends: Any, columns: Any, counts: Any, slice_of: Any, sizes: Any) -> None:
    """Add up each row of a CSR matrix within each slice of the columns."""
    for row in range(len(ends) - 1):
        for entry in range(np.uint64(ends[row]), np.uint64(ends[row + 1])):
            sizes[row, slice_of[np.uint64(columns[entry])]] += counts[entry]


@kernel
def deal_tokens(
    ends: Any,
    columns: Any,
    counts: Any,
    slice_of: Any,
    first_row: int,
    apart: int,
    cursors: Any,
    to_rows: Any,
    to_columns: Any,
) -> None:
    """Expand some rows of a CSR matrix into tokens, in one block for each slice of the columns.

    Neighbours end up `apart` places apart, and at a block's end the dealing starts again, one place further
    in. `cursors` has a row for each block, which starts as its (start, start, stop).
    """
    for row in range(len(ends) - 1):
        for entry in range(np.uint64(ends[row]), np.uint64(ends[row + 1])):
            column = np.uint64(columns[entry])
            block = slice_of[column]
            place = cursors[block, 0]
            for _ in range(counts[entry]):
                to_rows[np.uint64(place)], to_columns[np.uint64(place)] = first_row + row, column
                place += apart
                if place >= cursors[block, 2]:
                    cursors[block, 1] += 1
                    place = cursors[block, 1]
            cursors[block, 0] = place


@kernel
def tally_small(table: Any, times: Any) -> None:
    """Add to `times[count, column]` for each cell. The last row takes all the larger counts."""
    most = np.uint32(len(times) - 1)
    for row in range(table.shape[0]):
        for column in range(table.shape[1]):
            times[min(np.uint32(table[row, column]), most), column] += 1
