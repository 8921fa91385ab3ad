"""The Dirichlet-multinomial mixture's collapsed sampler: one cluster for each whole document.

p(z_d = k) ∝ (m_k + α) p(w_d | cluster k's other documents), where m_k counts those documents. Under a
Dirichlet process α is 0, and a new cluster has the weight γ (Neal 2000, algorithm 3).
"""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import gammaln

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import StorageError
from topicite.kernels.mixture import Clusters, Documents, Priors, sweep_mixture
from topicite.kernels.streams import generator, stream_key
from topicite.kernels.tables import padded, padded_width
from topicite.storage import State
from topicite.topics import priors
from topicite.topics.checks import MAX_TOPICS, check_counts, check_memory, check_prior, check_whole
from topicite.topics.concentration import draw_concentration
from topicite.topics.dirichlet import plus_prior
from topicite.topics.threads import Threads
from topicite.topics.vocabularies import Vocabularies

_FIRST_ETA_UPDATE, _ETA_INTERVAL = 10, 5
_NEGLIGIBLE = 1e-6
_WARM_UP, _ALL_WORDS = 20, 2**31
"""The first sweeps judge a document by a few of its words. Judged by all, a long one hardly ever moves."""


@dataclass(frozen=True)
class Recipe:
    n_clusters: int
    """Under a Dirichlet process, only the number to start from."""
    alpha: float
    concentration: float
    """γ. Exactly one of α and γ is 0."""
    eta: float
    infer_concentration: bool
    learn_eta: bool
    vocabulary_sizes: Ints
    seed: str = ""


class MixtureSampler:
    def __init__(self, counts: Sparse, recipe: Recipe, labels: Ints | None = None) -> None:
        """Start from `labels`, or else at random. An empty document is in no cluster, and stays at -1."""
        self.counts, self.recipe = counts.copy(), recipe  # the caller may go on to change its matrix
        self.vocabularies = Vocabularies(recipe.vocabulary_sizes, counts.shape[1])
        self.has_words = np.diff(counts.indptr) > 0
        self.documents = _documents(counts[self.has_words], self.vocabularies)
        if labels is None:
            labels = generator(recipe.seed, "start").integers(recipe.n_clusters, size=counts.shape[0])
        self.labels = labels[self.has_words].astype(np.int32)
        self._count()

    def _count(self) -> None:
        """A Dirichlet process's tables have room for new clusters."""
        width = self.labels.max() * 9 // 8 + 16 if self.recipe.concentration else self.recipe.n_clusters
        width = padded_width(check_whole("The number of clusters", int(width), 1, MAX_TOPICS))
        check_memory(8 * width * sum(self.counts.shape), "Use fewer clusters, words or documents.")
        ends, words, repeats, _ = self.documents
        cells = (words, self.labels.repeat(np.diff(ends)))
        word_counts = sparse.coo_array((repeats, cells), (self.counts.shape[1], width)).toarray()
        sizes = np.bincount(self.labels, minlength=width).astype(np.int32)
        self.clusters = Clusters(word_counts, self.vocabularies.totals(word_counts), sizes)

    def step(self, sweep: int, threads: Threads) -> None:
        key, done = stream_key(self.recipe.seed, sweep), 0
        most_words = 12 + 3 * sweep if sweep < _WARM_UP else _ALL_WORDS
        while (done := self._sweep(done, key, most_words)) < len(self.labels):
            self._count()
        if self.recipe.infer_concentration:
            rng, n_used = generator(self.recipe.seed, sweep, "gamma"), len(np.unique(self.labels))
            gamma = draw_concentration(self.recipe.concentration, n_used, np.array([len(self.labels)]), rng)
            self.recipe = replace(self.recipe, concentration=gamma)
        if self.recipe.learn_eta and sweep + 1 >= _FIRST_ETA_UPDATE and (sweep + 1) % _ETA_INTERVAL == 0:
            cells, totals = priors.table_cells(self.clusters.word_counts), self.clusters.vocabulary_counts[0]
            tally = priors.Tally.of_cells(self.counts.shape[1], cells, totals[totals > 0])
            self.recipe = replace(self.recipe, eta=priors.minka_symmetric(tally, self.recipe.eta))

    def _sweep(self, start: int, key: Any, most_words: int) -> int:
        recipe, width = self.recipe, len(self.clusters.sizes)
        alpha = np.where(np.arange(width) < recipe.n_clusters, recipe.alpha, 0.0)
        given = Priors(alpha, recipe.concentration, recipe.eta, recipe.eta * self.vocabularies.sizes)
        scratch, weights = np.zeros((2, width)), np.zeros((1, width), np.float32)
        return sweep_mixture(
            self.documents, start, self.labels, self.clusters, given, key, scratch, weights, True, most_words
        )

    def log_joint(self) -> float:
        recipe, sizes = self.recipe, self.clusters.sizes[self.clusters.sizes > 0]
        whole = recipe.concentration or recipe.alpha * recipe.n_clusters
        if recipe.concentration:
            of_sizes = gammaln(sizes) + np.log(recipe.concentration)
        else:
            of_sizes = gammaln(sizes + recipe.alpha) - gammaln(recipe.alpha)
        of_labels = of_sizes.sum() + gammaln(whole) - gammaln(whole + len(self.labels))
        return float(of_labels) + self.vocabularies.log_evidence(self.clusters.word_counts, recipe.eta)

    def estimates(self) -> dict[str, Floats]:
        summary = self.summary()
        frequencies = self.vocabularies.normalised(plus_prior(summary["topic_word"].T, self.recipe.eta))
        return {
            "doc_topic": summary["memberships"].toarray(),
            "topic_word": frequencies.T / len(self.vocabularies.sizes),
        }

    def assignments(self) -> Ints:
        labels = np.full(len(self.has_words), -1, np.int32)
        labels[self.has_words] = self.labels
        return labels

    def summary(self) -> dict[str, Any]:
        """A Dirichlet process's clusters are those in use, largest first."""
        recipe, sizes = self.recipe, self.clusters.sizes
        shown = np.arange(recipe.n_clusters)
        if recipe.concentration:
            shown = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
        numbers = np.full(len(sizes) + 1, -1)  # the last serves the label -1
        numbers[shown] = np.arange(len(shown))
        labels, rows = numbers[self.assignments()], np.flatnonzero(self.has_words)
        lengths = (self.counts.sum(axis=1)[rows], (rows, labels[rows]))
        summary = {
            "doc_topic": sparse.csr_array(lengths, (len(labels), len(shown))),
            "topic_word": sparse.csr_array(self.clusters.word_counts[:, shown].T),
            "alpha": sizes[shown] + recipe.alpha,
            "sizes": sizes[shown],
            "eta": recipe.eta,
            "concentration": recipe.concentration,
            "vocabulary_sizes": recipe.vocabulary_sizes,
        }
        chances = memberships(self.counts, summary, labels).astype(np.float32)
        chances[chances < _NEGLIGIBLE] = 0
        return summary | {"memberships": sparse.csr_array(chances)}

    def state(self) -> dict[str, Any]:
        return {"counts": self.counts, "labels": self.assignments(), "recipe": asdict(self.recipe)}

    @classmethod
    def from_state(cls, state: State) -> Self:
        counts, labels, recipe = check_counts(state["counts"]), state["labels"], Recipe(**state["recipe"])
        check_prior("α + γ", recipe.alpha + recipe.concentration)
        limit = MAX_TOPICS if recipe.concentration else recipe.n_clusters
        has_words = np.diff(counts.indptr) > 0
        if labels.shape != has_words.shape or not np.isin(labels[has_words], np.arange(limit)).all():
            raise StorageError("The saved clusters do not fit the saved documents. Fit the model again.")
        return cls(counts, recipe, labels)


