"""Dirichlet priors: the evidence for them, and two ways to learn them."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import digamma, gammaln

from topicite.arrays import Floats, Ints
from topicite.kernels.tables import tally_small
from topicite.topics.checks import PRIOR_RANGE

HYPERPRIOR_SHAPE, HYPERPRIOR_RATE = 1.0, 1.0
"""The Metropolis-Hastings step puts this gamma prior on each α."""
FIRST_UPDATE, INTERVAL = 30, 10
"""Sweeps. Priors learned from the random start would be so flat that no topics could form."""
_FIXED_POINT_STEPS = 20
_METROPOLIS_STEPS = 3
_LEARNED_RANGE = (1e-5, 1e3)
_SMALL = 256


@dataclass(frozen=True)
class Tally:
    """All that a Dirichlet prior's likelihood needs of some groups' counts, such as documents × topics.

    Tallies of different groups add up, so they can be gathered from many machines.
    """

    n_categories: int
    cells: Ints
    """Three rows: a category, a positive count, and how many groups have that count of it."""
    totals: Ints
    """Two rows: a total, and how many groups have it."""

    @classmethod
    def of_rows(cls, table: Ints, n_categories: int | None = None, totals: Ints | None = None) -> Self:
        """Each row of the table is a group. Columns past `n_categories` are padding."""
        totals = table.sum(axis=1) if totals is None else totals
        return cls.of_cells(n_categories or table.shape[1], table_cells(table), totals)

    @classmethod
    def of_cells(cls, n_categories: int, cells: Ints, totals: Ints) -> Self:
        return cls(n_categories, cells, np.array(np.unique(totals, return_counts=True)))

    def __add__(self, other: Self) -> Self:
        cells, totals = np.hstack([self.cells, other.cells]), np.hstack([self.totals, other.totals])
        return type(self)(self.n_categories, merged(cells), merged(totals))

    def log_evidence(self, prior: Floats | float) -> float:
        """Σ over groups of log B(counts + prior) / B(prior). A number is a symmetric prior."""
        return float(self.cell_terms(prior).sum() + self.total_term(self.prior_sum(prior)))

    def cell_terms(self, prior: Floats | float) -> Floats:
        _, counts, times = self.cells
        return times * log_rising(self.prior_of_cells(prior), counts)

    def total_term(self, prior_sum: float) -> float:
        totals, times = self.totals
        return -(times * log_rising(prior_sum, totals)).sum()

    def prior_of_cells(self, prior: Floats | float) -> Floats | float:
        return prior[self.cells[0]] if isinstance(prior, np.ndarray) else prior

    def prior_sum(self, prior: Floats | float) -> float:
        return prior.sum() if isinstance(prior, np.ndarray) else prior * self.n_categories

    def by_category(self, values: Floats | Ints) -> Floats:
        return np.bincount(self.cells[0], values, self.n_categories).astype(float)


def table_cells(table: Ints) -> Ints:
    """`Tally.cells` of a dense table, whose columns are the categories."""
    table = np.ascontiguousarray(table, np.uint16 if table.dtype == np.uint16 else np.int32)
    times = np.zeros((_SMALL + 1, table.shape[1]), np.int32)
    tally_small(table, times)
    counts, categories = np.nonzero(times[1:_SMALL])
    large = np.flatnonzero(table >= _SMALL) if times[_SMALL].any() else np.zeros(0, int)
    small_cells = categories, counts + 1, times[counts + 1, categories]
    large_cells = large % table.shape[1], table.ravel()[large], np.ones_like(large)
    return np.hstack([small_cells, large_cells])


def merged(columns: Ints) -> Ints:
    """Join the columns that differ only in the last row, by adding it up."""
    distinct, which = np.unique(columns[:-1], axis=1, return_inverse=True)
    return np.vstack([distinct, np.bincount(which.ravel(), columns[-1]).astype(np.int64)])


def is_due(sweep: int) -> bool:
    """Whether priors are learned after the sweep of this number; the first is number 0."""
    return sweep + 1 >= FIRST_UPDATE and (sweep + 1) % INTERVAL == 0


def learn(
    rule: str | None,
    documents: Tally,
    topics: Tally,
    alpha: Floats,
    eta: float,
    rng: np.random.Generator,
    steps: int = _METROPOLIS_STEPS,
) -> tuple[Floats, float, list[float]]:
    """New α and η by one of `PRIOR_RULES`, and the share accepted in each Metropolis-Hastings step."""
    if rule == "minka":
        return minka_per_category(documents, alpha), minka_symmetric(topics, eta), []
    rates = []
    for _ in range(steps):
        alpha, rate = metropolis(documents, alpha, rule == "metropolis-symmetric", rng)
        rates.append(rate)
    return alpha, eta, rates


def minka_per_category(tally: Tally, prior: Floats) -> Floats:
    """Climb the evidence by Minka's fixed point (2000, equation 55)."""
    for _ in range(_FIXED_POINT_STEPS):
        gains, loss = _gradient_parts(tally, prior)
        prior = np.clip(prior * tally.by_category(gains) / loss, *_LEARNED_RANGE)
    return prior


