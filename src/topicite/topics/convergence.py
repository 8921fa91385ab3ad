"""Whether a chain has settled, and whether several agree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from topicite.arrays import Floats

FEWEST_POINTS = 8
_LEVEL = 0.01


@dataclass(frozen=True)
class Diagnostics:
    r_hat: float
    """Of the log joint. Near 1 when the chains agree; well above when they are in different modes."""
    effective_samples: float
    """Of the log joint, over all the chains."""
    topic_stability: Floats
    """For each topic, from 0 to 1: how closely the other chains found it too."""


def has_levelled_off(trace: Sequence[float]) -> bool:
    """Whether the last two quarters differ by less than their noise, or than 1% of the trace's range."""
    if len(trace) < FEWEST_POINTS:
        return False
    quarter = len(trace) // 4
    before, last = np.reshape(trace[-2 * quarter :], (2, quarter))
    # Second differences measure the noise alone, whatever the slope.
    noise = np.sqrt(np.mean(np.diff(trace[-2 * quarter :], 2) ** 2) / 6)
    return bool(abs(last.mean() - before.mean()) <= max(_LEVEL * np.ptp(trace), noise / np.sqrt(quarter)))


def r_hat(draws: Floats) -> float:
    """Split R-hat of chains × draws (Gelman et al. 2013, section 11.4)."""
    within, pooled = _variances(_split(draws))
    return float(np.sqrt(pooled / within)) if within else 1.0 if not pooled else np.inf


def effective_samples(draws: Floats) -> float:
    """Effective sample size of chains × draws, by Geyer's initial monotone sequence on split chains."""
    halves = _split(draws)
    within, pooled = _variances(halves)
    if not pooled:
        return float(halves.size)
    length = halves.shape[1]
    power = np.abs(np.fft.rfft(halves - halves.mean(axis=1, keepdims=True), 2 * length)) ** 2
    covariance = np.fft.irfft(power)[:, :length].mean(axis=0) / (length - 1)
    correlation = 1 - (within - covariance) / pooled
    pairs = correlation[: length // 2 * 2].reshape(-1, 2).sum(axis=1)
    time = 2 * np.minimum.accumulate(pairs).clip(min=0).sum() - 1
    return float(halves.size / max(time, 1))


def topic_stability(topics: Floats, others: Sequence[Floats]) -> Floats:
    """Each topic's mean overlap, 1 - total variation, with its one-to-one match in each other chain."""
    from scipy.optimize import linear_sum_assignment

    overlap = np.zeros(len(topics))
    for other in others:
        mine, theirs = linear_sum_assignment(np.sqrt(topics) @ np.sqrt(other).T, maximize=True)
        overlap[mine] += np.minimum(topics[mine], other[theirs]).sum(axis=1)
    return overlap / len(others)


def _split(draws: Floats) -> Floats:
    half = draws.shape[1] // 2
    return np.concatenate([draws[:, :half], draws[:, -half:]])


def _variances(chains: Floats) -> tuple[float, float]:
    """The variance within the chains, and the estimate of the posterior's that pools them."""
    within = chains.var(axis=1, ddof=1).mean()
    return within, within * (1 - 1 / chains.shape[1]) + chains.mean(axis=1).var(ddof=1)
