"""LDA's three Gibbs samplers: one state, the topic of each token, and one step."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import StorageError
from topicite.kernels.dense import BATCH
from topicite.kernels.sparse import SPARSE_BATCH
from topicite.kernels.streams import generator, stream_key
from topicite.storage import State
from topicite.topics import priors
from topicite.topics.blocks import Blocks, batch_for, row_sums, slices_for
from topicite.topics.checks import MAX_TOPICS, check_counts, check_memory, check_prior, check_whole
from topicite.topics.dense_counts import DenseCounts
from topicite.topics.dirichlet import draw_rows, posterior_mean
from topicite.topics.interrupts import allow_interrupt
from topicite.topics.priors import Tally
from topicite.topics.sparse_counts import SparseCounts, start_in_few_topics
from topicite.topics.threads import Threads

SPARSE_FROM = 300
"""Topics. From here on, the collapsed sampler is faster on word lists than on dense rows."""
_PIECE = 2**23
"""Batches × (topics + 100) in one call of a kernel: some tens of milliseconds."""
_PIECES_IN_A_LONG_SWEEP = 8
"""Ctrl-C waits out a shorter sweep. A longer one is undone, at the cost of a copy of the topics."""


@dataclass(frozen=True)
class Recipe:
    sampler: str
    schedule: str
    learn_priors: str | None
    seed: str
    frozen: int = 0
    """So many documents, from the first, count but are not redrawn."""


class LDASampler:
    def __init__(
        self,
        counts: Sparse,
        alpha: Floats,
        eta: float,
        recipe: Recipe,
        threads: Threads,
        topics: Ints | None = None,
    ) -> None:
        """Start from `topics`, in corpus order, or else at random."""
        self.alpha, self.eta, self.recipe = alpha, eta, recipe
        self.acceptance_rates: list[float] = []
        self.lengths = row_sums(counts)
        n_tokens, n_topics = int(self.lengths.sum()), len(alpha)
        check_memory(
            12 * n_tokens + 4 * n_topics * sum(counts.shape), "Use fewer topics, words or documents."
        )
        self.blocks = self._cut(counts, threads)
        self.topics = self._random_topics()
        if topics is not None:
            self.topics[self._corpus_order[: len(topics)]] = topics

    @cached_property
    def counts(self) -> Any:
        return self._count()

    @property
    def _is_sparse(self) -> bool:
        is_fast_collapsed = (self.recipe.sampler, self.recipe.schedule) == ("collapsed", "fast")
        return is_fast_collapsed and len(self.alpha) >= SPARSE_FROM

    def _count(self) -> Any:
        return (SparseCounts if self._is_sparse else DenseCounts)(self.blocks, self.topics, len(self.alpha))

    def _random_topics(self) -> Ints:
        rng, n_topics = generator(self.recipe.seed, "start"), len(self.alpha)
        if not self._is_sparse:
            return rng.integers(n_topics, size=len(self.blocks.words), dtype=np.uint16)
        return start_in_few_topics(self.blocks, n_topics, rng)

    def _cut(self, counts: Sparse, threads: Threads) -> Blocks:
        sampler, frozen = self.recipe.sampler, self.recipe.frozen
        n_tokens = int(self.lengths[frozen:].sum())
        slices = slices_for(n_tokens)
        if sampler != "collapsed":  # given φ, documents are independent: nothing is delayed
            distinct = sampler == "partially-collapsed"
            return Blocks.cut(counts, threads, slices, BATCH, distinct_documents=distinct, frozen=frozen)
        if self.recipe.schedule == "exact":
            return Blocks.cut(counts, threads, frozen=frozen)
        batch = batch_for(n_tokens, SPARSE_BATCH if self._is_sparse else BATCH)
        return Blocks.cut(counts, threads, slices, batch, frozen=frozen)

    def step(self, sweep: int, threads: Threads) -> None:
        redraw = self.counts.sweeper(self.alpha, self.eta, *self._draw_parameters(sweep, threads))
        key = stream_key(self.recipe.seed, sweep)
        piece = _PIECE // (len(self.alpha) + 100) * self.blocks.batch
        is_long = self.blocks.n_tokens > _PIECES_IN_A_LONG_SWEEP * piece

        def redraw_block(start: int, stop: int, totals: Ints) -> None:
            for first in range(start, stop, piece):
                if is_long:
                    allow_interrupt()
                redraw(first, min(first + piece, stop), totals, key)

        with self._undoing_on_error() if is_long else nullcontext():
            self.blocks.sweep(redraw_block, self.counts.totals, threads)
        self.__dict__.pop("_tallies", None)
        if self.recipe.learn_priors and priors.is_due(sweep):
            self._update_priors(sweep)

    @contextmanager
    def _undoing_on_error(self) -> Iterator[None]:
        before = self.topics.copy()
        try:
            yield
        except BaseException:
            self.topics = before
            del self.counts  # counted again only if the run goes on, so that Ctrl-C need not wait
            raise

    def _draw_parameters(self, sweep: int, threads: Threads) -> tuple[Floats | None, Floats | None]:
        """θ_d ~ Dir(α + n_d) and φ_k ~ Dir(η + n_k), for the samplers that do not integrate them out."""
        theta = phi = None
        if self.recipe.sampler == "standard":
            theta = draw_rows(self.counts.doc_topic, self.alpha, threads, self.recipe.seed, sweep, "theta")
        if self.recipe.sampler != "collapsed":
            etas = np.full(len(self.alpha), self.eta)
            phi = draw_rows(
                self.counts.word_topic, etas, threads, self.recipe.seed, sweep, "phi", by_column=True
            )
        return theta, phi

    def _update_priors(self, sweep: int) -> None:
        rng = generator(self.recipe.seed, sweep, "alpha")
        self.alpha, self.eta, rates = priors.learn(
            self.recipe.learn_priors, *self._tallies, self.alpha, self.eta, rng
        )
        self.acceptance_rates += rates

    @cached_property
    def _tallies(self) -> tuple[Tally, Tally]:
        """Of the documents' topics, and of the topics' words."""
        n_topics, n_words = len(self.alpha), self.blocks.shape[1]
        return (
            Tally.of_cells(n_topics, self.counts.doc_cells(), self.lengths),
            Tally.of_cells(n_words, self.counts.word_cells(), self.counts.totals[:n_topics]),
        )

    def log_joint(self) -> float:
        documents, topics = self._tallies
        return documents.log_evidence(self.alpha) + topics.log_evidence(self.eta)

    def estimates(self) -> dict[str, Floats]:
        doc_topic, word_topic = self.counts.tables()
        return {
            "doc_topic": posterior_mean(doc_topic, self.alpha),
            "topic_word": posterior_mean(word_topic.T, self.eta),
        }

    def assignments(self) -> Ints:
        return self.topics[self._corpus_order]

    @cached_property
    def _corpus_order(self) -> Ints:
        return self.blocks.corpus_order()

    def summary(self) -> dict[str, Any]:
        doc_topic, word_topic = self.counts.tables()
        rate = float(np.mean(self.acceptance_rates)) if self.acceptance_rates else None
        return {
            "doc_topic": doc_topic,
            "topic_word": word_topic.T,
            "alpha": self.alpha,
            "eta": self.eta,
            "acceptance_rate": rate,
        }

    def state(self) -> dict[str, Any]:
        return {
            "counts": self.blocks.counts(),
            "topics": self.assignments(),
            "alpha": self.alpha,
            "eta": self.eta,
            "recipe": asdict(self.recipe),
            "acceptance_rates": self.acceptance_rates[:],
        }

    @classmethod
    def from_state(cls, state: State, threads: Threads) -> Self:
        counts, alpha, eta, recipe, topics = checked_state(state)
        sampler = cls(counts, alpha, eta, recipe, threads, topics)
        sampler.acceptance_rates = list(state["acceptance_rates"])
        return sampler


def checked_state(state: State) -> tuple[Sparse, Floats, float, Recipe, Ints]:
    """The counts, α, η, recipe and topics of a saved sampler. Documents added since have no topics yet."""
    counts = check_counts(state["counts"])
    topics = np.ravel(state["topics"])
    recipe = Recipe(**state["recipe"])
    n_topics = check_whole("n_components", len(state["alpha"]), 1, MAX_TOPICS)
    check_whole("frozen", recipe.frozen, 0, counts.shape[0])
    if len(topics) > counts.sum() or topics.dtype != np.uint16 or topics.max(initial=0) >= n_topics:
        raise StorageError("The saved topics do not fit the saved documents. Fit the model again.")
    alpha, eta = check_prior("alpha", state["alpha"], n_topics), check_prior("eta", state["eta"]).item()
    return counts, alpha, eta, recipe, topics