def memberships(counts: Sparse, summary: State, labels: Ints | None = None) -> Floats:
    """Documents × clusters: the conditional of each, given the fitted clusters.

    Training documents bring their `labels`, and are left out of their own clusters, unless alone there.
    """
    vocabularies, eta = Vocabularies(summary["vocabulary_sizes"], counts.shape[1]), float(summary["eta"])
    word_counts = padded(summary["topic_word"].T.toarray(), np.int32)
    sizes = padded(summary["sizes"], np.int32)
    clusters = Clusters(word_counts, vocabularies.totals(word_counts), sizes)
    given = Priors(padded(summary["alpha"] - summary["sizes"], float), 0.0, eta, eta * vocabularies.sizes)
    if not word_counts.shape[1] == len(sizes) == len(given.alpha) or len(word_counts) != counts.shape[1]:
        raise StorageError("The model's clusters and vocabulary differ in size. Fit it again.")
    own = np.full(counts.shape[0], -1) if labels is None else labels
    own = np.where(summary["alpha"][own] > 1, own, -1).astype(np.int32)
    scratch, chances = np.zeros((2, len(sizes))), np.zeros((counts.shape[0], len(sizes)), np.float32)
    sweep_mixture(
        _documents(counts, vocabularies),
        0,
        own,
        clusters,
        given,
        np.uint64(0),
        scratch,
        chances,
        False,
        _ALL_WORDS,
    )
    return chances[:, : len(summary["sizes"])] / chances.sum(axis=1, keepdims=True, dtype=float)


def _documents(counts: Sparse, vocabularies: Vocabularies) -> Documents:
    ends, words = counts.indptr.astype(np.int64), counts.indices.astype(np.uint32)
    return Documents(ends, words, counts.data.astype(np.int32), vocabularies.of_word)
