"""What an executor does with its share of the corpus.

Every result is a function of the arguments alone, with random streams named by seed, sweep and shard. So a
task that is retried, run twice, or replayed after a loss gives the same bytes.
"""

import gc
import hashlib
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from topicite.arrays import Floats, Ints, Sparse
from topicite.kernels.streams import generator, stream_key
from topicite.spark.packing import PackedCounts, narrowed
from topicite.topics.blocks import Blocks, batch_for
from topicite.topics.dense_counts import DenseCounts
from topicite.topics.dirichlet import draw_rows
from topicite.topics.priors import Tally
from topicite.topics.threads import Threads


@dataclass(frozen=True)
class Summary:
    """All that leaves a shard. Sums are of whole numbers, so their order does not matter."""

    word_topic: PackedCounts
    documents: Tally

    def __add__(self, other: Self) -> Self:
        return type(self)(self.word_topic + other.word_topic, self.documents + other.documents)


class Assignment(NamedTuple):
    topics: Ints
    summary: Summary


class Round(NamedTuple):
    """What every shard is told: the sweeps to do, and the counts and priors of the last merge."""

    sweeps: range
    word_topic: PackedCounts
    alpha: Floats
    eta: float


@dataclass(frozen=True)
class Shard:
    """Some documents' tokens, which never change."""

    number: int
    seed: int
    is_collapsed: bool
    packed: Blocks

    @classmethod
    def of(cls, counts: Sparse, number: int, seed: int, is_collapsed: bool) -> Self:
        batch = batch_for(int(counts.sum()))
        blocks = Blocks.cut(counts, Threads(1), 1, batch, distinct_documents=not is_collapsed)
        packed = replace(blocks, documents=narrowed(blocks.documents), words=narrowed(blocks.words))
        return cls(number, seed, is_collapsed, packed)

    def digest(self) -> str:
        return hashlib.sha256(self.packed.documents.tobytes() + self.packed.words.tobytes()).hexdigest()

    def start(self, n_topics: int) -> Assignment:
        random = generator(self.seed, "start", self.number)
        counts = self._count(random.integers(n_topics, size=len(self.packed.words)), n_topics)
        return _assignment(counts, counts.word_topic)

    def resample(self, topics: Ints, told: Round) -> Assignment:
        """Sweep against the merged counts. What other shards do meanwhile is seen after the next merge."""
        n_topics = len(told.alpha)
        counts = self._count(topics, n_topics)
        merged = np.zeros_like(counts.word_topic)
        merged[:, :n_topics] = told.word_topic.unpacked().astype(np.int32).toarray()
        of_others = merged - counts.word_topic
        counts.word_topic[:], counts.totals[:] = merged, merged.sum(axis=0)
        sweep = counts.sweeper(told.alpha, told.eta, phi=self._draw_phi(merged, told))
        for number in told.sweeps:
            sweep(0, self.packed.n_tokens, counts.totals, stream_key(self.seed, number, self.number))
        _spare_libraries_from_collection()
        return _assignment(counts, counts.word_topic - of_others)

    def _draw_phi(self, merged: Ints, told: Round) -> Floats | None:
        """Each shard draws the same φ, because it is dense and the counts that it comes from are sparse."""
        if self.is_collapsed:
            return None
        etas = np.full(len(told.alpha), told.eta)
        return draw_rows(merged, etas, Threads(1), self.seed, told.sweeps.start, "phi", by_column=True)

    def _count(self, topics: Ints, n_topics: int) -> DenseCounts:
        documents, words = self.packed.documents.astype(np.uint32), self.packed.words.astype(np.uint32)
        blocks = replace(self.packed, documents=documents, words=words)
        return DenseCounts(blocks, topics.astype(np.uint16), n_topics)


def _assignment(counts: DenseCounts, own_word_topic: Ints) -> Assignment:
    summary = Summary(
        PackedCounts.of(own_word_topic[:, : counts.n_topics]),
        Tally.of_rows(counts.doc_topic, counts.n_topics),
    )
    return Assignment(narrowed(counts.tokens.topics), summary)


@cache
def _spare_libraries_from_collection() -> None:
    """A worker collects garbage after each task, and would spend 50 ms on Numba's and SciPy's objects."""
    gc.freeze()
