"""A topic model of a collection: an estimator, with the words and documents that its numbers stand for."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from topicite import progress, storage
from topicite.arrays import Floats, Ints, Sparse
from topicite.corpus.collection import Collection
from topicite.corpus.counting import Counting, count_known_words
from topicite.corpus.reading import Reading
from topicite.corpus.vocabulary import Vocabulary
from topicite.errors import InputError
from topicite.topics import catalog
from topicite.topics.checks import check_whole
from topicite.topics.estimator import UnseenWordsWarning
from topicite.topics.inspection import RELEVANCE, top_documents, top_words
from topicite.topics.quality import topic_quality
from topicite.topics.targets import cells_of

KIND = "topic model"
_WORDS_IN_A_NAME = 3


class Topic(NamedTuple):
    number: int
    name: str
    """The name that the user gave it, or else its first words."""
    share: float
    words: dict[str, float]
    """Each word's probability in the topic, most relevant first."""
    documents: list[int]
    """Rows of its top documents."""
    scores: dict[str, float]


class Mixtures(NamedTuple):
    """The topics of some documents, a row each."""

    names: list[str]
    shares: Floats
    known_words: Ints
    """Where this is 0, the shares are only the prior's mean and say nothing of the document."""


@dataclass(repr=False)
class TopicModel:
    """`fit` and `load` give a subclass from `topics.uses` for a model that has more to offer than topics."""

    target_columns: ClassVar[tuple[str, ...]] = ()
    """For a supervised model, the usual names of the column that it learns from."""

    model: str
    """Its name in `catalog.MODELS`."""
    estimator: Any
    vocabulary: Vocabulary
    counts: Sparse
    document_names: list[str]
    snippets: list[str]
    years: list[int | None]
    topic_names: dict[int, str] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
    """What a subclass saves besides."""
    notes: list[str] = field(default_factory=list)
    """How `prepare` understood the collection."""
    fit_arguments: dict[str, Any] = field(default_factory=dict)
    """What `train` passes to the estimator besides the counts."""

    @classmethod
    def fit(
        cls,
        documents: Any,
        n_components: int | None = None,
        *,
        model: str = "lda",
        counting: Counting | None = None,
        target: str | Iterable[Any] | None = None,
        **settings: Any,
    ) -> "TopicModel":
        """Fit texts, token lists, a matrix, a `Path` or a `Collection`; `settings` go to the estimator.

        A supervised model's `target` is a column's name, or else each document's labels or response.
        """
        if n_components is not None:
            settings["n_components"] = n_components
        topics = cls.prepare(_collection(documents, model), model, counting or Counting(), settings, target)
        topics.train()
        return topics

    @classmethod
    def prepare(
        cls,
        collection: Collection,
        model: str,
        counting: Counting,
        settings: dict[str, Any],
        target: str | Iterable[Any] | None = None,
    ) -> "TopicModel":
        """All but the training, so that a caller who interrupts `train` still has a model to save."""
        use, estimator = catalog.part(model, "use"), catalog.part(model, "estimator")()
        estimator.set_params(**settings)
        collection = _with_target(collection, target, use.target_columns)
        with progress.step("Counting words"):
            vocabulary, counts = counting.learn(collection)
        years = [_year(value) for value in collection.columns.get("year", [None] * len(collection))]
        topics = use(model, estimator, vocabulary, counts, collection.names, collection.snippets(), years)
        topics._take_from(collection, settings)
        return topics

    def _take_from(self, collection: Collection, settings: dict[str, Any]) -> None:
        """Note what `train` needs besides the counts. A supervised model finds the column "target"."""

    def train(self) -> None:
        self.estimator.fit(self.counts, **self.fit_arguments)

    @property
    def words(self) -> list[str]:
        return self.vocabulary.words

    @property
    def topic_word(self) -> Floats:
        return self.estimator.topic_word_

    @property
    def n_tokens(self) -> int:
        """Those that were sampled."""
        return int(self.estimator.word_counts_.sum())

    @property
    def mixtures(self) -> Mixtures:
        """Of the documents that it was fitted on; a model fitted elsewhere, as on Spark, has none."""
        self._check_documents()
        shares = self.estimator.doc_topic_ if self.document_names else np.empty((0, len(self.topic_word)))
        return Mixtures(self.document_names, shares, self._lengths)

    @cached_property
    def _lengths(self) -> Ints:
        return self.counts.sum(axis=1)

    @property
    def shares(self) -> Floats:
        """Each topic's share of all tokens."""
        _, mixtures, lengths = self.mixtures
        sizes = lengths @ mixtures if len(lengths) else self.estimator.components_.sum(axis=1)
        return sizes / sizes.sum()

    def topics(self, n_words: int = 10, n_documents: int = 3, relevance: float = RELEVANCE) -> list[Topic]:
        if not 0 <= relevance <= 1:
            raise InputError(f"relevance is {relevance}. Give a weight from 0 to 1.")
        n_words, n_documents = check_whole("n_words", n_words, 0), check_whole("n_documents", n_documents, 0)
        shares, weights, scores = self.shares, self.topic_word, self._scores()
        columns = top_words(weights, n_words, relevance, shares @ weights)
        rows = top_documents(self.mixtures.shares, self.mixtures.known_words, n_documents)
        return [
            Topic(
                number,
                name,
                float(shares[number]),
                {self.words[column]: float(weights[number, column]) for column in columns[number]},
                rows[number].tolist(),
                {score: float(values[number]) for score, values in scores.items()},
            )
            for number, name in enumerate(self.names())
        ]

    def names(self) -> list[str]:
        return [self.topic_names.get(number) or name for number, name in enumerate(self._own_names())]

    def _own_names(self) -> list[str]:
        first = top_words(self.topic_word, _WORDS_IN_A_NAME, RELEVANCE, self.shares @ self.topic_word)
        return [", ".join(self.words[column] for column in columns) for columns in first]

    def rename(self, number: int, name: str) -> None:
        """An empty name brings back the topic's first words."""
        if not 0 <= number < len(self.topic_word):
            raise InputError(f"There is no topic {number}. Choose from 0 to {len(self.topic_word) - 1}.")
        self.topic_names[number] = " ".join(name.split())

    def infer(self, documents: Any) -> Mixtures:
        """The topics of new documents, in any form that `fit` takes."""
        names, counts = self._count(documents)
        with warnings.catch_warnings(action="ignore", category=UnseenWordsWarning):  # `known_words` tells
            shares = self.estimator.transform(counts)
        return Mixtures(names, shares, self.estimator.known_tokens(counts))

    def perplexity(self, documents: Any) -> float:
        """How surprised it is by half of each new document's words, given the other half. Lower is better."""
        return self.estimator.perplexity(self._count(documents)[1])

    @property
    def reading(self) -> Reading:
        """What the training data have settled about how to read new documents."""
        return Reading()

    def _read(self, documents: Any) -> Collection:
        return _collection(documents, self.model, self.words, self.reading)

    def _count(self, documents: Any) -> tuple[list[str], Sparse]:
        """New documents' names, and their rows for the estimator."""
        self._check_documents()
        collection = self._read(documents)
        return collection.names, count_known_words(collection, self.vocabulary)

    def _check_documents(self) -> None:
        sampled, named = len(self.estimator.doc_lengths_), len(self.document_names)
        if sampled != named:
            raise InputError(
                f"The estimator now has {sampled:,} documents, but this TopicModel has the names of "
                f"{named:,}. Fit a new one on them all, or use partial_fit on a copy of the estimator."
            )

    def save(self, path: str | Path) -> None:
        self._check_documents()
        state = {
            "model": self.model,
            "estimator": self.estimator.state(),
            "vocabulary": self.vocabulary.state(),
            "counts": self.counts,
            "documents": {"names": self.document_names, "snippets": self.snippets, "years": self.years},
            "topic_names": list(self.topic_names.items()),
            "details": self.details,
        }
        storage.save(path, KIND, state)

    @classmethod
    def load(cls, path: str | Path) -> "TopicModel":
        state = storage.load(path, KIND)
        return catalog.part(state["model"], "use")(
            state["model"],
            catalog.part(state["model"], "estimator").from_state(state["estimator"]),
            Vocabulary.from_state(state["vocabulary"]),
            state["counts"],
            state["documents"]["names"],
            state["documents"]["snippets"],
            state["documents"]["years"],
            dict(state["topic_names"]),
            state["details"],
        )

    def __repr__(self) -> str:
        n_documents, n_words = self.counts.shape
        return f"<{type(self).__name__} of {n_documents:,} documents and {n_words:,} words: {self.estimator}>"

    def _scores(self) -> dict[str, Floats]:
        scores = topic_quality(self.topic_word, self.counts)._asdict()
        if not self.document_names:
            del scores["npmi"], scores["umass"]
        return scores | self._stability()

    def _stability(self) -> dict[str, Floats]:
        chains = self.estimator.diagnostics_
        return {} if chains is None else {"stability": chains.topic_stability}


def _with_target(collection: Collection, target: Any, usual: tuple[str, ...]) -> Collection:
    if not usual:
        if target is not None:
            raise InputError('Only the models "labeled" and "slda" learn from a target. Choose one of them.')
        return collection
    if target is None or isinstance(target, str):
        target = collection.column([target] if target else usual)
    if len(target := cells_of(target)) != len(collection):
        raise InputError(
            f"The target has {len(target):,} values for {len(collection):,} documents. Give one each."
        )
    return replace(collection, columns=collection.columns | {"target": target})


def _collection(
    documents: Any, model: str, words: Iterable[str] | None = None, reading: Reading | None = None
) -> Collection:
    if isinstance(documents, Path):
        return catalog.part(model, "reader")([documents], reading or Reading())
    return documents if isinstance(documents, Collection) else Collection.of(documents, words=words)


def _year(value: Any) -> int | None:
    digits = str(value).strip().removesuffix(".0")
    return int(digits) if len(digits) == 4 and digits.isdecimal() else None
