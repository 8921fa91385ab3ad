"""Latent Dirichlet allocation by Gibbs sampling.

The sampler and inference are imported where they are used, so that a saved model opens without Numba.
"""

import warnings
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import InputError
from topicite.storage import State
from topicite.topics import checks
from topicite.topics.chain import Chain, Plan, Sampler
from topicite.topics.choices import PRIOR_RULES, SAMPLERS, SCHEDULES
from topicite.topics.dirichlet import plus_prior, posterior_mean
from topicite.topics.estimator import GibbsEstimator, UnseenWordsWarning, fitted
from topicite.topics.threads import Threads

_DEFAULT_ALPHA_SUM, _DEFAULT_ETA = 5.0, 0.01


class Assignments(NamedTuple):
    """One entry for each training token, by document and then by word."""

    documents: Ints
    words: Ints
    topics: Ints


class LDA(GibbsEstimator):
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

    def fit(self, X: Any, y: None = None) -> Self:
        """If this is interrupted, the model is as of the last whole sweep, and can be saved or resumed."""
        alpha, eta = self._checked_settings()
        counts = checks.check_counts(X)
        if not counts.nnz:
            raise InputError("Every document is empty. Keep more words, or check how they were counted.")
        from topicite.topics.lda_sampler import LDASampler, Recipe

        def make_sampler(seed: str) -> Sampler:
            with Threads(checks.check_threads(self.n_jobs)) as threads:
                recipe = Recipe(self.sampler, self.schedule, self.learn_priors, seed)
                return LDASampler(counts, alpha, eta, recipe, threads)

        return self._start(make_sampler)

    def partial_fit(self, X: Any, y: None = None, *, revisit: bool = False) -> Self:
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

    def transform(self, X: Any) -> Floats:
        """Each document's topic mixture. One with no known word gets the prior's mean."""
        counts = checks.check_counts(X)
        known = self._known_words(counts)
        unseen = np.flatnonzero((np.diff(known.indptr) == 0) & (np.diff(counts.indptr) > 0))
        if len(unseen):
            message = (
                f"{len(unseen)} document(s), the first in row {unseen[0]}, have no word that the model was "
                "trained on. Their mixture is only the prior's mean."
            )
            warnings.warn(message, UnseenWordsWarning, stacklevel=2)
        return self._infer(known)

    def fit_transform(self, X: Any, y: None = None) -> Floats:
        return self.fit(X).transform(X)

    def known_tokens(self, X: Any) -> Ints:
        """How many of each document's tokens are of words that the model was trained on."""
        return self._known_words(checks.check_counts(X)).sum(axis=1)

    def score(self, X: Any, y: None = None) -> float:
        """The log likelihood a token, by document completion: half of each document predicts the rest."""
        from topicite.topics.inference import log_likelihood, split_in_half

        known = self._known_words(checks.check_counts(X))
        if not known.nnz:
            raise InputError("No document has a word that the model was trained on, so none can be scored.")
        given, asked = split_in_half(known)
        return log_likelihood(asked, self._infer(given), self._word_weights) / float(asked.sum())

    def perplexity(self, X: Any) -> float:
        """exp(-score): lower is better. Words that the model was not trained on are left out."""
        return float(np.exp(-self.score(X)))

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        return np.array([f"topic{k}" for k in range(len(self.doc_topic_prior_))], dtype=object)

    @classmethod
    def from_counts(
        cls, topic_word_counts: Any, doc_topic_prior: float | Floats, topic_word_prior: float
    ) -> Self:
        """A model for inference, from topics × words counts that were sampled elsewhere."""
        counts = checks.check_counts(topic_word_counts, most_tokens=2**53)
        model = cls(counts.shape[0], doc_topic_prior=doc_topic_prior, topic_word_prior=topic_word_prior)
        alpha, eta = model._checked_settings()
        no_documents = sparse.csr_array((0, len(alpha)), dtype=np.int32)
        summary = {"doc_topic": no_documents, "topic_word": counts.copy(), "alpha": alpha, "eta": eta}
        model._plan, model._chains = Plan(None, model.thin, False), [Chain()]
        model._known = {"_summaries": [summary | {"acceptance_rate": None}]}
        return model

    @fitted
    def components_(self) -> Floats:
        """Topics × words: the last state's counts plus η."""
        return plus_prior(self._summary["topic_word"], self.topic_word_prior_)

    @fitted
    def topic_word_(self) -> Floats:
        """φ, topics × words: the posterior mean over the kept samples, or else given the last state."""
        mean = self._chain.mean("topic_word")
        return self._topics_of(self._summary) if mean is None else mean

    @fitted
    def doc_topic_(self) -> Floats:
        """θ, training documents × topics: likewise."""
        mean = self._chain.mean("doc_topic")
        return posterior_mean(self._summary["doc_topic"], self.doc_topic_prior_) if mean is None else mean

    @fitted
    def doc_topic_prior_(self) -> Floats:
        return self._summary["alpha"].copy()

    @fitted
    def topic_word_prior_(self) -> float:
        return self._summary["eta"]

    @fitted
    def acceptance_rate_(self) -> float | None:
        """The share of Metropolis-Hastings proposals for α that were accepted, if any were made."""
        return self._summary["acceptance_rate"]

    @fitted
    def word_counts_(self) -> Ints:
        return self._summary["topic_word"].sum(axis=0)

    @fitted
    def doc_lengths_(self) -> Ints:
        return self._summary["doc_topic"].sum(axis=1)

    @fitted
    def n_features_in_(self) -> int:
        return self._summary["topic_word"].shape[1]

    @fitted
    def assignments_(self) -> Assignments:
        self._check_resumable()
        state = self._sampler_states()[self._best]
        entries = state["counts"].tocoo()
        documents, words = (np.repeat(ids, entries.data) for ids in entries.coords)
        return Assignments(documents, words, state["topics"].astype(np.int32))

    @fitted
    def _word_weights(self) -> Floats:
        from topicite.topics.inference import word_weights

        return word_weights(self.topic_word_)

    def _infer(self, counts: Sparse) -> Floats:
        from topicite.topics.inference import infer_mixtures

        return infer_mixtures(
            counts, self._word_weights, self.doc_topic_prior_, checks.check_threads(self.n_jobs)
        )

    def _known_words(self, counts: Sparse) -> Sparse:
        self._check_width(counts)
        known = counts.copy()
        known.data[self.word_counts_[known.indices] == 0] = 0
        known.eliminate_zeros()
        return known

    def _check_width(self, counts: Sparse, can_grow: bool = False) -> None:
        found, wanted = counts.shape[1], self.n_features_in_
        if found < wanted or (found > wanted and not can_grow):
            raise InputError(
                f"X has {found} features, but {type(self).__name__} is expecting {wanted} features as input. "
                "Count the words with the vocabulary that the model was trained on."
            )

    def _checked_settings(self) -> tuple[Floats, float]:
        """α and η to start from."""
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

        with Threads(checks.check_threads(self.n_jobs)) as threads:
            return LDASampler.from_state(state, threads)

    def _topics_of(self, summary: State) -> Floats:
        return posterior_mean(summary["topic_word"], summary["eta"])
