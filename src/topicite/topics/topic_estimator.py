"""What every model with topics over words has once it is fitted: its tables, inference and perplexity."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import InputError
from topicite.storage import State
from topicite.topics import checks
from topicite.topics.dirichlet import plus_prior, posterior_mean
from topicite.topics.estimator import GibbsEstimator, UnseenWordsWarning, fitted


class TopicEstimator(GibbsEstimator):
    """Its samplers' summaries hold the counts "doc_topic" and "topic_word", and the priors "alpha" and "eta".

    Inference is imported where it is used, so that a saved model opens without Numba.
    """

    fit: Callable[..., Any]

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

    def fit_transform(self, X: Any, y: Any = None, **fit_params: Any) -> Floats:
        return self.fit(X, y, **fit_params).transform(X)

    def known_tokens(self, X: Any) -> Ints:
        """How many of each document's tokens are of words that the model was trained on."""
        return self._known_words(checks.check_counts(X)).sum(axis=1)

    def score(self, X: Any, y: Any = None) -> float:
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
        return self._summary.get("acceptance_rate")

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

    def _topics_of(self, summary: State) -> Floats:
        return posterior_mean(summary["topic_word"], summary["eta"])
