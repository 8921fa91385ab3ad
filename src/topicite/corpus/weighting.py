"""Term weights on sparse matrices whose rows are texts. Nothing here changes its argument."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Mask, Sparse


def from_lists(rows: Sequence[Sequence[int]], width: int) -> Sparse:
    """Ones at the listed columns of each row, however often a column is listed."""
    columns = np.array([column for row in rows for column in row], np.int32)
    return binary(
        from_entries(np.repeat(np.arange(len(rows)), [len(row) for row in rows]), columns, (len(rows), width))
    )


def from_entries(rows: Ints, columns: Ints, shape: tuple[int, int], values: Floats | None = None) -> Sparse:
    """Repeated entries add up. Without `values`, each is a one."""
    data = np.ones(len(rows), np.float32) if values is None else values.astype(np.float32)
    return sparse.csr_array((data, (rows.astype(np.int32), columns.astype(np.int32))), shape)


def row_sizes(matrix: Sparse) -> Ints:
    return np.diff(matrix.indptr)


def column_sizes(matrix: Sparse) -> Ints:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def row_of_entries(matrix: Sparse) -> Ints:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), row_sizes(matrix))


def transposed(matrix: Sparse) -> Sparse:
    return matrix.T.tocsr()


def with_values(matrix: Sparse, values: Floats) -> Sparse:
    """The same entries with other values; those that become zero are dropped."""
    result = sparse.csr_array(
        (values.astype(np.float32), matrix.indices.copy(), matrix.indptr.copy()), matrix.shape
    )
    result.eliminate_zeros()
    return result


def mapped(matrix: Sparse, function: Callable[[Floats], Floats]) -> Sparse:
    return with_values(matrix, function(matrix.data))


def binary(matrix: Sparse) -> Sparse:
    return mapped(matrix, np.sign)


def sublinear(counts: Sparse) -> Sparse:
    """1 + log of each count. A fraction of one occurrence stays as it is."""
    return mapped(counts, lambda values: np.minimum(values, 1) + np.log(np.maximum(values, 1)))


def scale_rows(matrix: Sparse, factors: Floats | Mask) -> Sparse:
    return with_values(matrix, matrix.data * np.repeat(factors.astype(np.float32), row_sizes(matrix)))


def scale_columns(matrix: Sparse, factors: Floats | Mask) -> Sparse:
    return with_values(matrix, matrix.data * factors.astype(np.float32)[matrix.indices])


def row_norms(matrix: Sparse) -> Floats:
    """Never zero, so that they can divide."""
    squares = sparse.csr_array((np.square(matrix.data), matrix.indices, matrix.indptr), matrix.shape)
    return np.sqrt(squares @ np.ones(matrix.shape[1], np.float32) + np.float32(1e-12))


def unit_rows(matrix: Sparse) -> Sparse:
    return scale_rows(matrix, 1 / row_norms(matrix))


def inverse_frequencies(counts: Sparse) -> Floats:
    """Smoothed IDF. Empty rows are not counted as texts."""
    texts = np.count_nonzero(row_sizes(counts))
    return (1 + np.log((1 + texts) / (1 + column_sizes(counts)))).astype(np.float32)


def tf_idf(counts: Sparse, idf: Floats) -> Sparse:
    """Rows of unit length."""
    return unit_rows(scale_columns(sublinear(counts), idf))


def bm25(counts: Sparse, saturation: float = 1.2, length_weight: float = 0.75) -> Sparse:
    """Each entry's BM25 weight, in Lucene's form; the two settings are its k1 and b."""
    lengths, holders = counts.sum(axis=1), column_sizes(counts)
    texts = max(int(np.count_nonzero(lengths)), 1)
    damping = saturation * (1 - length_weight + length_weight * lengths * texts / max(lengths.sum(), 1))
    idf = np.log1p((texts - holders + 0.5) / (holders + 0.5)).astype(np.float32)
    saturated = counts.data / (counts.data + np.repeat(damping.astype(np.float32), row_sizes(counts)))
    return with_values(counts, saturated * idf[counts.indices])


def keep_largest(matrix: Sparse, count: int) -> Sparse:
    """Each row's `count` largest entries, and any that tie with the last."""
    values, ends = matrix.data.copy(), matrix.indptr
    for row in np.flatnonzero(row_sizes(matrix) > count):
        entries = values[ends[row] : ends[row + 1]]
        entries[entries < np.partition(entries, -count)[-count]] = 0
    return with_values(matrix, values)


def used_columns(matrix: Sparse) -> tuple[Ints, Sparse]:
    """The columns that have entries, and the matrix of those alone."""
    used, renumbered = np.zeros(matrix.shape[1], bool), np.empty(matrix.shape[1], np.int32)
    used[matrix.indices] = True
    columns = np.flatnonzero(used)
    renumbered[columns] = np.arange(len(columns))
    entries = matrix.data, renumbered[matrix.indices], matrix.indptr
    return columns, sparse.csr_array(entries, (matrix.shape[0], len(columns)))
