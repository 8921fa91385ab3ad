"""The hierarchical Dirichlet process (Teh et al. 2006): LDA that infers its number of topics."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np

from topicite.storage import State
from topicite.topics import checks
from topicite.topics.chain import Sampler
from topicite.topics.choices import SCHEDULES
from topicite.topics.estimator import fitted
from topicite.topics.relative import Relative
from topicite.topics.simulate import Simulation, Sizes, corpus_weights, draw_documents

MAJOR_SHARE = 0.99


@dataclass(repr=False, eq=False)
class HDP(Relative):
    """Topics are numbered from the largest. They are those of the last state, since topics come and go.

    Args:
        initial_components: The topics to start from. Extra ones die much sooner than missing ones are born.
            By default it grows with the corpus.
        doc_concentration: α, how closely each document follows the corpus's mixture. None infers it.
        concentration: γ, how readily the corpus opens topics. None infers it.
        topic_word_prior: η, for every word. A smaller one gives more topics.
        learn_priors: "minka" fits η. On real text η then keeps shrinking and the topics keep splitting,
            so give `max_iter` too.
        schedule: As in `LDA`.
    """

    kind = "HDP model"
    burn_in = None

    _: KW_ONLY
    initial_components: int | None = None
    doc_concentration: float | None = None
    concentration: float | None = None
    topic_word_prior: float = 0.1
    learn_priors: str | None = None
    schedule: str = "fast"

    def fit(self, X: Any, y: None = None) -> Self:
        from topicite.topics.hdp_sampler import Concentrations, HDPSampler
        from topicite.topics.lda_sampler import Recipe

        checks.check_choice("schedule", self.schedule, SCHEDULES)
        checks.check_choice("learn_priors", self.learn_priors, ("minka", None))
        eta = checks.check_prior("topic_word_prior", self.topic_word_prior).item()
        given = {name: getattr(self, name) for name in ("doc_concentration", "concentration")}
        alpha, gamma = (checks.check_prior(name, 5 if c is None else c).item() for name, c in given.items())
        concentrations = Concentrations(alpha, gamma, *(value is None for value in given.values()))
        counts = checks.check_training_counts(X)
        start = self.initial_components
        start = int(np.clip(np.sqrt(counts.sum()) / 5, 8, 100)) if start is None else start
        n_topics = checks.check_whole("initial_components", start, 1, checks.MAX_TOPICS)

        def make_sampler(seed: str) -> Sampler:
            with self._threads() as threads:
                recipe = Recipe("collapsed", self.schedule, self.learn_priors, seed)
                weights = np.full(n_topics, max(alpha / n_topics, checks.PRIOR_RANGE[0]))
                return HDPSampler(concentrations, counts, weights, eta, recipe, threads)

        return self._start(make_sampler)

    @fitted
    def n_components_(self) -> int:
        """All the topics in use. The model always keeps a few of them on trial, with a handful of tokens."""
        return len(self.doc_topic_prior_)

    @fitted
    def n_major_components_(self) -> int:
        """The fewest topics that hold 99% of the tokens."""
        sizes = self._summary["topic_word"].sum(axis=1)
        return int(np.searchsorted(np.cumsum(sizes), MAJOR_SHARE * sizes.sum())) + 1

    @fitted
    def doc_concentration_(self) -> float:
        return self._summary["concentrations"]["document"]

    @fitted
    def concentration_(self) -> float:
        return self._summary["concentrations"]["corpus"]

    def _restore_sampler(self, state: State) -> Sampler:
        from topicite.topics.hdp_sampler import HDPSampler

        with self._threads() as threads:
            return HDPSampler.from_state(state, threads)


def simulate_hdp(
    n_documents: int = 500,
    n_words: int = 1000,
    n_components: int | None = None,
    mean_length: float = 100,
    doc_concentration: float = 1.0,
    concentration: float = 3.0,
    topic_word_prior: float = 0.01,
    random_state: int | None = 0,
) -> Simulation:
    """β by breaking sticks, and θ_d ~ Dir(αβ). Given `n_components`, β is even over that many topics."""
    random = np.random.default_rng(random_state)
    weights = corpus_weights(n_components, concentration, random)
    sizes = Sizes(n_documents, n_words, len(weights), mean_length, doc_concentration, topic_word_prior)
    doc_topic = random.dirichlet(doc_concentration * weights, n_documents)
    return draw_documents(sizes.topics(random), doc_topic, sizes.lengths(random), random)
