import numpy as np
import pytest
from scipy.signal import lfilter

from topicite import LDA
from topicite.topics.chain import FEWEST_SWEEPS
from topicite.topics.convergence import effective_samples, has_levelled_off, r_hat, topic_stability
from topicite.topics.simulate import simulate_lda

NOISE = np.random.default_rng(0).standard_normal((4, 5000))


@pytest.mark.parametrize("correlation", [0, 0.5, 0.9])
def test_effective_samples_of_an_autoregression(correlation):
    expected = NOISE.size * (1 - correlation) / (1 + correlation)
    assert effective_samples(lfilter([1], [1, -correlation], NOISE)) == pytest.approx(expected, rel=0.15)


def test_r_hat_notices_chains_that_differ_or_drift():
    assert r_hat(NOISE) == pytest.approx(1, abs=0.002)
    assert r_hat(NOISE + np.array([[0], [0], [0], [2]])) == pytest.approx(np.sqrt(1 + 6 / 7), rel=0.02)
    assert r_hat(NOISE + np.linspace(0, 3, 5000)) > 1.1
    assert r_hat(np.ones((2, 10))) == 1


def test_a_trace_levels_off_only_once_it_stops_rising():
    trace = -np.exp(-np.arange(100) / 10) + NOISE[0, :100] / 1000
    assert not any(has_levelled_off(trace[:length]) for length in range(50))
    assert has_levelled_off(trace)
    assert not has_levelled_off(np.arange(1000.0))


def test_stability_matches_topics_whatever_their_order():
    other = np.array([[0, 0, 0.5, 0.5], [0, 1, 0, 0], [1, 0, 0, 0]])
    np.testing.assert_allclose(topic_stability(np.eye(4)[:3], [other, np.eye(4)[:3]]), [1, 1, 0.75])


def test_chains_stop_by_themselves_and_agree_on_clear_topics():
    model = LDA(3, n_chains=3).fit(simulate_lda(200, 100, 3, mean_length=50).counts)
    assert FEWEST_SWEEPS <= model.n_iter_ < 500
    assert model.converged_
    assert model.diagnostics_.r_hat < 1.5
    assert model.diagnostics_.effective_samples > 5
    assert model.diagnostics_.topic_stability.min() > 0.95


def test_topics_of_noise_are_unstable():
    model = LDA(3, n_chains=2, max_iter=80, learn_priors=None).fit(np.ones((60, 60)))
    assert model.diagnostics_.topic_stability.max() < 0.7


def test_a_run_that_stops_by_itself_keeps_samples_after_a_long_burn_in():
    model = LDA(2, burn_in=300, keep_history=True).fit([[3, 1], [0, 4]])
    assert len(model.history_) == (model.n_iter_ - 300) // 10 >= 10
