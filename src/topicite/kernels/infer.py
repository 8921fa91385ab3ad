"""A new document's expected topic counts, given the topics, by zero-order collapsed variational Bayes.

This is the collapsed Gibbs conditional with each draw replaced by its mean (Asuncion et al. 2009):
γ_wk ∝ φ_kw (n_k − γ_wk + α_k). Repeats of a word share one γ, and there is no sampling noise.
"""

from typing import Any

from topicite.kernels.compiler import kernel
from topicite.kernels.draw import sum_of
from topicite.kernels.vectors import Code, Memory, Value, vectorized

_MOST_PASSES = 100
_SETTLED = 1e-3
"""A pass that moves less than this share of the tokens is the last."""


@kernel
def expect_topics(
    ends: Any, words: Any, counts: Any, word_topic: Any, alpha: Any, expected: Any, shares: Any, scratch: Any
) -> None:
    """Fill `expected`, which starts as zeros, with a row for each document of a CSR matrix.

    `shares` has a row for each distinct word of the longest document, and `scratch` two rows.
    """
    width = len(alpha)
    for document in range(len(ends) - 1):
        first, stop = ends[document], ends[document + 1]
        for turn in range(_MOST_PASSES):
            length = moved = 0.0
            for k in range(width):
                scratch[1, k] = expected[document, k]
            for entry in range(first, stop):
                if turn == 0:
                    for k in range(width):
                        shares[entry - first, k] = 0
                own, of_word = shares[entry - first], word_topic[words[entry]]
                _update(own, of_word, counts[entry], alpha, expected[document], scratch, width)
                length += counts[entry]
            for k in range(width):
                moved += abs(expected[document, k] - scratch[1, k])
            if moved <= 2 * _SETTLED * length:
                break


@vectorized()
def _update(
    code: Code,
    own: Memory,
    of_word: Memory,
    count: Value,
    alpha: Memory,
    expected: Memory,
    weights: Memory,
    width: Value,
) -> None:
    totals = code.variables([code.floats(0)])
    with code.loop(width) as k:
        others = (expected.vector(k) - own.vector(k)).at_least(0)
        weights[k] = (others + alpha.vector(k)) * of_word.vector(k)
        totals[0] += weights.vector(k)
    inverse = code.floats(1) / sum_of(totals[0].lanes())
    with code.loop(width) as k:
        share = weights.vector(k) * inverse
        expected[k] = (expected.vector(k) + (share - own.vector(k)) * count).at_least(0)
        own[k] = share
