"""What executors compute, without a cluster."""

import itertools
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse, stats
from scipy.special import gammaln, softmax

from topicite.spark.packing import PackedCounts
from topicite.spark.shard import Round, Shard

TABLES = arrays(np.int64, (7, 5), elements=st.sampled_from([0, 0, 0, 1, 255, 256, 70_000, 2**40]))


@given(TABLES, TABLES)
def test_packed_counts_add_up_without_overflow(first, second):
    total = PackedCounts.of(first) + PackedCounts.of(second)
    assert (total.unpacked().toarray() == first + second).all()


def test_counts_travel_in_whichever_form_is_smaller():
    assert PackedCounts.of(np.ones((100, 100), int)).nbytes == 100 * 100
    assert PackedCounts.of(np.eye(100, dtype=int)).nbytes == 3 * 100


def two_shards(counts, is_collapsed):
    return [Shard.of(counts[number::2], number, 0, is_collapsed) for number in range(2)]


@pytest.mark.parametrize("is_collapsed", [True, False])
def test_a_task_can_be_repeated_and_reports_only_its_own_tokens(truth, is_collapsed):
    shard, other = two_shards(truth.counts, is_collapsed)
    start = shard.start(4)
    told = Round(range(3), (start.summary + other.start(4).summary).word_topic, np.full(4, 0.1), 0.01)
    before = pickle.dumps((shard, start, told))
    first, again = shard.resample(start.topics, told), shard.resample(start.topics, told)
    assert pickle.dumps((shard, start, told)) == before
    assert (first.topics == again.topics).all()
    assert (first.topics != start.topics).mean() > 0.5
    tokens, recounted = slice(shard.packed.n_tokens), np.zeros((120, 4), int)
    np.add.at(recounted, (shard.packed.words[tokens], first.topics[tokens]), 1)
    assert (first.summary.word_topic.unpacked().toarray() == recounted).all()


def test_shards_of_the_same_documents_draw_differently(truth):
    first, second = (Shard.of(truth.counts, number, 0, True) for number in range(2))
    start = first.start(4)
    told = Round(range(1), start.summary.word_topic, np.full(4, 0.1), 0.01)
    assert (first.resample(start.topics, told).topics != second.resample(start.topics, told).topics).any()


def test_the_partially_collapsed_round_keeps_the_enumerated_posterior():
    """States drawn from the posterior must still follow it after both shards have swept on their own."""
    alpha, eta, draws = np.array([0.7, 1.2]), 0.2, 600
    shards = two_shards(sparse.csr_array([[1, 1], [1, 1]]), is_collapsed=False)
    states = np.array(list(itertools.product(range(2), repeat=4))).reshape(-1, 2, 2)  # document × word
    members = np.eye(2, dtype=int)[states]
    doc_topic, word_topic = members.sum(axis=2), members.sum(axis=1)
    posterior = softmax(
        gammaln(doc_topic + alpha).sum(axis=(1, 2))
        + gammaln(word_topic + eta).sum(axis=(1, 2))
        - gammaln(word_topic.sum(axis=1) + 2 * eta).sum(axis=1)
    )
    found = np.zeros((2, 2, 2, 2))
    for draw, state in enumerate(np.random.default_rng(0).choice(16, draws, p=posterior)):
        told = Round(range(2 * draw, 2 * draw + 2), PackedCounts.of(word_topic[state]), alpha, eta)
        after = [
            shard.resample(np.resize(topics, len(shard.packed.words)), told).topics[:2]
            for shard, topics in zip(shards, states[state], strict=True)
        ]
        found[*np.concatenate(after)] += 1
    assert stats.chisquare(found.ravel(), draws * posterior).pvalue > 0.001
