"""Supervised LDA's sampler (Blei and McAuliffe 2007), with the regression sampled too.

A real response is y_d ~ N(b·z̄_d, σ²), where z̄_d holds the shares of the document's tokens in each topic.
A binary one is the sign of such a variable with σ = 1 (Albert and Chib 1993), which is drawn each sweep.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np
from scipy.special import gammaln, log_ndtr, ndtri_exp

from topicite.arrays import Floats, Ints
from topicite.errors import StorageError
from topicite.kernels.dense import TOGETHER, Priors, Tables
from topicite.kernels.streams import generator
from topicite.kernels.supervised import Regression, sweep_supervised
from topicite.kernels.tables import aligned_zeros, padded
from topicite.storage import State
from topicite.topics.blocks import count_pairs
from topicite.topics.dense_counts import DenseCounts
from topicite.topics.dirichlet import posterior_mean
from topicite.topics.inference import infer_mixtures, word_weights
from topicite.topics.lda_sampler import LDASampler, checked_state
from topicite.topics.regression import probit_mode, ridge, token_shares
from topicite.topics.threads import Threads

NOISE_SHAPE, NOISE_SCALE = 2.0, 1.0
"""The inverse gamma prior on σ², for a response of variance 1."""
_FOLDS, _MOST_REGRESSED = 5, 20_000


@dataclass(frozen=True)
class Response:
    values: Floats
    """Standardised, or ±1 if binary. NaN where a document has none, or has no token."""
    is_binary: bool
    prior_variance: float
    """b_k ~ N(0, this)."""
    weight: int
    """The response counts as this many observations."""
    units: dict[str, Any]
    """How the estimator gets back from `values` to what it was given."""
    coefficients: Floats
    variance: float = 1.0


class SupervisedSampler(LDASampler):
    def __init__(self, response: Response, *as_for_lda: Any) -> None:
        self.response, self.observed = response, np.flatnonzero(~np.isnan(response.values))
        super().__init__(*as_for_lda)

    def _count(self) -> DenseCounts:
        return _SupervisedCounts(self.blocks, self.topics, len(self.alpha))

    def step(self, sweep: int, threads: Threads) -> None:
        rng, shares = generator(self.recipe.seed, sweep, "regression"), self._shares()
        targets = self._draw_targets(shares, rng)
        response = self._draw_regression(shares, targets, rng)
        unit = np.sqrt(2 * response.variance / response.weight)
        coefficients = (response.coefficients / unit).astype(np.float32)
        residuals, per_token = np.zeros((2, len(self.lengths)), np.float32)
        residuals[self.observed] = targets / unit - shares @ coefficients
        per_token[self.observed] = 1 / self.lengths[self.observed]
        row = np.resize(coefficients, len(self.counts.totals))  # padding out of their range could overflow
        self.counts.regression = Regression(row, row.min(), row.max(), residuals, per_token)
        super().step(sweep, threads)
        self.response = response

    def _shares(self) -> Floats:
        """z̄ of the documents with a response."""
        return self.counts.doc_topic[self.observed, : len(self.alpha)] / self.lengths[self.observed, None]

    def _draw_targets(self, shares: Floats, rng: np.random.Generator) -> Floats:
        """What is regressed: for a binary response, N(b·z̄, 1) cut off at zero, by its inverse CDF."""
        values = self.response.values[self.observed]
        if not self.response.is_binary:
            return values
        means = shares @ self.response.coefficients
        log_uniforms = -rng.standard_exponential((self.response.weight, len(values)))
        return means - values * ndtri_exp(log_uniforms + log_ndtr(values * means)).mean(axis=0)

    def _draw_regression(self, shares: Floats, targets: Floats, rng: np.random.Generator) -> Response:
        """b given σ², and then σ² given b."""
        response = self.response
        gain = response.weight / response.variance
        precision = gain * shares.T @ shares + np.eye(len(self.alpha)) / response.prior_variance
        noise = np.linalg.cholesky(precision) @ rng.standard_normal(len(precision))
        response = replace(response, coefficients=np.linalg.solve(precision, gain * targets @ shares + noise))
        if response.is_binary:
            return response
        squares = response.weight * np.square(targets - shares @ response.coefficients).sum()
        shape = NOISE_SHAPE + response.weight * len(targets) / 2
        return replace(response, variance=(NOISE_SCALE + squares / 2) / rng.standard_gamma(shape))

    def log_joint(self) -> float:
        """log p(w, z, y, b, σ²)."""
        response, variance = self.response, self.response.variance
        values, means = response.values[self.observed], self._shares() @ response.coefficients
        total = super().log_joint() + _log_normal(response.coefficients, response.prior_variance)
        if response.is_binary:
            return total + response.weight * float(log_ndtr(values * means).sum())
        noise = NOISE_SHAPE * np.log(NOISE_SCALE / variance) - gammaln(NOISE_SHAPE)
        noise -= np.log(variance) + NOISE_SCALE / variance
        return total + response.weight * _log_normal(values - means, variance) + float(noise)

    def summary(self) -> dict[str, Any]:
        shares, values = self._shares_as_if_new()
        fit = probit_mode if self.response.is_binary else ridge
        coefficients = fit(shares, values, self.response.prior_variance)
        return super().summary() | {"coefficients": coefficients, "units": self.response.units}

    def _shares_as_if_new(self) -> tuple[Floats, Floats]:
        """z̄ and the response of training documents, each inferred from the topics of the other folds alone.

        The sampled z̄ has seen the response, so a regression on it would promise far more than it keeps.
        """
        rows = self.observed[:: -(-len(self.observed) // _MOST_REGRESSED)]
        counts, (_, word_topic) = self.blocks.counts(), self.counts.tables()
        documents, words, topics = (array[: self.blocks.n_tokens] for array in self.counts.tokens)
        fold_of = np.full(len(self.lengths), -1, np.int8)
        fold_of[rows] = np.arange(len(rows)) % _FOLDS
        token_folds, shares = fold_of[documents], np.empty((len(rows), len(self.alpha)))
        for fold in range(min(_FOLDS, len(rows))):
            own, members = token_folds == fold, rows[fold::_FOLDS]
            others = word_topic - count_pairs(words[own], topics[own], word_topic.shape)
            weights = word_weights(posterior_mean(others.T, self.eta))
            mixtures = infer_mixtures(counts[members], weights, self.alpha, n_threads=1)
            shares[fold::_FOLDS] = token_shares(mixtures, self.lengths[members], self.alpha)
        return shares, self.response.values[rows]

    def state(self) -> dict[str, Any]:
        return super().state() | {"response": asdict(self.response)}

    @classmethod
    def from_state(cls, state: State, threads: Threads) -> Self:
        counts, alpha, eta, recipe, topics = checked_state(state)
        response = Response(**state["response"])
        if (len(response.values), len(response.coefficients)) != (counts.shape[0], len(alpha)):
            raise StorageError("The saved responses do not fit the saved documents. Fit the model again.")
        return cls(response, counts, alpha, eta, recipe, threads, topics)


class _SupervisedCounts(DenseCounts):
    regression: Regression

    def sweeper(self, alpha: Floats, eta: float, *_: Any, **__: Any) -> Callable[[int, int, Ints, Any], None]:
        priors = Priors(padded(alpha), np.float32(eta), np.float32(eta * self.blocks.shape[1]))
        batch = self.blocks.batch

        def sweep(start: int, stop: int, totals: Ints, key: Any) -> None:
            counts = Tables(self.doc_topic, self.word_topic, totals)
            scratch = aligned_zeros((TOGETHER + 2, len(totals)), np.float32)
            sweep_supervised(self.tokens, start, stop, batch, counts, priors, self.regression, key, scratch)

        return sweep


def _log_normal(values: Floats, variance: float) -> float:
    return float(-(np.square(values).sum() / variance + len(values) * np.log(2 * np.pi * variance)) / 2)
