"""The corpus as tokens in blocks: slices of the documents × slices of the vocabulary.

Blocks on one diagonal share no document and no word, so threads can sweep them at once on the same tables.
The cut depends on the corpus alone, and so the result does not depend on the number of threads.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from topicite.arrays import Ints, Sparse
from topicite.kernels.dense import BATCH
from topicite.kernels.tables import deal_tokens
from topicite.topics.threads import Threads

_LEAST_BLOCK = 30_000
"""Tokens. Starting a smaller block would cost a noticeable share of sweeping it."""
_MOST_SLICES = 64


@dataclass(frozen=True)
class Blocks:
    shape: tuple[int, int]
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
        n_documents, n_words = counts.shape
        doc_cuts = [0, *(frozen + _even_cuts(row_sums(counts)[frozen:], slices))]
        word_cuts = _even_cuts(np.ones(n_documents, counts.dtype) @ counts, slices)
        slice_of = np.repeat(np.arange(slices), np.diff(word_cuts))
        membership = sparse.csr_array((np.ones(n_words, counts.dtype), slice_of, np.arange(n_words + 1)))
        membership.resize(n_words, slices)
        pieces = (counts @ membership).toarray()
        sizes = np.array([pieces[first:stop].sum(axis=0) for first, stop in pairwise(doc_cuts)])
        if distinct_documents:
            longest = np.array(
                [pieces[first:stop].max(axis=0, initial=0) for first, stop in pairwise(doc_cuts)]
            )
            batch = max(1, (sizes // (longest + 1))[sizes > 0].min(initial=batch))
        starts = np.append(0, np.cumsum(sizes))
        documents, words = (np.zeros(starts[-1] + BATCH, np.uint32) for _ in range(2))

        def deal(doc_slice: int) -> None:
            first, stop = doc_cuts[doc_slice : doc_slice + 2]
            entries = slice(counts.indptr[first], counts.indptr[stop])
            rows = np.repeat(
                np.arange(first, stop, dtype=np.uint32), np.diff(counts.indptr[first : stop + 1])
            )
            columns, repeats = (part[entries].astype(np.uint32) for part in (counts.indices, counts.data))
            own = starts[doc_slice * slices :][: slices + 1]
            deal_tokens(
                rows, columns, repeats, slice_of, own, int(batch), np.array([own, own]), documents, words
            )

        threads.each(deal, range(slices + 1))
        return cls(counts.shape, documents, words, starts, slices, int(batch))

    @property
    def n_tokens(self) -> int:
        return int(self.starts[-1])

    def diagonals(self) -> list[list[int]]:
        """The blocks to sweep, in rounds. Each round has a block of every slice of either side."""
        slices = range(self.slices)
        return [
            [(1 + (words + turn) % self.slices) * self.slices + words for words in slices] for turn in slices
        ]

    def corpus_order(self) -> Ints:
        """The tokens' places, by document and then by word."""
        return np.argsort(self._cells(), kind="stable")

    def counts(self) -> Sparse:
        tokens = slice(self.n_tokens)
        return count_pairs(self.documents[tokens], self.words[tokens], self.shape)

    def _cells(self) -> Ints:
        return self.documents[: self.n_tokens].astype(np.int64) * self.shape[1] + self.words[: self.n_tokens]


def slices_for(n_tokens: int) -> int:
    """A power of two, which most thread counts divide."""
    return min(_MOST_SLICES, 2 ** (max(1, n_tokens // _LEAST_BLOCK).bit_length() - 1 >> 1))


def row_sums(counts: Sparse) -> Ints:
    return counts @ np.ones(counts.shape[1], counts.dtype)


def count_pairs(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    return sparse.csr_array(
        (np.ones(len(rows), np.int32), (rows.astype(np.int32), columns.astype(np.int32))), shape
    )


def _even_cuts(sizes: Ints, parts: int) -> Ints:
    """The `parts` + 1 borders that share out the sizes most evenly."""
    middles = np.cumsum(sizes) - sizes / 2
    return np.append(np.searchsorted(middles, np.arange(parts) * (sizes.sum() / parts)), len(sizes))