def minka_symmetric(tally: Tally, prior: float) -> float:
    for _ in range(_FIXED_POINT_STEPS):
        gains, loss = _gradient_parts(tally, prior)
        prior = float(np.clip(prior * gains.sum() / (tally.n_categories * loss), *_LEARNED_RANGE))
    return prior


def metropolis(
    tally: Tally, alpha: Floats, symmetric: bool, rng: np.random.Generator
) -> tuple[Floats, float]:
    """One Metropolis-Hastings step on α, or on each α_k in turn. Returns α and the share accepted.

    The random walk is on log α, so α stays positive; a symmetric α scales as a whole. The stride never
    depends on α, which keeps the walk symmetric. It is the posterior's width, about one over the root of the
    occupied cells, but half the time anything up to 1, so as to reach that narrow posterior from afar.
    """
    occupied = tally.by_category(tally.cells[2])
    widths = 2.4 / np.sqrt(1 + (occupied.sum(keepdims=True) if symmetric else occupied))
    power = min(1.0, 2 * rng.random())
    # NumPy's own exp and power round differently on different processors.
    steps = np.array([math.pow(width, power) for width in widths]) * rng.standard_normal(len(widths))
    proposal = alpha * np.array([math.exp(step) for step in steps])
    thresholds = -rng.standard_exponential(len(widths))
    log_ratios = tally.by_category(tally.cell_terms(proposal) - tally.cell_terms(alpha))
    # The walk's Jacobian turns the hyperprior's shape - 1 into its shape.
    hyperprior = HYPERPRIOR_SHAPE * steps - HYPERPRIOR_RATE * (proposal - alpha)
    parts = [slice(None)] if symmetric else [slice(k, k + 1) for k in range(len(alpha))]
    alpha, accepted = alpha.copy(), 0
    total_term = tally.total_term(alpha.sum())
    for part, threshold in zip(parts, thresholds, strict=True):
        trial = alpha.copy()
        trial[part] = proposal[part]
        trial_term = tally.total_term(trial.sum())
        log_ratio = log_ratios[part].sum() + hyperprior[part].mean() + trial_term - total_term
        if log_ratio > threshold and PRIOR_RANGE[0] <= trial.min() <= trial.max() <= PRIOR_RANGE[1]:
            alpha, total_term, accepted = trial, trial_term, accepted + 1
    return alpha, accepted / len(parts)


def _gradient_parts(tally: Tally, prior: Floats | float) -> tuple[Floats, float]:
    (_, counts, times), (totals, groups) = tally.cells, tally.totals
    of_cells, whole = tally.prior_of_cells(prior), tally.prior_sum(prior)
    gains = times * (digamma(of_cells + counts) - digamma(of_cells))
    return gains, (groups * (digamma(whole + totals) - digamma(whole))).sum()


def log_rising(start: Floats | float, length: Ints) -> Floats:
    """log(start × (start + 1) × … ), of `length` factors."""
    return gammaln(start + length) - gammaln(start)
