"""The collapsed sweep for many topics, whose cost follows the number of topics that a word really has.

With c_k = (n_dk + α_k) / (n_k + Vη), the conditional's weights add up to Σ_k n_kw c_k + η Σ_k c_k. The first
sum runs over the word's list. The second, the smoothing, is kept up to date for each document in flight, and
is seldom drawn from. As in the dense sweep, tokens are drawn in batches, and a batch of one is exact.
"""

from typing import Any, NamedTuple

from topicite.kernels.compiler import kernel
from topicite.kernels.dense import Priors, TokenArrays, divide_by_totals
from topicite.kernels.draw import pick, pick_lane, pick_rows, sum_of, transpose
from topicite.kernels.streams import uniform_pair
from topicite.kernels.vectors import LANES, Code, Memory, Value, vectorized
from topicite.kernels.word_lists import WordLists, add_to_list

SPARSE_BATCH = LANES
SQUARE = LANES * LANES
"""Topics in eight rows of eight lanes. The tables are a multiple of this wide."""


class SparseTables(NamedTuple):
    doc_topic: Any
    lists: WordLists
    totals: Any


class InFlight(NamedTuple):
    """What is kept of the document of each token of a batch. The next batch is mostly of the same ones."""

    documents: Any  # int64
    terms: Any  # float32 rows: c_k
    columns: Any  # float32 rows: c_k summed down each lane of each square
    smoothing: Any  # float32: Σ_k c_k


@kernel
def sweep_sparse(
    tokens: TokenArrays,
    start: int,
    stop: int,
    batch: int,
    counts: SparseTables,
    priors: Priors,
    n_topics: int,
    key: Any,
    flight: InFlight,
    scratch: Any,
) -> None:
    """Redraw tokens `start` to `stop`. `scratch` is float32, with room for three rows."""
    width = len(priors.alpha)
    next_refresh = start
    for first in range(start, stop, batch):
        size = min(batch, stop - first)
        _take_out(tokens, first, size, counts, width)
        if first >= next_refresh:
            divide_by_totals(counts.totals, priors, width, scratch)
            next_refresh += batch**4
            for i in range(batch):
                flight.documents[i] = -1
        _ready_documents(tokens, first, size, counts.doc_topic, flight, width, scratch)
        smoothed = _draw_from_lists(
            tokens, first, size, counts.lists, priors.eta, flight, width, key, scratch
        )
        i = 0
        while smoothed:
            if smoothed & 1:
                # Rounding in the running sums could leave the padding a trace of weight.
                topic = min(_draw_from_smoothing(flight, i, width, key, first + i, scratch), n_topics - 1)
                tokens.topics[first + i] = topic
                add_to_list(counts.lists, tokens.words[first + i], topic)
            smoothed, i = smoothed >> 1, i + 1
        _put_back(tokens, first, size, counts, flight, width, scratch)


@vectorized()
def _take_out(
    code: Code, tokens: TokenArrays, first: Value, size: Value, counts: SparseTables, width: Value
) -> None:
    """Of the documents' counts and the totals. The words' counts follow as their lists are read."""
    with code.loop(size, step=1) as i:
        document, _, topic = (array[first + i].as_index() for array in tokens)
        counts.doc_topic[document * width + topic] -= 1
        counts.totals[topic] -= 1
        next_list = counts.lists.starts[tokens.words[first + i + size]]
        (counts.lists.topics + next_list).prefetch()
        (counts.lists.counts + next_list).prefetch()


@vectorized()
def _ready_documents(
    code: Code,
    tokens: TokenArrays,
    first: Value,
    size: Value,
    doc_topic: Memory,
    flight: InFlight,
    width: Value,
    scratch: Memory,
) -> None:
    with code.loop(size, step=1) as i:
        document = tokens.documents[first + i].as_index()
        row = doc_topic + document * width
        with code.branch(flight.documents[i].equals(document)) as (same, another):
            with same:
                _renew_term(flight, i, row, tokens.topics[first + i].as_index(), width, scratch)
            with another:
                flight.documents[i] = document
                _renew_all_terms(code, flight, i, row, width, scratch)


