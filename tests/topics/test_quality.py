from itertools import combinations
from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from topicite.topics.inspection import top_documents, top_words
from topicite.topics.quality import topic_quality

RANDOM = np.random.default_rng(0)
TOPIC_WORD = RANDOM.dirichlet(np.ones(30), 4)
COUNTS = RANDOM.poisson(0.3, (40, 30))


def test_scores_equal_their_definitions_over_sets():
    quality = topic_quality(TOPIC_WORD, sparse.csr_array(COUNTS), n_words=6)
    for topic, weights in enumerate(TOPIC_WORD):
        top = np.argsort(-weights)[:6]
        pairs = list(combinations([set(np.flatnonzero(COUNTS[:, word])) for word in top], 2))
        npmi = [
            log(40 * len(a & b) / len(a) / len(b)) / log(40 / len(a & b)) if a & b else -1 for a, b in pairs
        ]
        assert quality.npmi[topic] == pytest.approx(np.mean(npmi))
        assert quality.umass[topic] == pytest.approx(
            np.mean([log((len(a & b) + 1) / len(a)) for a, b in pairs])
        )
        assert quality.exclusivity[topic] == pytest.approx(
            np.mean([weights[w] / sum(TOPIC_WORD[:, w]) for w in top])
        )


@given(st.data(), st.integers(0, 3), st.integers(1, 4))
def test_scores_are_always_finite(data, n_documents, n_words):
    counts = data.draw(arrays(np.int32, (n_documents, n_words), elements=st.integers(0, 1)))
    weights = data.draw(arrays(float, (2, n_words), elements=st.sampled_from([0, 0.5, 1])))
    quality = topic_quality(weights, sparse.csr_array(counts))
    assert np.isfinite(quality).all()
    assert (np.abs(quality.npmi) <= 1 + 1e-9).all()


@pytest.mark.parametrize("weight", [0, 0.6, 1])
def test_relevance_ranks_as_sievert_and_shirley_define_it(weight):
    overall = np.array([0.7, 0.1, 0.1, 0.1]) @ TOPIC_WORD
    relevance = weight * np.log(TOPIC_WORD) + (1 - weight) * np.log(TOPIC_WORD / overall)
    assert (top_words(TOPIC_WORD, 5, weight, overall) == np.argsort(-relevance)[:, :5]).all()


def test_top_documents_rest_on_words():
    shares = np.array([[0.9, 0.1], [0.8, 0.2], [0.5, 0.5], [0.3, 0.7]])
    assert top_documents(shares, np.array([1, 100, 0, 100]), 9)[0].tolist() == [1, 3, 0]
