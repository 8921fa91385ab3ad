"""The corpus as tokens in blocks: slices of the documents × slices of the vocabulary.

With P slices of each, the blocks are swept diagonal by diagonal, so that any P - 1 in a row share no document
and no word: threads can sweep those at once, on the same tables. The cut depends on the corpus alone, and so
the result does not depend on the number of threads.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from topicite.arrays import Ints, Sparse
from topicite.kernels.dense import BATCH
from topicite.kernels.tables import deal_tokens, measure_pieces
from topicite.topics.threads import Threads

_BLOCK = 75_000
"""Tokens. Smaller blocks would serve more threads, but each must be started and load its documents anew."""
_MOST_SLICES = 64


@dataclass(frozen=True)
class Blocks:
    doc_lengths: Ints
    word_counts: Ints
    documents: Ints
    words: Ints
    starts: Ints
    """Block b is the tokens from `starts[b]` to `starts[b + 1]`."""
    slices: int
    batch: int
    """So many tokens in a row come from far apart in their block."""

    @classmethod
    def cut(
        cls,
        counts: Sparse,
        threads: Threads,
        slices: int = 1,
        batch: int = 1,
        *,
        distinct_documents: bool = False,
        frozen: int = 0,
    ) -> Self:
        """Lay out checked counts. The first `frozen` documents get blocks that are on no diagonal.

        With `distinct_documents`, batches shrink until none has two tokens of one document.
        """
        doc_lengths, word_counts = row_sums(counts), row_sums(counts.T)
        doc_cuts = [0, *(frozen + _even_cuts(doc_lengths[frozen:], slices)).tolist()]
        word_cuts = _even_cuts(word_counts, slices)
        slice_of = np.repeat(np.arange(slices, dtype=np.uint8), np.diff(word_cuts))
        sizes, longest = np.zeros((2, slices + 1, slices), np.int64)

        def rows_of(doc_slice: int) -> tuple[Ints, Ints, Ints, Ints]:
            ends = counts.indptr[doc_cuts[doc_slice] : doc_cuts[doc_slice + 1] + 1]
            return ends, counts.indices, counts.data, slice_of

        def measure(doc_slice: int) -> None:
            pieces = np.zeros((doc_cuts[doc_slice + 1] - doc_cuts[doc_slice], slices), np.int32)
            measure_pieces(*rows_of(doc_slice), pieces)
            sizes[doc_slice], longest[doc_slice] = pieces.sum(axis=0), pieces.max(axis=0, initial=0)

        threads.each(measure, range(slices + 1))
        if distinct_documents:
            batch = max(1, int((sizes // (longest + 1))[sizes > 0].min(initial=batch)))
        starts = np.append(0, np.cumsum(sizes))
        documents, words = (np.zeros(starts[-1] + BATCH, np.uint32) for _ in range(2))

        def deal(doc_slice: int) -> None:
            own = starts[doc_slice * slices :][: slices + 1]
            cursors = np.column_stack([own[:-1], own[:-1], own[1:]])
            deal_tokens(*rows_of(doc_slice), doc_cuts[doc_slice], batch, cursors, documents, words)

        threads.each(deal, range(slices + 1))
        return cls(doc_lengths, word_counts, documents, words, starts, slices, batch)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.doc_lengths), len(self.word_counts)

    @property
    def n_tokens(self) -> int:
        return int(self.starts[-1])

    def sweep(self, redraw: Callable[[int, int, Ints], None], totals: Ints, threads: Threads) -> None:
        """Call `redraw(start, stop, totals)` for each block that is not frozen, and keep `totals` true.

        Topic totals belong to no slice. So each block changes its own copy, which lacks the changes of the
        P - 2 blocks before it, whether or not those have finished.
        """
        slices, starts = self.slices, self.starts.tolist()
        order = [
            (1 + (word + turn) % slices) * slices + word for turn in range(slices) for word in range(slices)
        ]

        def redraw_block(job: tuple[int, Ints]) -> Ints:
            block, before = job
            own = before.copy()
            redraw(starts[block], starts[block + 1], own)
            return own - before

        jobs = ((block, totals.copy()) for block in order)
        threads.in_window(
            redraw_block, jobs, max(1, slices - 1), lambda change: np.add(totals, change, out=totals)
        )

    def corpus_order(self) -> Ints:
        """The tokens' places, by document and then by word."""
        cells = self.documents.astype(np.int64) * self.shape[1] + self.words
        return np.argsort(cells[: self.n_tokens], kind="stable")

    def counts(self) -> Sparse:
        tokens = slice(self.n_tokens)
        return count_pairs(self.documents[tokens], self.words[tokens], self.shape)


def slices_for(n_tokens: int) -> int:
    """An even number, so that two threads each keep to their own words, whose counts stay in their cache."""
    if n_tokens < 4 * _BLOCK:
        return 1 if n_tokens < _BLOCK else 3
    return int(np.clip(math.isqrt(n_tokens // _BLOCK) // 2 * 2, 4, _MOST_SLICES))


def batch_for(n_tokens: int, most: int = BATCH) -> int:
    """The collapsed sampler's batch: at most 0.1% of the corpus, so a tiny one gets the exact chain."""
    return int(np.clip(n_tokens // 1000, 1, most))


def row_sums(counts: Sparse) -> Ints:
    return (counts @ np.ones(counts.shape[1], counts.dtype)).astype(np.int64)


def count_pairs(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    return sparse.csr_array(
        (np.ones(len(rows), np.int32), (rows.astype(np.int32), columns.astype(np.int32))), shape
    )


def _even_cuts(sizes: Ints, parts: int) -> Ints:
    """The `parts` + 1 borders that share out the sizes most evenly."""
    middles = np.cumsum(sizes) - sizes / 2
    return np.append(np.searchsorted(middles, np.arange(parts) * (sizes.sum() / parts)), len(sizes))
