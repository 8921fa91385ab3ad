"""Making the arrays that sweeps work on, and summing them up."""

from typing import Any

import numpy as np

from topicite.kernels.compiler import kernel
from topicite.kernels.vectors import LANES

_CACHE_LINE = 64


def padded_width(n_topics: int) -> int:
    return -(-n_topics // LANES) * LANES


def aligned_zeros(shape: tuple[int, ...], dtype: Any) -> Any:
    """Zeros that start a cache line, so that no vector straddles two, and share none with other threads."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 2 * _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


def padded(values: Any, dtype: Any = np.float32) -> Any:
    """An aligned copy, with zeros after the last topic."""
    copy = aligned_zeros((*values.shape[:-1], padded_width(values.shape[-1])), dtype)
    copy[..., : values.shape[-1]] = values
    return copy


@kernel
def deal_tokens(
    rows: Any,
    columns: Any,
    counts: Any,
    block_of: Any,
    starts: Any,
    lanes: int,
    cursors: Any,
    to_rows: Any,
    to_columns: Any,
) -> None:
    """Expand the entries of a matrix into tokens, each in the block of its column.

    Within a block, neighbours end up `lanes` apart. `cursors` starts as two copies of `starts`.
    """
    for entry in range(len(counts)):
        row, column = rows[entry], columns[entry]
        block = block_of[column]
        place = cursors[0, block]
        for _ in range(counts[entry]):
            to_rows[place], to_columns[place] = row, column
            place += lanes
            if place >= starts[block + 1]:
                cursors[1, block] += 1
                place = cursors[1, block]
        cursors[0, block] = place


@kernel
def tally_small(table: Any, times: Any) -> None:
    """Add to `times[count, column]` for each cell. The last row takes all the larger counts."""
    most = np.uint32(len(times) - 1)
    for row in range(table.shape[0]):
        for column in range(table.shape[1]):
            times[min(np.uint32(table[row, column]), most), column] += 1
