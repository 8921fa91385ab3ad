"""The Dirichlet-multinomial mixture (Nigam et al. 2000; Yin and Wang 2014): clusters of short texts."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self

import numpy as np

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import InputError
from topicite.storage import State
from topicite.topics import checks
from topicite.topics.chain import Sampler
from topicite.topics.dirichlet import posterior_mean
from topicite.topics.estimator import fitted
from topicite.topics.relative import Relative
from topicite.topics.simulate import Simulation, Sizes, corpus_weights, draw_documents

_MOST_TO_START = 100
"""A Dirichlet process starts with too many clusters, since they merge far more readily than they split."""


@dataclass(repr=False, eq=False)
class DirichletMixture(Relative):
    """Each document has one topic, its cluster. `transform` gives the probability of each.

    Args:
        n_components: The number of clusters, some of which may end up empty. None infers it by a Dirichlet
            process, and numbers the clusters from the largest.
        doc_topic_prior: α of the finite mixture: each cluster's weight besides its documents (1).
        concentration: γ of the Dirichlet process: how readily it opens a cluster. None infers it.
        topic_word_prior: η, for every word. A smaller one gives more and tighter clusters.
        learn_priors: "minka" fits η, and None holds it fixed.
        burn_in: As in `LDA`, for the finite mixture only.
    """

    kind = "Dirichlet mixture"

    n_components: int | None = None
    _: KW_ONLY
    doc_topic_prior: float | None = None
    concentration: float | None = None
    topic_word_prior: float = 0.1
    learn_priors: str | None = "minka"
    burn_in: int | None = None

    def fit(self, X: Any, y: None = None) -> Self:
        from topicite.topics.mixture_sampler import MixtureSampler, Recipe

        checks.check_choice("learn_priors", self.learn_priors, ("minka", None))
        eta = checks.check_prior("topic_word_prior", self.topic_word_prior).item()
        counts = checks.check_training_counts(X)
        n_clusters, alpha, gamma = self._cluster_prior(counts.shape[0])
        infer_gamma, learn_eta = bool(gamma) and self.concentration is None, bool(self.learn_priors)
        recipe = Recipe(n_clusters, alpha, gamma, eta, infer_gamma, learn_eta, np.array([counts.shape[1]]))
        return self._start(lambda seed: MixtureSampler(counts, replace(recipe, seed=seed)))

    def predict(self, X: Any) -> Ints:
        """Each document's likeliest cluster, or -1 if it has no known word."""
        return np.where(self.known_tokens(X) > 0, self.transform(X).argmax(axis=1), -1)

    def fit_predict(self, X: Any, y: None = None) -> Ints:
        return self.fit(X).labels_

    @fitted
    def labels_(self) -> Ints:
        """Each training document's likeliest cluster, or -1 if it is empty."""
        return np.where(self.doc_lengths_ > 0, self.doc_topic_.argmax(axis=1), -1)

    @fitted
    def doc_topic_(self) -> Floats:
        """Training documents × clusters: the probability of each, given the other documents' clusters."""
        mean = self._chain.mean("doc_topic")
        return posterior_mean(self._summary["memberships"] if mean is None else mean, 0)

    @fitted
    def n_components_(self) -> int:
        """The clusters that have a document."""
        return int(np.count_nonzero(self._summary["sizes"]))

    @fitted
    def concentration_(self) -> float | None:
        return self._summary["concentration"] or None

    def _cluster_prior(self, n_documents: int) -> tuple[int, float, float]:
        """The clusters to start from, α and γ."""
        if self.n_components is not None:
            if self.concentration is not None:
                raise InputError("A concentration is for inferring the number of clusters. Give only one.")
            n_clusters = checks.check_whole("n_components", self.n_components, 1, checks.MAX_TOPICS)
            alpha = 1 if self.doc_topic_prior is None else self.doc_topic_prior
            return n_clusters, checks.check_prior("doc_topic_prior", alpha).item(), 0.0
        if self.doc_topic_prior is not None:
            raise InputError(
                "doc_topic_prior is for a given number of clusters. Give that, or a concentration."
            )
        if self.burn_in is not None:
            raise InputError(
                "Clusters that come and go cannot be averaged. Drop burn_in, or give their number."
            )
        gamma = checks.check_prior("concentration", 1 if self.concentration is None else self.concentration)
        return min(1 + n_documents // 5, _MOST_TO_START), 0.0, gamma.item()

    def _infer(self, counts: Sparse) -> Floats:
        from topicite.topics.mixture_sampler import memberships

        return memberships(counts, self._summary)

    def _restore_sampler(self, state: State) -> Sampler:
        from topicite.topics.mixture_sampler import MixtureSampler

        return MixtureSampler.from_state(state)


def simulate_mixture(
    n_documents: int = 500,
    n_words: int = 1000,
    n_components: int | None = None,
    mean_length: float = 10,
    concentration: float = 3.0,
    topic_word_prior: float = 0.01,
    random_state: int | None = 0,
) -> Simulation:
    """One cluster a document: of `n_components` equally likely ones, or else from a Dirichlet process."""
    random = np.random.default_rng(random_state)
    weights = corpus_weights(n_components, concentration, random)
    sizes = Sizes(n_documents, n_words, len(weights), mean_length, concentration, topic_word_prior)
    clusters = random.multinomial(1, weights, n_documents).astype(float)
    return draw_documents(sizes.topics(random), clusters, sizes.lengths(random), random)
