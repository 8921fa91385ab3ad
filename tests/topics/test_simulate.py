import numpy as np
import pytest
from scipy import stats

from topicite.corpus.tokens import Tokenizer
from topicite.corpus.vocabulary import Vocabulary
from topicite.errors import InputError
from topicite.topics.simulate import simulate_lda


def test_counts_follow_the_truth():
    drawn = simulate_lda(20, 15, 3, mean_length=3000, doc_topic_prior=1, topic_word_prior=2)
    counts = drawn.counts.toarray()
    expected = counts.sum(axis=1, keepdims=True) * (drawn.doc_topic @ drawn.topic_word)
    assert stats.chisquare(counts.ravel(), expected.ravel(), ddof=19).pvalue > 0.001


def test_token_topics_line_up_with_the_tokens():
    drawn = simulate_lda(200, 15, 3, mean_length=200, topic_word_prior=0.5)
    words = np.repeat(drawn.counts.indices, drawn.counts.data)
    for topic, weights in enumerate(drawn.topic_word):
        own = words[drawn.token_topics == topic]
        assert np.bincount(own, minlength=15) / len(own) == pytest.approx(weights, abs=0.02)


def test_lengths_are_poisson():
    lengths = simulate_lda(5000, 10, 1, mean_length=7).counts.sum(axis=1)
    assert (lengths.mean(), lengths.var()) == pytest.approx((7, 7), rel=0.06)


def test_a_shared_mixture():
    assert len(np.unique(simulate_lda(9, shared_mixture=True).doc_topic, axis=0)) == 1


def test_the_texts_count_back_to_the_matrix():
    drawn = simulate_lda(30, 120, 2, mean_length=2)
    assert (Vocabulary(Tokenizer(), drawn.words, drawn.words).count(drawn.texts()) != drawn.counts).nnz == 0


@pytest.mark.parametrize(
    "settings", [{"n_components": 0}, {"doc_topic_prior": np.nan}, {"mean_length": 1e12}]
)
def test_bad_settings(settings):
    with pytest.raises(InputError):
        simulate_lda(**settings)
