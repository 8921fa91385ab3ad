"""Ranking measures, defined as in trec_eval, and how sure their means are."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from topicite.arrays import Floats, Ints, Mask

MEASURES = ("P@1", "P@3", "P@5", "P@10", "R-prec", "MAP", "Bpref", "MRR", "R@10")
_RESAMPLES = 1000
_BINS = 10


class Estimate(NamedTuple):
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float


def measure(ranking: Sequence[str], right: Collection[str], choices: int) -> Floats:
    """One query's MEASURES. Every one of the `choices` that is not right counts as judged wrong."""
    ranks = np.array([rank for rank, answer in enumerate(ranking, 1) if answer in right])
    found, wanted = np.arange(1, len(ranks) + 1), len(right)
    wrong_above = np.minimum(ranks - found, wanted) / max(min(wanted, choices - wanted), 1)
    return np.array(
        [
            *((ranks <= depth).sum() / depth for depth in (1, 3, 5, 10, wanted)),
            (found / ranks).sum() / wanted,
            (1 - wrong_above).sum() / wanted,
            1 / ranks[0] if len(ranks) else 0,
            (ranks <= 10).sum() / wanted,
        ]
    )


def estimate(values: Floats, groups: Ints, seed: int) -> list[Estimate]:
    """For each column, by a bootstrap over `groups`: the sentences of one paper are not independent."""
    sizes = np.bincount(groups)
    sums = np.stack([np.bincount(groups, column) for column in values.T], axis=1)
    times = np.random.default_rng(seed).multinomial(
        len(sizes), np.full(len(sizes), 1 / len(sizes)), _RESAMPLES
    )
    low, high = np.quantile(times @ sums / (times @ sizes)[:, None], [0.025, 0.975], axis=0)
    return [Estimate(*map(float, row)) for row in zip(values.mean(axis=0), low, high, strict=True)]


def calibration_error(probabilities: Floats, right: Mask) -> float:
    """The mean gap between the stated probability and the share right, over ten bins of equal width."""
    bins = np.minimum((probabilities * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, probabilities - right)).sum() / len(bins))
