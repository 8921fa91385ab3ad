"""The samplers against the enumerated posterior of a tiny corpus, and against simulated truth."""

from itertools import product

import numpy as np
import pytest
from scipy import stats
from scipy.special import gammaln, softmax

from topicite import LDA
from topicite.kernels.dense import Priors
from topicite.topics import dense_counts, lda_sampler
from topicite.topics.convergence import topic_stability
from topicite.topics.simulate import simulate_lda

DOCUMENTS, WORDS = np.array([0, 0, 1, 1, 2, 3]), np.array([0, 1, 0, 0, 2, 3])
COUNTS = np.bincount(DOCUMENTS * 5 + WORDS, minlength=20).reshape(4, 5)
ALPHA, ETA = np.array([0.7, 1.1]), 0.6
STATES = np.array(list(product(range(2), repeat=len(WORDS))))


def log_beta(values):
    return (gammaln(values).sum(axis=-1) - gammaln(values.sum(axis=-1))).sum()


def log_joint(documents, words, topics, shape, alpha, eta):
    doc_topic, topic_word = np.zeros((shape[0], len(alpha))), np.zeros((len(alpha), shape[1]))
    np.add.at(doc_topic, (documents, topics), 1)
    np.add.at(topic_word, (topics, words), 1)
    return sum(
        log_beta(table + prior) - log_beta(0 * table + prior)
        for table, prior in ((doc_topic, alpha), (topic_word, eta))
    )


POSTERIOR = softmax([log_joint(DOCUMENTS, WORDS, state, COUNTS.shape, ALPHA, ETA) for state in STATES])


def tiny(**settings):
    return LDA(2, doc_topic_prior=ALPHA, topic_word_prior=ETA, learn_priors=None, n_jobs=1, **settings)


def p_value(thin, **settings):
    """Of the chi-square test on the states of one chain, thinned until they are about independent."""
    history = tiny(max_iter=2000 * thin, thin=thin, keep_history=True, **settings).fit(COUNTS).history_
    seen = np.bincount(history @ 2 ** np.arange(len(WORDS))[::-1], minlength=len(STATES))
    return stats.chisquare(seen, POSTERIOR * len(history)).pvalue


@pytest.mark.parametrize(("sampler", "thin"), [("collapsed", 3), ("partially-collapsed", 5), ("standard", 6)])
def test_each_exact_sampler_draws_from_the_posterior(sampler, thin):
    assert p_value(thin, sampler=sampler, schedule="exact") > 0.01


def test_the_sparse_sweep_draws_from_the_posterior(monkeypatch):
    monkeypatch.setattr(lda_sampler, "SPARSE_FROM", 1)
    assert p_value(3) > 0.01


def test_the_chi_square_test_notices_the_number_of_topics_in_place_of_the_number_of_words(monkeypatch):
    monkeypatch.setattr(dense_counts, "Priors", lambda alpha, eta, _: Priors(alpha, eta, 2 * eta))
    assert p_value(3, schedule="exact") < 1e-4


def test_the_chi_square_test_notices_a_mean_in_place_of_a_draw(monkeypatch):
    def means(counts, prior, *_, by_column=False):
        table = (counts + np.pad(prior, (0, 6))).astype(np.float32)
        return table / table.sum(axis=0 if by_column else 1, keepdims=True).clip(min=1e-9)

    monkeypatch.setattr(lda_sampler, "draw_rows", means)
    assert p_value(1, sampler="standard") < 1e-6


def test_a_tiny_corpus_gets_the_exact_chain_on_the_fast_schedule():
    fast, exact = (tiny(max_iter=50, thin=1, keep_history=True, schedule=s) for s in ("fast", "exact"))
    np.testing.assert_array_equal(fast.fit(COUNTS).history_, exact.fit(COUNTS).history_)


def test_posterior_means_equal_the_enumerated_ones():
    model = tiny(max_iter=1500, burn_in=10, thin=1).fit(COUNTS)
    in_topic = np.array([np.bincount(DOCUMENTS, state) for state in STATES])
    theta = POSTERIOR @ ((in_topic + ALPHA[1]) / (COUNTS.sum(axis=1) + ALPHA.sum()))
    of_topic = np.array([np.bincount(WORDS, state, 5) for state in STATES]) + ETA
    np.testing.assert_allclose(model.doc_topic_[:, 1], theta, atol=0.03)
    np.testing.assert_allclose(
        model.topic_word_[1], POSTERIOR @ (of_topic.T / of_topic.sum(axis=1)).T, atol=0.02
    )


@pytest.mark.parametrize("n_topics", [3, 300])
def test_the_trace_is_the_log_joint_of_the_assignments(n_topics):
    counts = np.random.default_rng(0).integers(4, size=(30, 20))
    counts[0, 0] = 90_000  # for cells too large for the histogram, and a row too long for 16 bits
    model = LDA(n_topics, max_iter=30).fit(counts)
    expected = log_joint(*model.assignments_, counts.shape, model.doc_topic_prior_, model.topic_word_prior_)
    assert model.trace_.sweeps.tolist() == [10, 20, 30]
    assert model.trace_.log_joint[-1] == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("is_sparse", [False, True])
def test_the_fast_schedule_is_as_good_as_the_exact_one(is_sparse, monkeypatch):
    """On either schedule, about one chain in three merges two topics, so the best of five is compared."""
    monkeypatch.setattr(lda_sampler, "SPARSE_FROM", 1 if is_sparse else 1000)
    truth = simulate_lda(1200, 400, 8, mean_length=80, topic_word_prior=0.05)
    settings = {"doc_topic_prior": 0.1, "topic_word_prior": 0.05, "learn_priors": None, "n_chains": 5}
    fast, exact = (
        LDA(8, schedule=s, max_iter=60, **settings).fit(truth.counts[:1000]) for s in ("fast", "exact")
    )
    blocks = fast._samplers[0].blocks
    assert blocks.slices > 2
    assert blocks.batch > 1
    recovered = [topic_stability(truth.topic_word, [model.topic_word_]).mean() for model in (fast, exact)]
    assert recovered[0] > max(0.95, recovered[1] - 0.005)
    assert fast.perplexity(truth.counts[1000:]) < 1.005 * exact.perplexity(truth.counts[1000:])


def test_inference_is_close_to_the_enumerated_posterior_mean():
    model = LDA.from_counts([[60, 30, 10], [10, 30, 60]], ALPHA, 0.01)
    words = [0, 0, 0, 1, 2, 0]
    lengths = np.column_stack([(1 - STATES).sum(axis=1), STATES.sum(axis=1)]) + ALPHA
    chances = softmax(np.log(model.topic_word_[STATES, words]).sum(axis=1) + gammaln(lengths).sum(axis=1))
    mean = chances @ lengths / lengths[0].sum()
    np.testing.assert_allclose(model.transform([np.bincount(words)])[0], mean, atol=0.01)


def test_perplexity_is_that_of_the_words_when_there_is_nothing_to_infer():
    assert LDA.from_counts(np.ones((3, 7)), 1, 1).perplexity(np.full((4, 7), 3)) == pytest.approx(7)


def test_perplexity_does_not_see_the_half_that_it_scores():
    """With a topic for each word, a document's only token would predict itself."""
    model = LDA.from_counts(np.eye(10) * 1000, 1e-3, 1e-3)
    assert model.perplexity(np.tile(np.eye(10), (5, 1))) == pytest.approx(10)
