"""Supervised LDA's sweep: LDA's conditional, times the likelihood of the document's response.

With the token in topic k, that likelihood is exp(-(r - b_k / N)² / 2σ²), where b holds the coefficients,
N is the document's length and r is what the document's other tokens leave of the response unexplained.
"""

from math import log
from typing import Any, NamedTuple

from topicite.kernels.compiler import kernel
from topicite.kernels.dense import BATCH, Priors, Tables, TokenArrays, count, divide_by_totals, draw_batch
from topicite.kernels.vectors import LANES, Code, Memory, Value, vectorized

_LEAST_EXPONENT = -40
_ROUNDER = 1.5 * 2**23
"""Adding this to a float32 leaves the nearest whole number in its low bits."""


class Regression(NamedTuple):
    """In float32, and in units of √2 σ, so that a residual's square is its cost."""

    coefficients: Any  # as wide as a row
    least: Any
    most: Any
    """The range of the coefficients."""
    residuals: Any
    """Each document's response, less its fitted value."""
    token_shares: Any
    """1 / N, or 0 for a document with no response."""


@kernel
def sweep_supervised(
    tokens: TokenArrays,
    start: int,
    stop: int,
    batch: int,
    counts: Tables,
    priors: Priors,
    regression: Regression,
    key: Any,
    scratch: Any,
) -> None:
    """As `sweep_dense`, and keep the residuals true."""
    width = len(priors.alpha)
    for first in range(start, stop, batch):
        size = min(batch, stop - first)
        count(tokens, first, size, counts, width, -1)
        divide_by_totals(counts.totals, priors, width, scratch)
        _draw_given_responses(tokens, first, size, counts, priors.eta, regression, width, key, scratch)


@vectorized()
def _draw_given_responses(
    code: Code,
    tokens: TokenArrays,
    first: Value,
    size: Value,
    counts: Tables,
    eta: Value,
    regression: Regression,
    width: Value,
    key: Value,
    scratch: Memory,
) -> None:
    coefficients, least, most, document_residuals, token_shares = regression
    shares, before, residuals, least_costs = (code.scratch(code.floats(0), BATCH // LANES) for _ in range(4))
    for i in range(BATCH):
        document, topic = tokens.documents[first + i], tokens.topics[first + i]
        shares[i], before[i] = token_shares[document], coefficients[topic]
        residuals[i] = document_residuals[document] + shares[i] * before[i]
    for i in range(0, BATCH, LANES):
        # No topic can fit better than this. Measuring from it keeps an outlier's weights above zero.
        share, residual = shares.vector(i), residuals.vector(i)
        miss = (share * least - residual).at_least(residual - share * most).at_least(0)
        least_costs[i] = miss * miss

    def likelihood(i: Value, k: Value) -> Value:
        miss = coefficients.vector(k) * shares[i] - residuals[i]
        return _exp2(code, (miss * miss - least_costs[i]) * (-1 / log(2)))

    draw_batch(code, tokens, first, size, counts, counts, eta, width, key, scratch, likelihood)
    with code.loop(size, step=1) as token:
        change = before[token] - coefficients[tokens.topics[first + token]]
        document_residuals[tokens.documents[first + token]] += shares[token] * change


def _exp2(code: Code, x: Value) -> Value:
    """To four digits: the whole part goes to the float's exponent, and the rest to Taylor's series."""
    x = x.at_least(_LEAST_EXPONENT / log(2))
    rounded = x + _ROUNDER
    rest, series = x - (rounded - _ROUNDER), code.floats(log(2) ** 4 / 24)
    for coefficient in (log(2) ** 3 / 6, log(2) ** 2 / 2, log(2), 1):
        series = series.times_plus(rest, code.floats(coefficient))
    return (series.as_bits() + (rounded.as_bits() << 23)).as_bits()
