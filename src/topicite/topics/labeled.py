"""Labeled LDA (Ramage et al. 2009): a topic for each label, so that new documents can be tagged."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from difflib import get_close_matches
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import InputError
from topicite.storage import State
from topicite.topics import checks
from topicite.topics.chain import Sampler
from topicite.topics.choices import SCHEDULES
from topicite.topics.dirichlet import posterior_mean
from topicite.topics.estimator import fitted
from topicite.topics.relative import Relative
from topicite.topics.simulate import Simulation, Sizes, draw_documents
from topicite.topics.targets import Label, label_lists

_UNTAGGED_ALPHA_SUM = 10.0


class Tag(NamedTuple):
    label: Label
    share: float
    """The part of the document that the label explains."""
    words: list[int]
    """The columns of the words that earned it, best first."""


@dataclass(repr=False, eq=False)
class LabeledLDA(Relative):
    """Topic k is `labels_[k]`, and the latent topics come last.

    Args:
        n_latent: Topics that every document may use, which soak up the words that no label explains.
        min_label_count: Labels on fewer documents are left out.
        schedule, doc_topic_prior, topic_word_prior, burn_in: As in `LDA`. Each prior is one number.
    """

    kind = "Labeled LDA model"

    n_latent: int = 0
    _: KW_ONLY
    min_label_count: int = 1
    schedule: str = "fast"
    doc_topic_prior: float = 5.0
    topic_word_prior: float = 0.05
    burn_in: int | None = None

    def fit(self, X: Any, y: Iterable[Any] | None = None) -> Self:
        """`y` has a label, or a list of them, for each document. One with none teaches nothing."""
        from topicite.topics.labeled_sampler import LabeledSampler
        from topicite.topics.lda_sampler import Recipe

        checks.check_choice("schedule", self.schedule, SCHEDULES)
        counts = checks.check_training_counts(X)
        labels, allowed = self._allowed_topics(label_lists(y, counts.shape[0]))
        is_tagged = np.diff(allowed.indptr) > 0
        tagged, untagged = (_only_rows(counts, rows) for rows in (is_tagged, ~is_tagged))
        if not tagged.nnz:
            raise InputError("No document has both a label and a word. Check the labels, or keep more words.")
        alpha = checks.check_prior("doc_topic_prior", self.doc_topic_prior).repeat(allowed.shape[1])
        eta = checks.check_prior("topic_word_prior", self.topic_word_prior).item()
        tags = {"labels": labels, "allowed": allowed, "untagged": untagged}

        def make_sampler(seed: str) -> Sampler:
            with self._threads() as threads:
                recipe = Recipe("collapsed", self.schedule, None, seed)
                return LabeledSampler(tags, tagged, alpha, eta, recipe, threads).start_within_labels()

        return self._start(make_sampler)

    def decision_function(self, X: Any) -> Floats:
        """Documents × `labels_`: the share of each document that each label explains."""
        return self.transform(X)[:, : len(self.labels_)]

    def predict(self, X: Any) -> Any:
        """Each document's best label."""
        are_numbers = all(isinstance(label, int) for label in self.labels_)  # scikit-learn's metrics ask
        return np.array(self.labels_, None if are_numbers else object)[
            self.decision_function(X).argmax(axis=1)
        ]

    def suggest(self, X: Any, top: int = 3, n_words: int = 5, least_share: float = 0.05) -> list[list[Tag]]:
        """Each document's best labels, with their words. One with no known word gets none."""
        top, n_words = checks.check_whole("top", top, 1), checks.check_whole("n_words", n_words, 0)
        counts = self._known_words(checks.check_counts(X))
        suggestions = []
        for row, mixture in enumerate(self._infer(counts)):
            entries = slice(*counts.indptr[row : row + 2])
            words, repeats = counts.indices[entries], counts.data[entries]
            best = np.argsort(-mixture[: len(self.labels_)], kind="stable")[:top]
            best = best[mixture[best] >= min(least_share, mixture[best[0]])] if len(words) else best[:0]
            credit = self._credit(words, repeats, mixture)
            suggestions.append([self._tag(k, mixture[k], words, credit[:, k], n_words) for k in best])
        return suggestions

    def word_credit(self, X: Any, label: Label) -> Sparse:
        """Documents × words: how many of the tokens are put down to `label`."""
        topic, counts = self.topic_of(label), self._known_words(checks.check_counts(X))
        credit = counts.astype(float)
        for row, mixture in enumerate(self._infer(counts)):
            entries = slice(*counts.indptr[row : row + 2])
            by_topic = self._credit(counts.indices[entries], counts.data[entries], mixture)
            credit.data[entries] = by_topic[:, topic]
        return credit

    def topic_of(self, label: Label) -> int:
        if label not in self.labels_:
            known = list(map(str, self.labels_))
            near = get_close_matches(str(label), known, cutoff=0.5) or known[:5]
            raise InputError(f"The model has no label {label!r}. Its labels include: {', '.join(near)}.")
        return self.labels_.index(label)

    @fitted
    def labels_(self) -> list[Label]:
        """Commonest first."""
        return list(self._summary["labels"])

    @fitted
    def untagged_(self) -> Ints:
        """The training rows that have none of `labels_`."""
        return np.flatnonzero(np.diff(self._summary["allowed"].indptr) == 0)

    @fitted
    def doc_topic_prior_(self) -> Floats:
        """α for a document whose labels are unknown. A label weighs as often as it was used."""
        uses = self._summary["allowed"].sum(axis=0)
        return _UNTAGGED_ALPHA_SUM * uses / uses.sum()

    @fitted
    def doc_topic_(self) -> Floats:
        """θ: over its own topics for a document with labels, and inferred for one without."""
        summary, mean = self._summary, self._chain.mean("doc_counts")
        counts = (summary["doc_topic"] if mean is None else mean) + summary["allowed"] * summary["alpha"][0]
        shares, untagged = counts.toarray(), self.untagged_
        if len(untagged):
            shares[untagged] = self._infer(self._known_words(summary["untagged"][untagged]))
        return posterior_mean(shares, 0)

    def _credit(self, words: Any, repeats: Any, mixture: Floats) -> Floats:
        """Words × topics: the expected number of each word's tokens in each topic."""
        joint = self._word_weights[words, : len(mixture)] * mixture
        return joint * (repeats / joint.sum(axis=1))[:, None]

    def _tag(self, topic: int, share: float, words: Any, credit: Floats, n_words: int) -> Tag:
        """A word earns a tag by the tokens that it gives it, times the log of its lift under that label."""
        overall = self.word_counts_[words] / self._n_tokens
        earned = credit * np.log(self._word_weights[words, topic] / overall)
        best = np.argsort(-earned, kind="stable")[:n_words]
        return Tag(self.labels_[topic], float(share), words[best[earned[best] > 0]].tolist())

    @fitted
    def _n_tokens(self) -> int:
        return int(self.word_counts_.sum())

    def _allowed_topics(self, lists: list[list[Label]]) -> tuple[list[Label], Sparse]:
        n_latent = checks.check_whole("n_latent", self.n_latent, 0, checks.MAX_TOPICS)
        least = checks.check_whole("min_label_count", self.min_label_count, 1)
        uses = Counter(label for own in lists for label in own)
        labels = [label for label, count in uses.most_common() if count >= least]
        if not labels:
            raise InputError(
                f"No label is on {least} or more documents. Check the labels, or lower that limit."
            )
        n_topics = checks.check_whole("The number of labels", len(labels) + n_latent, 1, checks.MAX_TOPICS)
        topic_of = {label: topic for topic, label in enumerate(labels)}
        rows = [sorted(topic_of[label] for label in own if label in topic_of) for own in lists]
        rows = [[*own, *range(len(labels), n_topics)] if own else [] for own in rows]
        topics, ends = [topic for own in rows for topic in own], np.cumsum([0, *map(len, rows)])
        return labels, sparse.csr_array((np.ones(len(topics), np.int32), topics, ends), (len(rows), n_topics))

    def _restore_sampler(self, state: State) -> Sampler:
        from topicite.topics.labeled_sampler import LabeledSampler

        with self._threads() as threads:
            return LabeledSampler.from_state(state, threads)


def simulate_labeled(
    n_documents: int = 500,
    n_words: int = 1000,
    n_components: int = 10,
    mean_length: float = 100,
    doc_topic_prior: float = 1.0,
    topic_word_prior: float = 0.01,
    random_state: int | None = 0,
) -> Simulation:
    """Each document has one to three of `n_components` labels, and θ_d ~ Dir(α) over those."""
    sizes = Sizes(n_documents, n_words, n_components, mean_length, doc_topic_prior, topic_word_prior)
    random = np.random.default_rng(random_state)
    doc_topic, labels = np.zeros((n_documents, n_components)), []
    for mixture in doc_topic:
        own = np.sort(random.choice(n_components, random.integers(min(n_components, 3)) + 1, replace=False))
        mixture[own] = random.dirichlet(np.full(len(own), doc_topic_prior))
        labels.append([f"label{k}" for k in own])
    drawn = draw_documents(sizes.topics(random), doc_topic, sizes.lengths(random), random)
    return replace(drawn, columns={"labels": labels})


def _only_rows(counts: Sparse, wanted: Any) -> Sparse:
    kept = counts.copy()
    kept.data *= wanted.repeat(np.diff(counts.indptr))
    kept.eliminate_zeros()
    return kept
