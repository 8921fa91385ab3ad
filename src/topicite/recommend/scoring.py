"""The arithmetic that signals share. Scores are dense, queries x works or queries x texts."""

from collections.abc import Iterable

import numpy as np

from topicite.arrays import Floats, Sparse
from topicite.corpus.weighting import scale_columns, tf_idf, transposed
from topicite.kernels.postings import Csr, add_matches, add_scaled, add_votes, take_roots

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


def spread(weights: Floats, ballots: Sparse) -> Floats:
    """weights @ ballots, for dense weights that are not negative and often zero."""
    scores = _empty_product(weights, ballots)
    add_votes(weights, np.full(len(weights), _TINY), _parts(ballots), False, scores)
    return scores


def votes(similarities: Floats, ballots: Sparse) -> Floats:
    """The texts most like each query vote for what they cite, the closest with by far the most weight."""
    last = -min(_VOTERS, similarities.shape[1])
    floors = np.array([max(np.partition(row, last)[last], _TINY) for row in similarities], np.float32)
    scores = _empty_product(similarities, ballots)
    add_votes(similarities, floors, _parts(ballots), True, scores)
    return relative(scores)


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
