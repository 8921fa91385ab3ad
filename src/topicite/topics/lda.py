"""Latent Dirichlet allocation by Gibbs sampling.

The sampler is imported where it is used, so that a saved model opens without Numba.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints
from topicite.errors import InputError
from topicite.storage import State
from topicite.topics import checks
from topicite.topics.chain import Chain, Plan, Sampler
from topicite.topics.choices import PRIOR_RULES, SAMPLERS, SCHEDULES
from topicite.topics.estimator import fitted
from topicite.topics.topic_estimator import TopicEstimator

_DEFAULT_ALPHA_SUM, _DEFAULT_ETA = 5.0, 0.01


class Assignments(NamedTuple):
    """One entry for each training token, by document and then by word."""

    documents: Ints
    words: Ints
    topics: Ints


class LDA(TopicEstimator):
    """A topic model of a documents × words matrix of counts, and a scikit-learn transformer by protocol.

    Args:
        n_components: The number of topics, K.
        sampler: "collapsed" integrates out θ and φ, "partially-collapsed" draws φ, "standard" draws both.
        schedule: For the collapsed sampler. "exact" draws one token at a time on one thread; "fast" draws
            several at once, with counts that lag slightly. The other samplers are always exact.
        doc_topic_prior: α, for every topic or for each; by default 5 / K.
        topic_word_prior: η, for every word; by default 0.01.
        learn_priors: "minka" fits each α_k and η by Minka's fixed point. "metropolis" samples each α_k, and
            "metropolis-symmetric" one α. None holds the priors fixed.
        max_iter: The number of sweeps. None stops when the trace of the log joint has levelled off.
        burn_in: The sweeps after which samples are kept and averaged. None uses the last state alone.
        thin: The sweeps between two points of the trace, and between two kept samples.
        keep_history: Whether to keep every token's topic in every sample, as `history_`.
        n_chains: Independent chains. The model is the best; `diagnostics_` says how well they agree.
        n_jobs: Threads, by default one for each core. No result depends on it.
        random_state: The seed.
    """

    kind = "LDA model"

    def __init__(
        self,
        n_components: int = 10,
        *,
        sampler: str = "collapsed",
        schedule: str = "fast",
        doc_topic_prior: float | Floats | None = None,
        topic_word_prior: float | None = None,
        learn_priors: str | None = "minka",
        max_iter: int | None = None,
        burn_in: int | None = None,
        thin: int = 10,
        keep_history: bool = False,
        n_chains: int = 1,
        n_jobs: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.n_components = n_components
        self.sampler = sampler
        self.schedule = schedule
        self.doc_topic_prior = doc_topic_prior
        self.topic_word_prior = topic_word_prior
        self.learn_priors = learn_priors
        self.max_iter = max_iter
        self.burn_in = burn_in
        self.thin = thin
        self.keep_history = keep_history
        self.n_chains = n_chains
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """If this is interrupted, the model is as of the last whole sweep, and can be saved or resumed."""
        alpha, eta = self.starting_priors()
        counts = checks.check_training_counts(X)
        from topicite.topics.lda_sampler import LDASampler, Recipe

        def make_sampler(seed: str) -> Sampler:
            with self._threads() as threads:
                recipe = Recipe(self.sampler, self.schedule, self.learn_priors, seed)
                return LDASampler(counts, alpha, eta, recipe, threads)

        return self._start(make_sampler)

    def partial_fit(self, X: Any, y: Any = None, *, revisit: bool = False) -> Self:
        """Add documents, whose matrix may have more columns for new words, and sample their topics.

        Earlier documents keep their rows and, unless `revisit` is set, their tokens' topics.
        """
        if not self.__sklearn_is_fitted__():
            return self.fit(X)
        self._check_resumable()
        added = checks.check_counts(X)
        self._check_width(added, can_grow=True)

        def extended(state: State) -> State:
            old = state["counts"]
            widened = sparse.csr_array((old.data, old.indices, old.indptr), (old.shape[0], added.shape[1]))
            recipe = {"seed": state["recipe"]["seed"] + "+", "frozen": 0 if revisit else old.shape[0]}
            return {**state, "counts": sparse.vstack([widened, added]), "recipe": state["recipe"] | recipe}

        return self._start_from(lambda: [self._restore_sampler(extended(s)) for s in self._sampler_states()])

    @classmethod
    def from_counts(
        cls,
        topic_word_counts: Any,
        doc_topic_prior: float | Floats,
        topic_word_prior: float,
        *,
        chain: Chain | None = None,
        acceptance_rate: float | None = None,
        **settings: Any,
    ) -> Self:
        """A model for inference, from topics × words counts that were sampled elsewhere, and how."""
        counts = checks.check_counts(topic_word_counts, most_tokens=2**53)
        model = cls(
            counts.shape[0], doc_topic_prior=doc_topic_prior, topic_word_prior=topic_word_prior, **settings
        )
        alpha, eta = model.starting_priors()
        no_documents = sparse.csr_array((0, len(alpha)), dtype=np.int32)
        summary = {"doc_topic": no_documents, "topic_word": counts.copy(), "alpha": alpha, "eta": eta}
        model._plan, model._chains = Plan(None, model.thin, False), [chain or Chain()]
        model._known = {"_summaries": [summary | {"acceptance_rate": acceptance_rate}]}
        return model

    @fitted
    def assignments_(self) -> Assignments:
        self._check_resumable()
        state = self._sampler_states()[self._best]
        entries = state["counts"].tocoo()
        documents, words = (np.repeat(ids, entries.data) for ids in entries.coords)
        return Assignments(documents, words, state["topics"].astype(np.int32))

    def starting_priors(self) -> tuple[Floats, float]:
        """α and η to start from, once the settings are checked."""
        n_topics = checks.check_whole("n_components", self.n_components, 1, checks.MAX_TOPICS)
        checks.check_choice("sampler", self.sampler, SAMPLERS)
        checks.check_choice("schedule", self.schedule, SCHEDULES)
        checks.check_choice("learn_priors", self.learn_priors, (*PRIOR_RULES, None))
        alpha = _DEFAULT_ALPHA_SUM / n_topics if self.doc_topic_prior is None else self.doc_topic_prior
        eta = _DEFAULT_ETA if self.topic_word_prior is None else self.topic_word_prior
        alpha = checks.check_prior("doc_topic_prior", alpha, n_topics)
        if self.learn_priors == "metropolis-symmetric" and np.ptp(alpha):
            raise InputError('"metropolis-symmetric" learns one α. Give doc_topic_prior as one number.')
        return alpha, checks.check_prior("topic_word_prior", eta).item()

    def _restore_sampler(self, state: State) -> Sampler:
        from topicite.topics.lda_sampler import LDASampler

        with self._threads() as threads:
            return LDASampler.from_state(state, threads)
