"""The tokens' topics, counted in dense tables, and the sweep over them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.kernels.dense import TOGETHER, Priors, Tables, TokenArrays, count_tokens, sweep_dense
from topicite.kernels.tables import aligned_zeros, padded, padded_width
from topicite.topics.blocks import Blocks
from topicite.topics.priors import table_cells


class DenseCounts:
    def __init__(self, blocks: Blocks, topics: Ints, n_topics: int) -> None:
        """`topics` is uint16, as long as the blocks' arrays, and is redrawn in place."""
        self.blocks, self.n_topics = blocks, n_topics
        self.tokens = TokenArrays(blocks.documents, blocks.words, topics)
        width = padded_width(n_topics)
        self.doc_topic, self.word_topic = (aligned_zeros((rows, width), np.int32) for rows in blocks.shape)
        self.totals = np.zeros(width, np.int32)
        count_tokens(self.tokens, 0, blocks.n_tokens, Tables(self.doc_topic, self.word_topic, self.totals))

    def sweeper(
        self, alpha: Floats, eta: float, theta: Floats | None = None, phi: Floats | None = None
    ) -> Callable[[int, int, Ints, Any], None]:
        """A function `sweep(start, stop, totals, key)`, which redraws some tokens and keeps `totals` true.

        θ and φ are integrated out unless given, as `padded` documents × topics and words × topics.
        """
        eta, eta_sum = (eta, eta * self.blocks.shape[1]) if phi is None else (0, 1)
        alpha = alpha if theta is None else np.zeros_like(alpha)
        priors = Priors(padded(alpha), np.float32(eta), np.float32(eta_sum))
        no_totals = np.zeros_like(self.totals)
        doc_weights = self.doc_topic if theta is None else theta
        word_weights = self.word_topic if phi is None else phi

        def sweep(start: int, stop: int, totals: Ints, key: Any) -> None:
            counts = Tables(self.doc_topic, self.word_topic, totals)
            weights = Tables(doc_weights, word_weights, totals if phi is None else no_totals)
            scratch = aligned_zeros((TOGETHER + 2, len(totals)), np.float32)
            sweep_dense(self.tokens, start, stop, self.blocks.batch, counts, weights, priors, key, scratch)

        return sweep

    def tables(self) -> tuple[Sparse, Sparse]:
        """Documents × topics and words × topics."""
        topics = slice(self.n_topics)
        return sparse.csr_array(self.doc_topic[:, topics]), sparse.csr_array(self.word_topic[:, topics])

    def doc_cells(self) -> Ints:
        return table_cells(self.doc_topic)

    def word_cells(self) -> Ints:
        return table_cells(self.word_topic)
