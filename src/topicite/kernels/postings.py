"""Dense scores from sparse postings. SciPy would build a sparse product first, at five times the cost.

All values are float32.
"""

from typing import Any, NamedTuple

import numpy as np

from topicite.kernels.compiler import helper, kernel


class Csr(NamedTuple):
    ends: Any
    columns: Any
    values: Any


@kernel
def add_matches(queries: Csr, postings: Csr, squarings: int, scores: Any) -> None:
    """scores += queries @ postings, with each posting squared up to twice."""
    for query in range(len(scores)):
        for entry in range(queries.ends[query], queries.ends[query + 1]):
            _add_row(postings, queries.columns[entry], queries.values[entry], squarings, scores[query])


@kernel
def add_weighted_rows(weights: Any, matrix: Csr, scores: Any) -> None:
    """scores += weights @ matrix, for dense weights that are often zero."""
    for query in range(len(scores)):
        for row in range(weights.shape[1]):
            if weights[query, row]:
                _add_row(matrix, row, weights[query, row], 0, scores[query])


@kernel
def add_scaled(values: Any, weight: Any, scores: Any) -> None:
    """scores += weight * values, where `values` may have one row for all."""
    for query in range(len(scores)):
        own, row = scores[query], values[min(query, len(values) - 1)]
        for column in range(len(own)):
            own[column] += weight * row[column]


@kernel
def take_roots(scores: Any, bests: Any, roots: int) -> None:
    """Divide each row by its best, and take so many square roots, at least one."""
    for query in range(len(scores)):
        own, scale = scores[query], np.float32(1) / bests[query]
        for column in range(len(own)):
            own[column] = np.sqrt(own[column] * scale)
        for _ in range(roots - 1):
            for column in range(len(own)):
                own[column] = np.sqrt(own[column])


@helper
def _add_row(matrix: Csr, row: int, weight: Any, squarings: int, scores: Any) -> None:
    for entry in range(np.uint64(matrix.ends[row]), np.uint64(matrix.ends[row + 1])):
        value = matrix.values[entry]
        if squarings > 0:
            value *= value
        if squarings > 1:
            value *= value
        scores[np.uint64(matrix.columns[entry])] += weight * value
