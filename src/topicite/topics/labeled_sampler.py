"""Labeled LDA's sampler (Ramage et al. 2009): LDA's, with each document kept to its own topics."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints
from topicite.errors import StorageError
from topicite.kernels.dense import Tables
from topicite.kernels.labeled import Allowed, sweep_labeled
from topicite.kernels.streams import generator
from topicite.kernels.tables import aligned_zeros
from topicite.storage import State
from topicite.topics.blocks import Blocks
from topicite.topics.dense_counts import DenseCounts
from topicite.topics.dirichlet import posterior_mean
from topicite.topics.lda_sampler import LDASampler, checked_state
from topicite.topics.priors import log_rising
from topicite.topics.threads import Threads


class LabeledSampler(LDASampler):
    def __init__(self, tags: State, *as_for_lda: Any) -> None:
        """`tags["allowed"]` is documents × topics, with an entry for every document that has a token."""
        self.tags, matrix = tags, tags["allowed"]
        self.allowed = Allowed(matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32))
        super().__init__(*as_for_lda)

    def start_within_labels(self) -> Self:
        ends, topics = self.allowed
        documents = self.blocks.documents[: self.blocks.n_tokens]
        picks = generator(self.recipe.seed, "labels").integers(np.diff(ends)[documents])
        self.topics[: len(documents)] = topics[ends[documents] + picks]
        return self

    def _count(self) -> DenseCounts:
        return _LabeledCounts(self.blocks, self.topics, len(self.alpha), self.allowed)

    def log_joint(self) -> float:
        """θ_d ~ Dir(α) over the document's own topics alone."""
        documents, topics = self._tallies
        has_tokens = self.lengths > 0
        alpha_sums = (self.tags["allowed"] @ self.alpha)[has_tokens]
        totals = log_rising(alpha_sums, self.lengths[has_tokens])
        return float(documents.cell_terms(self.alpha).sum() - totals.sum()) + topics.log_evidence(self.eta)

    def estimates(self) -> dict[str, Floats]:
        doc_topic, word_topic = self.counts.tables()
        return {"doc_counts": doc_topic, "topic_word": posterior_mean(word_topic.T, self.eta)}

    def summary(self) -> dict[str, Any]:
        return super().summary() | dict(self.tags)

    def state(self) -> dict[str, Any]:
        return super().state() | {"tags": self.tags}

    @classmethod
    def from_state(cls, state: State, threads: Threads) -> Self:
        counts, alpha, eta, recipe, topics = checked_state(state)
        allowed = sparse.csr_array(state["tags"]["allowed"])
        if allowed.shape != (counts.shape[0], len(alpha)) or len(topics) != counts.sum():
            raise StorageError("The saved labels do not fit the saved documents. Fit the model again.")
        if not np.diff(allowed.indptr)[np.diff(counts.indptr) > 0].all():
            raise StorageError("A saved document has no label. Fit the model again.")
        return cls(state["tags"], counts, alpha, eta, recipe, threads, topics)


class _LabeledCounts(DenseCounts):
    def __init__(self, blocks: Blocks, topics: Ints, n_topics: int, allowed: Allowed) -> None:
        super().__init__(blocks, topics, n_topics)
        self.allowed = allowed

    def sweeper(self, alpha: Floats, eta: float, *_: Any, **__: Any) -> Callable[[int, int, Ints, Any], None]:
        priors = np.float32(alpha[0]), np.float32(eta), np.float32(eta * self.blocks.shape[1])

        def sweep(start: int, stop: int, totals: Ints, key: Any) -> None:
            counts = Tables(self.doc_topic, self.word_topic, totals)
            weights = aligned_zeros(totals.shape, "f4")
            sweep_labeled(self.tokens, start, stop, self.allowed, counts, priors, key, weights)

        return sweep
