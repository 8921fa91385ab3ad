"""The Dirichlet posterior of a table of counts: its mean, and draws from it."""

from typing import Any

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints
from topicite.topics.interrupts import allow_interrupt
from topicite.topics.threads import Threads

_CELLS_PER_STREAM = 2**16
_NEGLIGIBLE = 1e-18
"""Smaller probabilities are raised to this, so that a product of two is still a normal float32."""


def plus_prior(counts: Any, prior: Floats | float) -> Floats:
    """Dense or sparse counts, as a new dense array with the prior added to each row."""
    values = counts.astype(float).toarray(order="C") if sparse.issparse(counts) else counts.astype(float)
    values += prior
    return values


def posterior_mean(counts: Any, prior: Floats | float) -> Floats:
    """One distribution for each row."""
    values = plus_prior(counts, prior)
    values /= values.sum(axis=1, keepdims=True)
    return values


def draw_rows(
    counts: Ints, prior: Floats, threads: Threads, *path: int | str, by_column: bool = False
) -> Floats:
    """A draw from Dir(counts + prior) for each row, or each column, as float32 in a table like `counts`.

    The table has a column for each entry of `prior`, then padding. `path` names the random streams.
    """
    from topicite.kernels.streams import generator
    from topicite.kernels.tables import aligned_zeros

    table = aligned_zeros(counts.shape, np.float32)
    gammas = np.empty((len(counts), len(prior)))
    rows = max(1, _CELLS_PER_STREAM // len(prior))

    def draw(first: int) -> None:
        allow_interrupt()
        part = slice(first, first + rows)
        generator(*path, first).standard_gamma(counts[part, : len(prior)] + prior, out=gammas[part])

    threads.each(draw, range(0, len(counts), rows))
    gammas += np.finfo(float).tiny  # with a tiny prior and no counts, every gamma can underflow
    gammas /= gammas.sum(axis=0 if by_column else 1, keepdims=True)
    np.maximum(gammas, _NEGLIGIBLE, out=table[:, : len(prior)], casting="same_kind")
    return table
