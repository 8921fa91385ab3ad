"""A library's topics, by LDA. They group the results and are what the user explores and names."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from topicite.arrays import Floats, Ints, Sparse
from topicite.corpus import weighting
from topicite.corpus.vocabulary import Vocabulary
from topicite.errors import InputError
from topicite.recommend.index import Index
from topicite.storage import State
from topicite.topics.inspection import RELEVANCE, top_documents, top_words
from topicite.topics.lda import LDA

_MOST_TOPICS = 60
_SWEEPS = 150
_WORDS_IN_A_NAME = 3
_COMMON_SHARE = 0.3  # a word in more of the works than this is the library's subject, not a topic's
_LEAST_WORKS_TO_PRUNE = 30


@dataclass(frozen=True)
class Topics:
    model: LDA
    vocabulary: Vocabulary
    """The model's words, a part of the library's."""
    columns: Ints
    """Where each of those stands in the library's vocabulary; -1 if it is no longer there."""
    mixtures: Floats
    """Works x topics."""
    lengths: Ints
    """The words that each work's mixture rests on."""
    given_names: dict[str, str] = field(default_factory=dict)

    @classmethod
    def learn(cls, index: Index, seed: int) -> "Topics":
        counts, vocabulary = _descriptions(index), index.lexicon.vocabulary
        columns, works = _telling_columns(counts, vocabulary), np.count_nonzero(weighting.row_sizes(counts))
        topics = int(np.clip(round(0.8 * works**0.5), 1, _MOST_TOPICS))
        model = LDA(
            topics,
            doc_topic_prior=0.1,
            topic_word_prior=0.02,
            learn_priors=None,
            max_iter=_SWEEPS,
            random_state=seed,
        )
        model.fit(counts[:, columns])
        mixtures = _filled(model.doc_topic_, model.doc_lengths_, index.links)
        return cls(model, vocabulary.select(columns), columns, mixtures, model.doc_lengths_)

    def adapted(self, index: Index) -> "Topics":
        """The same topics, under the same numbers and names, for changed works."""
        column_of = index.lexicon.vocabulary.column_of
        moved = replace(self, columns=np.array([column_of.get(term, -1) for term in self.vocabulary.terms]))
        counts = moved._own(_descriptions(index))
        lengths = counts.sum(axis=1)
        return replace(
            moved, mixtures=_filled(self.model.transform(counts), lengths, index.links), lengths=lengths
        )

    def __len__(self) -> int:
        return self.mixtures.shape[1]

    @property
    def topic_word(self) -> Floats:
        """Topics x `vocabulary.words`."""
        return self.model.topic_word_

    @cached_property
    def shares(self) -> Floats:
        """Each topic's share of the library's words."""
        weights = self.lengths @ self.mixtures
        return weights / weights.sum()

    def words(self, topic: int, count: int = 10) -> list[str]:
        return [self.vocabulary.words[column] for column in self._top_columns[topic, :count]]

    def ranked_columns(self, count: int, relevance: float = RELEVANCE) -> Ints:
        """Topics x `count` of `vocabulary.words`, the most relevant first."""
        return top_words(self.topic_word, count, relevance, self.shares @ self.topic_word)

    def works(self, topic: int, count: int = 10) -> Ints:
        """Rows of `Library.works`, the most typical first."""
        return top_documents(self.mixtures[:, [topic]], self.lengths, count)[0]

    def name(self, topic: int) -> str:
        return self.given_names.get(str(topic)) or ", ".join(self.words(topic, _WORDS_IN_A_NAME))

    def rename(self, topic: int, name: str) -> None:
        """An empty name brings back the topic's first words."""
        if not 0 <= topic < len(self):
            raise InputError(
                f"There is no topic {topic}. The library's are numbered from 0 to {len(self) - 1}."
            )
        self.given_names[str(topic)] = name.strip()

    def infer(self, words: Sparse) -> Floats:
        """Texts x topics, from counts over the library's vocabulary."""
        return self.model.transform(self._own(words))

    def state(self) -> dict[str, Any]:
        parts = {"model": self.model.state(resumable=False), "vocabulary": self.vocabulary.state()}
        return {attribute.name: getattr(self, attribute.name) for attribute in fields(self)} | parts

    @classmethod
    def from_state(cls, state: State) -> "Topics":
        model, vocabulary = LDA.from_state(state["model"]), Vocabulary.from_state(state["vocabulary"])
        return cls(**{**state, "model": model, "vocabulary": vocabulary})

    @cached_property
    def _top_columns(self) -> Ints:
        return self.ranked_columns(30)

    def _own(self, words: Sparse) -> Sparse:
        return weighting.scale_columns(words[:, self.columns], self.columns >= 0).astype(np.int32)


def _descriptions(index: Index) -> Sparse:
    """Each work's own words, and once each word that it is cited with, which is all that a bare title has."""
    counts = index.words.own + weighting.binary(
        weighting.transposed(index.sentence_links) @ index.words.sentences
    )
    return weighting.scale_rows(counts, index.citable).astype(np.int32)


def _filled(mixtures: Floats, lengths: Ints, links: Sparse) -> Floats:
    """A cited work with no words, as Web of Science lists them, takes the topics of its citers."""
    filled, citers = mixtures.astype(np.float32), weighting.column_sizes(links)
    wordless = np.flatnonzero((lengths == 0) & (citers > 0))
    filled[wordless] = links[:, wordless].T @ filled / citers[wordless, None]
    return filled


def _telling_columns(counts: Sparse, vocabulary: Vocabulary) -> Ints:
    holders, works = weighting.column_sizes(counts), np.count_nonzero(weighting.row_sizes(counts))
    telling = (holders > 0) & np.array([not term.isdigit() for term in vocabulary.terms])
    if works >= _LEAST_WORKS_TO_PRUNE:
        telling &= (holders >= 2) & (holders <= _COMMON_SHARE * works)
    return np.flatnonzero(telling if telling.any() else holders)
