"""New documents under fixed topics: their mixtures, and how well those predict their words."""

from itertools import pairwise

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import InputError
from topicite.kernels.infer import expect_topics
from topicite.kernels.tables import aligned_zeros, padded
from topicite.topics.checks import check_memory
from topicite.topics.dirichlet import posterior_mean
from topicite.topics.threads import Threads

_PIECE = 2**21
"""Entries × topics in one piece of work."""
_NEGLIGIBLE = 1e-20


def word_weights(topic_word: Floats) -> Floats:
    """φ as `infer_mixtures` takes it: words × topics, padded, in float32 that cannot underflow."""
    weights = padded(topic_word.T)
    np.maximum(weights[:, : len(topic_word)], _NEGLIGIBLE, out=weights[:, : len(topic_word)])
    return weights


def infer_mixtures(counts: Sparse, weights: Floats, alpha: Floats, n_threads: int) -> Floats:
    """The posterior mean of θ for each row of checked counts. A row depends on no other."""
    prior = padded(alpha)
    if weights.shape != (counts.shape[1], len(prior)):
        raise InputError("The model's topics, priors and vocabulary differ in size. Fit it again.")
    ends = counts.indptr.astype(np.int64)
    words = counts.indices.astype(np.uint32)
    repeats = counts.data.astype(np.float32)
    check_memory(12 * counts.shape[0] * len(prior), "Pass fewer documents at a time.")
    expected = aligned_zeros((counts.shape[0], len(prior)), np.float32)

    def infer(rows: slice) -> None:
        own_ends = ends[rows.start : rows.stop + 1]
        shares, scratch = (aligned_zeros((n, len(prior)), np.float32) for n in (np.diff(own_ends).max(), 2))
        expect_topics(own_ends, words, repeats, weights, prior, expected[rows], shares, scratch)

    with Threads(n_threads) as threads:
        threads.each_reporting(infer, _pieces(ends, len(prior)), "Inferring topics")
    return posterior_mean(expected[:, : len(alpha)], alpha)


def split_in_half(counts: Sparse) -> tuple[Sparse, Sparse]:
    """Deal each token to one of two halves, by a coin that is the same for every model."""
    asked = np.random.Generator(np.random.SFC64(0)).binomial(counts.data, 0.5)
    asked = asked if asked.any() else counts.data
    asked = sparse.csr_array((asked, counts.indices, counts.indptr), counts.shape, copy=True)
    asked.eliminate_zeros()
    return counts - asked, asked


def log_likelihood(counts: Sparse, mixtures: Floats, weights: Floats) -> float:
    """Σ over tokens of log Σ_k θ_dk φ_kw."""
    total = 0.0
    for rows in _pieces(counts.indptr, weights.shape[1]):
        part = counts[rows].tocoo()
        chances = (mixtures[rows][part.row] * weights[part.col, : mixtures.shape[1]]).sum(axis=1)
        total += (part.data * np.log(chances)).sum()
    return float(total)


def _pieces(ends: Ints, width: int) -> list[slice]:
    n_rows = len(ends) - 1
    borders = np.searchsorted(ends, np.arange(0, ends[-1], max(1, _PIECE // width)))
    return [slice(first, stop) for first, stop in pairwise(np.unique([0, *borders, n_rows]).tolist())]
