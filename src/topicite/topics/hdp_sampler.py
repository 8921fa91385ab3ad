"""The hierarchical Dirichlet process's sampler, by direct assignment (Teh et al. 2006, section 5.3).

Given the topics' shared weights β, it is LDA with the prior α β_k. So a step is LDA's sweep, followed by
draws of the table counts m, the concentrations α and γ, and β. The unused part of β is broken into sticks
for some empty topics, any of which a token may open; the last of them takes the negligible rest.
"""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np

from topicite.arrays import Floats, Ints
from topicite.kernels.streams import generator
from topicite.kernels.tables import padded_width
from topicite.storage import State
from topicite.topics import priors
from topicite.topics.checks import MAX_TOPICS, PRIOR_RANGE
from topicite.topics.concentration import draw_concentration
from topicite.topics.dense_counts import DenseCounts
from topicite.topics.lda_sampler import LDASampler, checked_state
from topicite.topics.merging import worthwhile_merges
from topicite.topics.threads import Threads

_SETTLING = 20
"""Sweeps of plain LDA, in which topics form from the random start."""
_MERGING = range(30, 101, 10)
_MOST_SPARES = 128
_NEGLIGIBLE = {"fast": 1e-4, "exact": 1e-9}
"""The share of β that the last empty topic may stand for."""


@dataclass(frozen=True)
class Concentrations:
    document: float  # α
    corpus: float  # γ
    infer_document: bool
    infer_corpus: bool


class HDPSampler(LDASampler):
    def __init__(self, concentrations: Concentrations, *as_for_lda: Any) -> None:
        self.concentrations = concentrations
        super().__init__(*as_for_lda)

    def _count(self) -> DenseCounts:
        return DenseCounts(self.blocks, self.topics, len(self.alpha))

    def step(self, sweep: int, threads: Threads) -> None:
        super().step(sweep, threads)
        if sweep + 1 in _MERGING and self.recipe.schedule == "fast":
            self._merge_halves()
        if sweep + 1 >= _SETTLING:
            rng = generator(self.recipe.seed, sweep, "weights")
            tables = self._draw_tables(rng)
            self._draw_concentrations(tables, rng)
            self._draw_weights(tables, rng)

    def _merge_halves(self) -> None:
        """Greedy, and so only for the first sweeps: it picks a better start for the chain."""
        numbers, alpha = np.arange(len(self.alpha), dtype=np.uint16), self.alpha.copy()
        merges = worthwhile_merges(self.counts.doc_topic, self.counts.word_topic, self.alpha, self.eta)
        for kept, joined in merges:
            numbers[joined], alpha[kept] = kept, alpha[kept] + alpha[joined]
        if merges:
            self._renumber(numbers, alpha)

    def _draw_tables(self, rng: np.random.Generator) -> Ints:
        """m_k: after j others in its document and topic, a token opens a table at αβ_k / (αβ_k + j)."""
        topics, counts, times = priors.table_cells(self.counts.doc_topic)
        # Every document with more than j tokens in the topic tosses the same coin: one binomial for all.
        order = np.lexsort((-counts, topics))
        topics, counts, times = topics[order], counts[order], times[order]
        is_last = np.append(topics[1:] != topics[:-1], True)
        floors = np.where(is_last, 0, np.roll(counts, -1))
        before = np.cumsum(times) - times
        documents = before + times - before[np.searchsorted(topics, topics)]
        cells = np.arange(len(topics)).repeat(counts - floors)
        earlier = floors[cells] + np.arange(len(cells)) - np.searchsorted(cells, cells)
        weights = self.alpha[topics[cells]]
        opened = rng.binomial(documents[cells], weights / (weights + earlier))
        return np.bincount(topics[cells], opened, len(self.alpha)).astype(np.int64)

    def _draw_concentrations(self, tables: Ints, rng: np.random.Generator) -> None:
        now = self.concentrations
        if now.infer_document:
            now = replace(now, document=draw_concentration(now.document, tables.sum(), self.lengths, rng))
        if now.infer_corpus:
            n_topics, whole = int(np.count_nonzero(tables)), tables.sum(keepdims=True)
            now = replace(now, corpus=draw_concentration(now.corpus, n_topics, whole, rng))
        self.concentrations = now

    def _draw_weights(self, tables: Ints, rng: np.random.Generator) -> None:
        """(β_1 … β_K, β_unused) ~ Dir(m_1 … m_K, γ)."""
        used, gamma = np.flatnonzero(tables), self.concentrations.corpus
        weights = rng.dirichlet([*tables[used], gamma])
        rests = weights[-1] * np.cumprod([1, *rng.beta(gamma, 1, 2 * _MOST_SPARES)])
        n_spares = min(1 + int(np.sum(rests > _NEGLIGIBLE[self.recipe.schedule])), _MOST_SPARES)
        width = min(padded_width(len(used) + n_spares + 1), MAX_TOPICS)
        if not width <= len(self.alpha) <= width + 8:
            numbers = np.zeros(len(self.alpha), np.uint16)
            numbers[used] = np.arange(len(used))
            self._renumber(numbers, np.empty(width))
            used = np.arange(len(used))
        spare = np.setdiff1d(np.arange(len(self.alpha)), used)
        beta = np.empty(len(self.alpha))
        beta[used], beta[spare] = weights[:-1], -np.diff(rests[: len(spare)], append=0)
        self.alpha = np.maximum(self.concentrations.document * beta, PRIOR_RANGE[0])

    def _renumber(self, numbers: Ints, alpha: Floats) -> None:
        self.topics, self.alpha = numbers[self.topics], alpha
        del self.counts
        self.__dict__.pop("_tallies", None)

    def _update_priors(self, sweep: int) -> None:
        self.eta = priors.minka_symmetric(self._tallies[1], self.eta)

    def estimates(self) -> dict[str, Floats]:
        return {}  # topics come and go, so samples cannot be averaged

    def summary(self) -> dict[str, Any]:
        """Of the topics in use, largest first."""
        whole, sizes = super().summary(), self.counts.totals[: len(self.alpha)]
        order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
        return whole | {
            "doc_topic": whole["doc_topic"][:, order],
            "topic_word": whole["topic_word"].tocsr()[order],
            "alpha": self.alpha[order],
            "concentrations": asdict(self.concentrations),
        }

    def state(self) -> dict[str, Any]:
        return super().state() | {"concentrations": asdict(self.concentrations)}

    @classmethod
    def from_state(cls, state: State, threads: Threads) -> Self:
        counts, alpha, eta, recipe, topics = checked_state(state)
        return cls(Concentrations(**state["concentrations"]), counts, alpha, eta, recipe, threads, topics)
