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
def add_votes(weights: Any, floors: Any, ballots: Csr, cubed: bool, scores: Any) -> None:
    """scores += weights @ ballots, but for the weights under each query's positive floor."""
    for query in range(len(scores)):
        for voter in range(weights.shape[1]):
            weight = weights[query, voter]
            if weight >= floors[query]:
                _add_row(ballots, voter, weight * weight * weight if cubed else weight, 0, scores[query])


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
