"""LDA's sweep over dense tables, for all three samplers: p(z = k) ∝ (d_k + α_k)(w_k + η) / (n_k + Vη).

For the collapsed sampler, d and w are the counts of the token's document and word. To sample given θ or φ,
the caller passes those in their place, with priors of zero.

A sweep token by token waits on each draw before it can start the next. So a batch of tokens, each from
another part of the corpus, is taken out of the counts, drawn together, and put back. A batch of one is the
exact sampler.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from topicite.kernels.compiler import kernel
from topicite.kernels.draw import pick_lane, pick_rows, transpose
from topicite.kernels.streams import uniform_pair
from topicite.kernels.vectors import LANES, Code, Memory, Value, vectorized

BATCH = 16
"""The most tokens drawn together. Token arrays run on for this many valid entries past the last token."""
TOGETHER = 4
"""Tokens weighed in one loop: as many as the registers hold."""


class TokenArrays(NamedTuple):
    documents: Any  # uint32
    words: Any  # uint32
    topics: Any  # uint16


class Tables(NamedTuple):
    """Rows are `width` wide: the topics, then zeros up to a multiple of eight."""

    doc_topic: Any
    word_topic: Any
    totals: Any
    """int32: the tokens of each topic."""


class Priors(NamedTuple):
    alpha: Any  # float32, as wide as a row
    eta: Any  # float32
    eta_sum: Any  # float32


@kernel
def sweep_dense(
    tokens: TokenArrays,
    start: int,
    stop: int,
    batch: int,
    counts: Tables,
    weights: Tables,
    priors: Priors,
    key: Any,
    scratch: Any,
) -> None:
    """Redraw tokens `start` to `stop` by `weights`, and keep `counts` true.

    `scratch` is float32, with room for TOGETHER + 2 rows.
    """
    width = len(priors.alpha)
    next_refresh = start
    for first in range(start, stop, batch):
        size = min(batch, stop - first)
        count(tokens, first, size, counts, width, -1)
        if first >= next_refresh:
            divide_by_totals(weights.totals, priors, width, scratch)
            next_refresh += batch**2
        _draw_batch(tokens, first, size, counts, weights, priors.eta, width, key, scratch, None)


@kernel
def count_tokens(tokens: TokenArrays, start: int, stop: int, counts: Tables) -> None:
    count(tokens, start, stop - start, counts, len(counts.totals), 1)


@vectorized()
def count(
    code: Code, tokens: TokenArrays, first: Value, size: Value, counts: Tables, width: Value, change: Value
) -> None:
    """Add `change` to the counts of `size` tokens."""
    with code.loop(size, step=1, unroll=4) as i:
        document, word, topic = (array[first + i] for array in tokens)
        _count_one(counts, document, word, topic, width, change.as_int())


@vectorized()
def divide_by_totals(code: Code, totals: Memory, priors: Priors, width: Value, scratch: Memory) -> None:
    """Fill the first two rows of `scratch` with 1 / (n_k + Vη) and α_k / (n_k + Vη)."""
    with code.loop(width) as k:
        inverse = code.floats(1) / (totals.vector(k).as_float() + priors.eta_sum)
        scratch[k] = inverse
        scratch[width + k] = inverse * priors.alpha.vector(k)


def draw_batch(
    code: Code,
    tokens: TokenArrays,
    first: Value,
    size: Value,
    counts: Tables,
    weights: Tables,
    eta: Value,
    width: Value,
    key: Value,
    scratch: Memory,
    factor: Callable[[Value, Value], Value] | None,
) -> None:
    """Draw the topics of a batch that is out of the counts, and put it back.

    `factor(i, k)` is what another model multiplies the i-th token's weights by, from topic k on.
    """
    documents, words, topics = (array + first for array in tokens)
    for_row, for_lane, lane_totals = (code.scratch(code.floats(0), BATCH) for _ in range(3))
    lanes, rows = (code.scratch(code.ints(0), BATCH) for _ in range(2))
    for i in range(0, BATCH, LANES):
        for_row[i], for_lane[i] = uniform_pair(key, code.lane_numbers() + (first + i).as_int())

    sums = scratch + width * 2
    with code.loop(size, step=TOGETHER) as group:
        members = [group + i for i in range(TOGETHER)]
        doc_rows = [weights.doc_topic + documents[i].as_index() * width for i in members]
        word_rows = [weights.word_topic + words[i].as_index() * width for i in members]
        totals = code.variables([code.floats(0)] * TOGETHER)
        with code.loop(width) as k:
            inverse, smoothing = scratch.vector(k), scratch.vector(width + k)
            for i in range(TOGETHER):
                doc_term = doc_rows[i].vector(k).as_float().times_plus(inverse, smoothing)
                doc_term = doc_term * factor(members[i], k) if callable(factor) else doc_term
                totals[i] = doc_term.times_plus(word_rows[i].vector(k).as_float() + eta, totals[i])
                (sums + k * TOGETHER)[i * LANES] = totals[i]
        targets = [totals[i] * for_row[member] for i, member in enumerate(members)]
        for i, row in enumerate(pick_rows(code, sums, width, targets)):
            rows[members[i] * LANES], lane_totals[members[i] * LANES] = row, totals[i]

    with code.loop(size) as group:
        by_lane = transpose([lane_totals.vector((group + i) * LANES) for i in range(LANES)])
        lanes[group] = pick_lane(by_lane, for_lane.vector(group))
    with code.loop(size, step=1, unroll=4) as token:
        topic = rows[token * LANES + lanes[token].as_index()] * LANES + lanes[token]
        topics[token] = topic
        _count_one(counts, documents[token], words[token], topic, width, 1)


_draw_batch = vectorized()(draw_batch)


def _count_one(
    counts: Tables, document: Value, word: Value, topic: Value, width: Value, change: Value | int
) -> None:
    topic = topic.as_index()
    counts.doc_topic[document.as_index() * width + topic] += change
    counts.word_topic[word.as_index() * width + topic] += change
    counts.totals[topic] += change
