"""LDA's three Gibbs samplers: one state, the topic of each token, and one step."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import StorageError
from topicite.kernels.dense import BATCH
from topicite.kernels.streams import generator, stream_key
from topicite.kernels.tables import aligned_zeros
from topicite.storage import State
from topicite.topics import priors
from topicite.topics.blocks import Blocks, row_sums, slices_for
from topicite.topics.checks import MAX_TOPICS, check_counts, check_memory, check_prior, check_whole
from topicite.topics.dense_counts import DenseCounts
from topicite.topics.dirichlet import draw_rows, posterior_mean
from topicite.topics.interrupts import allow_interrupt
from topicite.topics.priors import Tally
from topicite.topics.threads import Threads

_TOKENS_PER_DELAYED = 1000
"""The fast schedule draws at once no more than one token in so many."""
_PIECE = 2**27
"""Tokens × topics between two chances to interrupt."""
_FIRST_PRIOR_UPDATE, _PRIOR_INTERVAL = 30, 10
"""Sweeps. Priors learned from the random start would be so flat that no topics could form."""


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
        self.topics = generator(recipe.seed, "start").integers(
            n_topics, size=n_tokens + BATCH, dtype=np.uint16
        )
        if topics is not None:
            self.topics[self._corpus_order[: len(topics)]] = topics
        self.counts = DenseCounts(self.blocks, self.topics, n_topics)

    def _cut(self, counts: Sparse, threads: Threads) -> Blocks:
        sampler, frozen = self.recipe.sampler, self.recipe.frozen
        n_tokens = int(self.lengths[frozen:].sum())
        if sampler != "collapsed":  # given φ, documents are independent: nothing is delayed
            distinct = sampler == "partially-collapsed"
            return Blocks.cut(
                counts, threads, slices_for(n_tokens), BATCH, distinct_documents=distinct, frozen=frozen
            )
        if self.recipe.schedule == "exact":
            return Blocks.cut(counts, threads, frozen=frozen)
        batch = int(np.clip(n_tokens // _TOKENS_PER_DELAYED, 1, BATCH))
        return Blocks.cut(counts, threads, slices_for(n_tokens), batch, frozen=frozen)

    def step(self, sweep: int, threads: Threads) -> None:
        before = self.topics.copy()
        try:
            self._redraw_topics(sweep, threads)
        except BaseException:
            self.topics = before
            self.counts = DenseCounts(self.blocks, self.topics, len(self.alpha))
            raise
        self.__dict__.pop("_tallies", None)
        if (
            self.recipe.learn_priors
            and sweep + 1 >= _FIRST_PRIOR_UPDATE
            and (sweep + 1) % _PRIOR_INTERVAL == 0
        ):
            self._update_priors(sweep)

    def _redraw_topics(self, sweep: int, threads: Threads) -> None:
        seed, starts = self.recipe.seed, self.blocks.starts.tolist()
        redraw = self.counts.sweeper(self.alpha, self.eta, *self._draw_parameters(sweep, threads))
        piece = _PIECE // (len(self.alpha) + 100) // BATCH * self.blocks.batch

        def redraw_block(job: tuple[int, Ints]) -> None:
            block, totals = job
            for start in range(starts[block], starts[block + 1], piece):
                allow_interrupt()
                redraw(start, min(start + piece, starts[block + 1]), totals, stream_key(seed, sweep, block))

        # Each block of a diagonal keeps its own topic totals, and their changes are added up after it.
        own_totals = aligned_zeros((self.blocks.slices, len(self.counts.totals) + 32), np.int32)[:, :-32]
        for diagonal in self.blocks.diagonals():
            own_totals[:] = self.counts.totals
            threads.each(redraw_block, zip(diagonal, own_totals, strict=True))
            self.counts.totals += (own_totals - self.counts.totals).sum(axis=0)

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
        documents, topics = self._tallies
        if self.recipe.learn_priors == "minka":
            self.alpha = priors.minka_per_category(documents, self.alpha)
            self.eta = priors.minka_symmetric(topics, self.eta)
            return
        rng = generator(self.recipe.seed, sweep, "alpha")
        symmetric = self.recipe.learn_priors == "metropolis-symmetric"
        for _ in range(_PRIOR_INTERVAL):
            self.alpha, rate = priors.metropolis(documents, self.alpha, symmetric, rng)
            self.acceptance_rates.append(rate)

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
        """Tokens past the end of the state's topics start at random."""
        counts, topics, recipe = (
            check_counts(state["counts"]),
            np.ravel(state["topics"]),
            Recipe(**state["recipe"]),
        )
        n_topics = check_whole("n_components", len(state["alpha"]), 1, MAX_TOPICS)
        check_whole("frozen", recipe.frozen, 0, counts.shape[0])
        if len(topics) > counts.sum() or topics.dtype != np.uint16 or topics.max(initial=0) >= n_topics:
            raise StorageError("The saved topics do not fit the saved documents. Fit the model again.")
        alpha, eta = check_prior("alpha", state["alpha"], n_topics), check_prior("eta", state["eta"]).item()
        sampler = cls(counts, alpha, eta, recipe, threads, topics)
        sampler.acceptance_rates = list(state["acceptance_rates"])
        return sampler
