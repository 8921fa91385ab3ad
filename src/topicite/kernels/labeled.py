"""Labeled LDA's sweep: LDA's conditional, over only the topics that a document is allowed."""

from typing import Any, NamedTuple

from numpy import float32

from topicite.kernels.compiler import kernel
from topicite.kernels.dense import Tables, TokenArrays
from topicite.kernels.draw import draw
from topicite.kernels.vectors import LANES


class Allowed(NamedTuple):
    """Document d may use `topics[ends[d] : ends[d + 1]]`."""

    ends: Any  # uint32
    topics: Any  # uint32


@kernel
def sweep_labeled(
    tokens: TokenArrays,
    start: int,
    stop: int,
    allowed: Allowed,
    counts: Tables,
    priors: tuple[Any, Any, Any],
    key: Any,
    weights: Any,
) -> None:
    """`priors` are α, η and Vη, and `weights` is scratch as wide as a row, all float32."""
    alpha, eta, eta_sum = priors
    for token in range(start, stop):
        document, word, topic = tokens.documents[token], tokens.words[token], tokens.topics[token]
        own = allowed.topics[allowed.ends[document] : allowed.ends[document + 1]]
        if len(own) == 1:
            continue
        of_document, of_word = counts.doc_topic[document], counts.word_topic[word]
        width = (len(own) + LANES - 1) // LANES * LANES
        for i in range(LANES):
            weights[width - LANES + i] = 0
        for i in range(len(own)):
            k = own[i]
            itself = k == topic
            in_document, in_topic = float32(of_document[k] - itself), float32(of_word[k] - itself)
            weights[i] = (
                (in_document + alpha) * (in_topic + eta) / (float32(counts.totals[k] - itself) + eta_sum)
            )
        drawn = own[draw(weights, width, key, token)]
        # Most draws change nothing, so the processor runs ahead to the next token rather than wait.
        if drawn != topic:
            tokens.topics[token] = drawn
            for row in (of_document, of_word, counts.totals):
                row[topic] -= 1
                row[drawn] += 1