@vectorized("int64")
def _draw_from_lists(
    code: Code,
    tokens: TokenArrays,
    first: Value,
    size: Value,
    lists: WordLists,
    eta: Value,
    flight: InFlight,
    width: Value,
    key: Value,
    scratch: Memory,
) -> Value:
    """Draw and count the words' new topics. Returns a bit for each token that fell in the smoothing."""
    words, drawn = tokens.words + first, tokens.topics + first
    for_row, lane_totals = (code.scratch(code.floats(0), LANES) for _ in range(2))
    lanes, rows = (code.scratch(code.ints(0), LANES) for _ in range(2))
    for_row[0], for_lane = uniform_pair(key, code.lane_numbers() + first.as_int())

    sums = scratch + width * 2
    with code.loop(size, step=1) as i:
        start, length = lists.starts[words[i]], lists.lengths[words[i]].as_index()
        topics, counts, terms = lists.topics + start, lists.counts + start, flight.terms + i * width
        own, total = drawn[i].as_int(), code.variables([code.floats(0)])
        with code.loop(length) as slot:
            # Unused slots look like topic 0, and must stay at zero.
            others = (counts.vector(slot) - topics.vector(slot).as_int().equals(own).as_int()).at_least(0)
            gathered = terms.gather(topics + slot)
            total[0] = others.as_float().times_plus(gathered, total[0])
            counts[slot], sums[slot] = others, total[0]
        (rows[i * LANES],) = pick_rows(code, sums, length, [total[0] * for_row[i]])
        lane_totals[i * LANES] = total[0]

    by_lane = transpose([lane_totals.vector(i * LANES) for i in range(LANES)])
    lanes[0] = pick_lane([*by_lane, flight.smoothing.vector() * eta], for_lane)
    smoothed = code.variables([size * 0])
    with code.loop(size, step=1) as i:
        # The smoothing is a ninth lane. Without a branch, it adds nothing to the list's first slot.
        is_smoothed, lane = lanes[i] >> 3, (lanes[i] & (LANES - 1)).as_index()
        slot = lists.starts[words[i]] + rows[i * LANES + lane].as_index() * LANES + lane
        lists.counts[slot] += is_smoothed ^ 1
        drawn[i] = lists.topics[slot]
        smoothed[0] += is_smoothed.as_index() << i
    return smoothed[0]


@vectorized("int64")
def _draw_from_smoothing(
    code: Code, flight: InFlight, i: Value, width: Value, key: Value, position: Value, scratch: Memory
) -> Value:
    """A topic in proportion to c_k: first a column of a square, then one of its eight rows."""
    # Three more uniforms, from two streams beside the sweep's own.
    for_row, for_lane = uniform_pair(key ^ (1 << 62), position.as_int())
    within, _ = uniform_pair(key ^ (1 << 61), position.as_int())
    column = pick(
        code, flight.columns + i * width / LANES, scratch + width * 2, width / LANES, for_row, for_lane
    )
    top = column / LANES * SQUARE + (column & (LANES - 1))
    terms = flight.terms + (i * width + top)
    return top + pick_lane([terms[row * LANES] for row in range(LANES)], within).as_index() * LANES


@vectorized()
def _put_back(
    code: Code,
    tokens: TokenArrays,
    first: Value,
    size: Value,
    counts: SparseTables,
    flight: InFlight,
    width: Value,
    scratch: Memory,
) -> None:
    with code.loop(size, step=1) as i:
        document, _, topic = (array[first + i].as_index() for array in tokens)
        row = counts.doc_topic + document * width
        row[topic] += 1
        counts.totals[topic] += 1
        _renew_term(flight, i, row, topic, width, scratch)


def _renew_term(flight: InFlight, i: Value, row: Memory, topic: Value, width: Value, scratch: Memory) -> None:
    term = row[topic].as_float() * scratch[topic] + scratch[width + topic]
    change = term - flight.terms[i * width + topic]
    flight.terms[i * width + topic] = term
    flight.columns[i * width / LANES + topic / SQUARE * LANES + (topic & (LANES - 1))] += change
    flight.smoothing[i] += change


def _renew_all_terms(
    code: Code, flight: InFlight, i: Value, row: Memory, width: Value, scratch: Memory
) -> None:
    total = code.variables([code.floats(0)])
    with code.loop(width, step=SQUARE) as square:
        starts = [square + offset for offset in range(0, SQUARE, LANES)]
        terms = [
            row.vector(k).as_float().times_plus(scratch.vector(k), scratch.vector(width + k)) for k in starts
        ]
        for k, term in zip(starts, terms, strict=True):
            flight.terms[i * width + k] = term
        for k in starts[::2]:
            (row + width + k).prefetch()  # the next document's
        flight.columns[(i * width + square) / LANES] = columns = sum_of(terms)
        total[0] += columns
    flight.smoothing[i] = sum_of(total[0].lanes())
