"""Regressions of a response on topic shares. They need no intercept, since the shares sum to one."""

import numpy as np
from scipy.special import log_ndtr

from topicite.arrays import Floats, Ints


def token_shares(mixtures: Floats, lengths: Ints, alpha: Floats) -> Floats:
    """E[z̄], from the posterior mean of θ by taking the prior out again. An empty document keeps θ."""
    sizes = lengths[:, None]
    return np.where(sizes > 0, (mixtures * (sizes + alpha.sum()) - alpha) / np.maximum(sizes, 1), mixtures)


def ridge(shares: Floats, values: Floats, prior_variance: float) -> Floats:
    """The posterior mean of the coefficients, with the noise as large as the residuals of a first fit."""
    gram, moments, variance = shares.T @ shares, values @ shares, 1.0
    for _ in range(3):
        coefficients = np.linalg.solve(gram + np.eye(len(gram)) * variance / prior_variance, moments)
        variance = (1 + np.square(values - shares @ coefficients).sum()) / (1 + len(values))
    return coefficients


def probit_mode(shares: Floats, signs: Floats, prior_variance: float) -> Floats:
    """By Newton's method; the log posterior is concave."""
    signed, coefficients = shares * signs[:, None], np.zeros(shares.shape[1])
    for _ in range(50):
        margins = signed @ coefficients
        slopes = np.exp(-(margins**2 + np.log(2 * np.pi)) / 2 - log_ndtr(margins))
        curvature = (signed.T * (slopes * (slopes + margins))) @ signed
        curvature += np.eye(len(coefficients)) / prior_variance
        step = np.linalg.solve(curvature, slopes @ signed - coefficients / prior_variance)
        coefficients += step
        if np.abs(step).max() < 1e-6:
            break
    return coefficients
