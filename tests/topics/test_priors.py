import numpy as np
import pytest
from scipy import optimize, special, stats

from topicite import LDA
from topicite.topics import priors
from topicite.topics.convergence import effective_samples
from topicite.topics.priors import Tally
from topicite.topics.simulate import simulate_lda

ALPHA = np.array([0.2, 1.0, 3.0])


def tables(alpha, lengths, rng):
    gammas = np.maximum(rng.standard_gamma(alpha, (len(lengths), len(alpha))), 1e-300)
    return rng.multinomial(lengths, gammas / gammas.sum(axis=1, keepdims=True))


TABLE = tables(ALPHA, np.arange(200) * 4, np.random.default_rng(0))


def test_the_evidence_is_the_dirichlet_multinomial_of_an_ordered_sample():
    lengths = TABLE.sum(axis=1)
    orders = special.gammaln(lengths + 1).sum() - special.gammaln(TABLE + 1).sum()
    expected = stats.dirichlet_multinomial.logpmf(TABLE[1:], ALPHA, lengths[1:]).sum() - orders
    assert Tally.of_rows(TABLE).log_evidence(ALPHA) == pytest.approx(expected)
    assert (Tally.of_rows(TABLE[:70]) + Tally.of_rows(TABLE[70:])).log_evidence(ALPHA) == pytest.approx(
        expected
    )


def test_minka_reaches_the_maximum_of_the_evidence():
    tally, each, one = Tally.of_rows(TABLE), np.ones(3), 1.0
    for _ in range(10):
        each, one = priors.minka_per_category(tally, each), priors.minka_symmetric(tally, one)
    best = optimize.minimize(lambda x: -tally.log_evidence(np.exp(x)), np.zeros(3), method="Nelder-Mead")
    np.testing.assert_allclose(each, np.exp(best.x), rtol=0.002)
    best = optimize.minimize_scalar(lambda x: -tally.log_evidence(float(x)), bounds=(0.01, 10))
    assert one == pytest.approx(best.x, rel=0.002)


def geweke_scores(symmetric):
    """Drawing counts given α and α given counts, in turn, must leave α with its Gamma(1, 1) prior."""
    rng, alpha, draws = np.random.default_rng(1), np.ones(2), []
    for _ in range(4000):
        alpha, _ = priors.metropolis(Tally.of_rows(tables(alpha, [2, 3, 5], rng)), alpha, symmetric, rng)
        draws.append(alpha)
    uniforms = stats.expon.cdf(draws).T
    moments = [(uniforms[0], 1 / 2), (uniforms[1] ** 2, 1 / 3), (uniforms.prod(axis=0), 1 / (4 - symmetric))]
    return [(x.mean() - mean) / x.std() * np.sqrt(effective_samples(x[None])) for x, mean in moments]


@pytest.mark.parametrize("symmetric", [False, True])
def test_the_step_on_alpha_passes_the_geweke_test(symmetric):
    assert np.abs(geweke_scores(symmetric)).max() < 3


def test_the_geweke_test_notices_a_missing_jacobian(monkeypatch):
    monkeypatch.setattr(priors, "HYPERPRIOR_SHAPE", priors.HYPERPRIOR_SHAPE - 1)
    assert np.abs(geweke_scores(False)).max() > 6


def test_the_step_on_alpha_reaches_a_narrow_posterior_from_afar():
    small, rng = Tally.of_rows(TABLE), np.random.default_rng(0)
    large = Tally(3, small.cells * [[1], [1], [10**6]], small.totals * [[1], [10**6]])
    alpha, *_ = priors.learn("metropolis-symmetric", large, large, np.full(3, 5.0), 1, rng, steps=150)
    assert alpha[0] == pytest.approx(priors.minka_symmetric(small, 0.5), rel=0.02)


@pytest.mark.parametrize("rule", ["minka", "metropolis", "metropolis-symmetric"])
def test_each_rule_recovers_the_simulated_priors(rule):
    counts = simulate_lda(400, 300, 4, mean_length=50, doc_topic_prior=0.2, topic_word_prior=0.05).counts
    model = LDA(4, doc_topic_prior=1, learn_priors=rule, max_iter=300).fit(counts)
    np.testing.assert_allclose(model.doc_topic_prior_, 0.2, rtol=0.3)
    if rule == "minka":
        assert model.topic_word_prior_ == pytest.approx(0.05, rel=0.3)
        assert model.acceptance_rate_ is None
    else:
        assert 0.1 < model.acceptance_rate_ < 0.6
        assert (np.ptp(model.doc_topic_prior_) == 0) == rule.endswith("symmetric")
