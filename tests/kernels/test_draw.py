import numpy as np
import pytest
from numba import njit
from scipy import sparse, stats

from topicite.kernels.dense import BATCH
from topicite.kernels.draw import draw
from topicite.kernels.streams import stream_key
from topicite.kernels.tables import padded
from topicite.topics.blocks import Blocks
from topicite.topics.dense_counts import DenseCounts
from topicite.topics.sparse_counts import SparseCounts
from topicite.topics.threads import Threads

KEY = stream_key("test")


@njit
def draw_many(weights, key, n):
    drawn = np.empty(n, np.int64)
    for position in range(n):
        drawn[position] = draw(weights.copy(), len(weights), key, position)
    return drawn


def p_value(drawn, weights):
    weights = np.asarray(weights, float)
    seen = np.bincount(drawn, minlength=len(weights))
    assert len(seen) == len(weights)
    assert not seen[weights == 0].any()
    return stats.chisquare(seen[weights > 0], weights[weights > 0] * len(drawn) / weights.sum()).pvalue


@pytest.mark.parametrize("size", [2, 8, 9, 100])
def test_draws_follow_the_weights_and_never_take_a_zero(size):
    weights = padded(np.random.default_rng(size).uniform(0.1, 1, size) * (np.arange(size) % 3 < 2))
    assert p_value(draw_many(weights, KEY, 200_000), weights) > 0.001


def test_neighbouring_positions_and_keys_are_independent():
    weights = np.ones(16, np.float32)
    first, second = (draw_many(weights, stream_key(0, sweep), 200_000) for sweep in (1, 2))
    assert p_value(first[::2] * 16 + first[1::2], np.ones(256)) > 0.001
    assert p_value(first * 16 + second, np.ones(256)) > 0.001


@pytest.mark.parametrize("value", [0, -1, np.nan, np.inf])
def test_a_draw_is_in_range_whatever_the_weights(value):
    drawn = draw_many(np.full(24, value, np.float32), KEY, 100)
    assert 0 <= drawn.min() <= drawn.max() < 24


@pytest.mark.parametrize("batch", [3, BATCH])
def test_each_token_of_a_batch_is_drawn_from_its_own_document_and_word(batch):
    rng, n_topics = np.random.default_rng(0), 21
    theta, phi = rng.uniform(0.2, 1, (2, 3, n_topics))
    blocks = Blocks.cut(sparse.csr_array(np.full((3, 3), 20_001)), Threads(1), batch=batch)
    counts = DenseCounts(blocks, np.zeros(len(blocks.words), np.uint16), n_topics)
    counts.sweeper(np.ones(n_topics), 1, padded(theta), padded(phi))(0, blocks.n_tokens, counts.totals, KEY)
    documents, words, topics = (array[: blocks.n_tokens].astype(int) for array in counts.tokens)
    chances = theta[:, None] * phi
    chances /= chances.sum(axis=2, keepdims=True)
    assert p_value((documents * 3 + words) * n_topics + topics, chances.ravel()) > 0.001


@pytest.mark.parametrize("kind", [DenseCounts, SparseCounts])
def test_one_token_is_drawn_from_the_collapsed_conditional(kind):
    rng, n_topics, eta = np.random.default_rng(1), 70, 0.4
    alpha = rng.uniform(0.3, 1, n_topics)
    blocks = Blocks.cut(sparse.csr_array(rng.integers(8, 16, (3, 4))), Threads(1))
    topics = rng.integers(n_topics, size=len(blocks.words), dtype=np.uint16)
    documents, words, others = (
        array[1 : blocks.n_tokens] for array in (blocks.documents, blocks.words, topics)
    )
    in_document, of_word, totals = (
        np.bincount(others[chosen], minlength=n_topics)
        for chosen in (documents == 0, words == 0, slice(None))
    )
    counts, drawn = kind(blocks, topics, n_topics), []
    for turn in range(6000):
        counts.sweeper(alpha, eta)(0, 1, counts.totals, stream_key(turn))
        drawn.append(topics[0])
    assert p_value(drawn, (in_document + alpha) * (of_word + eta) / (totals + 4 * eta)) > 0.001
