"""The arithmetic that signals share. Scores are dense, queries x works or queries x texts."""

from collections.abc import Callable, Iterable

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.corpus.weighting import scale_columns, tf_idf, transposed
from topicite.kernels.largest import find_largest
from topicite.kernels.postings import Csr, add_matches, add_scaled, add_weighted_rows, take_roots

_VOTERS = 100
_TINY = np.finfo(np.float32).tiny


def cosine_postings(counts: Sparse, idf: Floats) -> Sparse:
    """Terms x texts. A query's sublinear counts times this are its TF-IDF cosines, but for its own length."""
    return transposed(scale_columns(tf_idf(counts, idf), idf))


def match(queries: Sparse, postings: Sparse, squarings: int = 0) -> Floats:
    """queries @ postings. Squaring the postings, once or twice, lets the best term speak for the query."""
    scores = _empty_product(queries, postings)
    add_matches(_parts(queries), _parts(postings), squarings, scores)
    return scores


def spread(weights: Floats, matrix: Sparse) -> Floats:
    """weights @ matrix, for dense weights that are often zero."""
    scores = _empty_product(weights, matrix)
    add_weighted_rows(weights, _parts(matrix), scores)
    return scores


def best_columns(scores: Floats, count: int) -> Ints:
    """For each row, the columns of its `count` highest scores, in no order. Ties go to the earlier one."""
    columns = np.tile(np.arange(min(count, scores.shape[1])), (len(scores), 1))
    if 0 < count < scores.shape[1]:
        find_largest(np.ascontiguousarray(scores), columns)
    return columns


def only_best(scores: Floats, count: int, weigh: Callable[[Floats], Floats]) -> Sparse:
    """Each row's `count` highest scores, turned into weights."""
    columns = np.sort(best_columns(scores, count)).astype(np.int32)
    weights = weigh(np.take_along_axis(scores, columns, axis=1))
    ends = np.arange(len(scores) + 1, dtype=np.int32) * columns.shape[1]
    return sparse.csr_array((weights.ravel(), columns.ravel(), ends), scores.shape)


def votes(similarities: Floats, ballots: Sparse) -> Floats:
    """The texts most like each query vote for what they cite, the closest with by far the most weight."""
    return relative(match(only_best(similarities, _VOTERS, lambda closest: closest**3), ballots))


def relative(scores: Floats, squarings: int = 0) -> Floats:
    """From 0 to 1, against each query's best, so that one weight suits any library and any length of text.

    It overwrites the scores, and undoes the `squarings` of `match`.
    """
    take_roots(scores, scores.max(axis=1, initial=_TINY), 1 + squarings)
    return scores


def rooted(scores: Floats, times: int) -> Floats:
    """Overwrite the scores with their square roots, taken so many times."""
    take_roots(scores, np.ones(len(scores), np.float32), times)
    return scores


def blend(start: Floats, parts: Iterable[tuple[Floats, float]], queries: int) -> Floats:
    """The row `start`, plus each part times its weight. A part may have one row for all queries."""
    total = np.tile(start, (queries, 1))
    for values, weight in parts:
        if values.shape not in (total.shape, (1, len(start))):
            raise ValueError(f"Cannot add scores of shapes {values.shape} and {total.shape}.")
        add_scaled(np.ascontiguousarray(values, np.float32), np.float32(weight), total)
    return total


def _empty_product(left: Floats | Sparse, right: Sparse) -> Floats:
    if left.shape[1] != right.shape[0]:  # the kernels check nothing
        raise ValueError(f"Cannot multiply matrices of shapes {left.shape} and {right.shape}.")
    return np.zeros((left.shape[0], right.shape[1]), np.float32)


def _parts(matrix: Sparse) -> Csr:
    """Always of the same types, so that each kernel is compiled once."""
    ends, columns = matrix.indptr.astype(np.int32, copy=False), matrix.indices.astype(np.int32, copy=False)
    return Csr(ends, columns, matrix.data.astype(np.float32, copy=False))
