"""The tokens' topics, counted in a list for each word, and the collapsed sweep over them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.kernels.dense import Priors, TokenArrays
from topicite.kernels.sparse import SPARSE_BATCH, SQUARE, InFlight, SparseTables, sweep_sparse
from topicite.kernels.tables import aligned_zeros, padded, padded_width
from topicite.kernels.vectors import LANES
from topicite.kernels.word_lists import WordLists, drop_empty_slots, fill_lists
from topicite.topics.blocks import Blocks
from topicite.topics.priors import table_cells

_FEWEST_STARTING_TOPICS = 32
_TOKENS_AT_A_TIME = 2**16


def start_in_few_topics(blocks: Blocks, n_topics: int, rng: np.random.Generator) -> Ints:
    """Random topics, with each word in about as few as it will end in, so that its list is never long."""
    choices = np.sqrt(blocks.word_counts).clip(_FEWEST_STARTING_TOPICS, n_topics).astype(np.int32)
    first = np.cumsum(choices) - choices
    allowed = rng.integers(n_topics, size=choices.sum(), dtype=np.uint16)

    def choose(words: Ints) -> Ints:
        return allowed[first[words] + rng.integers(2**31, size=len(words), dtype=np.int32) % choices[words]]

    parts = np.array_split(blocks.words, len(blocks.words) // _TOKENS_AT_A_TIME + 1)
    return np.concatenate([choose(words) for words in parts])


class SparseCounts:
    """Stands in for `DenseCounts` in the collapsed sampler."""

    def __init__(self, blocks: Blocks, topics: Ints, n_topics: int) -> None:
        self.blocks, self.n_topics = blocks, n_topics
        self.tokens = TokenArrays(blocks.documents, blocks.words, topics)
        width = padded_width(n_topics, SQUARE)
        is_narrow = blocks.doc_lengths.max() < 2**16
        self.doc_topic = aligned_zeros((blocks.shape[0], width), np.uint16 if is_narrow else np.int32)
        self.totals = np.zeros(width, np.int32)
        starts = np.append(0, np.cumsum(padded_width(np.minimum(2 * blocks.word_counts, n_topics))))
        slots = (aligned_zeros((starts[-1],), dtype) for dtype in (np.uint16, np.int32))
        self.lists = WordLists(starts, np.zeros(blocks.shape[1], np.int32), *slots)
        fill_lists(self.tokens, blocks.n_tokens, self.doc_topic, self.totals, self.lists)

    def sweeper(self, alpha: Floats, eta: float, *_: None) -> Callable[[int, int, Ints, Any], None]:
        """A function `sweep(start, stop, totals, key)`, good for one redraw of each token."""
        drop_empty_slots(self.lists)
        priors = Priors(
            padded(alpha, multiple=SQUARE), np.float32(eta), np.float32(eta * self.blocks.shape[1])
        )
        width = len(self.totals)

        def sweep(start: int, stop: int, totals: Ints, key: Any) -> None:
            counts = SparseTables(self.doc_topic, self.lists, totals)
            rows = (aligned_zeros((SPARSE_BATCH, size), np.float32) for size in (width, width // LANES, 1))
            flight = InFlight(aligned_zeros((SPARSE_BATCH,), np.int64), *rows)
            scratch = aligned_zeros((3, width), np.float32)
            sweep_sparse(
                self.tokens,
                start,
                stop,
                self.blocks.batch,
                counts,
                priors,
                self.n_topics,
                key,
                flight,
                scratch,
            )

        return sweep

    def tables(self) -> tuple[Sparse, Sparse]:
        """Documents × topics and words × topics."""
        starts, _, topics, counts = self.lists
        used = np.flatnonzero(counts)
        shape = self.blocks.shape[1], self.n_topics
        word_topic = sparse.csr_array(
            (counts[used], topics[used].astype(np.int32), np.searchsorted(used, starts)), shape
        )
        return sparse.csr_array(self.doc_topic[:, : self.n_topics], dtype=np.int32), word_topic

    def doc_cells(self) -> Ints:
        return table_cells(self.doc_topic)

    def word_cells(self) -> Ints:
        """Their categories mean nothing, which the symmetric η does not mind."""
        return table_cells(self.lists.counts.reshape(-1, LANES))
