"""What every model answers, and the plain models that `best` is compared with."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol, Self

import numpy as np

from topicite.arrays import Floats, Ints, Mask, Sparse
from topicite.corpus import weighting
from topicite.recommend.index import Index
from topicite.recommend.queries import Ranking, Rows, in_batches, order_of
from topicite.recommend.scoring import best_columns, match
from topicite.recommend.signals.latent import fit_rbm
from topicite.recommend.topics import Topics
from topicite.storage import State
from topicite.topics.rbm_cs import RBMCS

_DIRICHLET_PRIOR = 200


class Model(Protocol):
    def rank(self, queries: Rows, top: int) -> list[Ranking]: ...

    def affinity(self, works: Ints, sentences: Rows) -> Floats:
        """Works x sentences: a work belongs where this is highest."""
        ...


@dataclass(frozen=True)
class PlainModel(ABC):
    """A model that scores every work at once."""

    citable: Mask

    @abstractmethod
    def scores(self, queries: Rows) -> Floats: ...

    def rank(self, queries: Rows, top: int) -> list[Ranking]:
        def rankings(batch: Rows) -> Iterator[Ranking]:
            scores = np.where(self.citable, self.scores(batch), -np.inf)
            for works, of_row in zip(best_columns(scores, top), scores, strict=True):
                ranked = works[order_of(works, of_row[works], top)]
                yield Ranking(ranked, of_row[ranked])

        return in_batches(queries, len(self.citable), rankings)

    def affinity(self, works: Ints, sentences: Rows) -> Floats:
        """Standard scores, since raw ones would favour long sentences."""
        affinity = np.zeros((len(works), len(sentences)))
        for rows in sentences.batches(len(self.citable)):
            scores = self.scores(sentences[rows])
            affinity[:, rows] = (scores[:, works].T - scores.mean(axis=1)) / (scores.std(axis=1) + 1e-9)
        return affinity

    def state(self) -> dict[str, Any]:
        return vars(self)

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(**state)


@dataclass(frozen=True)
class Popularity(PlainModel):
    citations: Floats

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        return cls(index.citable, index.links.sum(axis=0))

    def scores(self, queries: Rows) -> Floats:
        return np.tile(self.citations, (len(queries), 1))


@dataclass(frozen=True)
class BM25(PlainModel):
    postings: Sparse

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        return cls(index.citable, weighting.transposed(weighting.bm25(_plain_text(index))))

    def scores(self, queries: Rows) -> Floats:
        return match(queries.words, self.postings)


@dataclass(frozen=True)
class LanguageModel(PlainModel):
    """Query likelihood with Dirichlet smoothing, less the query's likelihood under the whole library."""

    postings: Sparse
    cost_of_a_word: Floats

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        counts = _plain_text(index)
        pseudo_counts = _DIRICHLET_PRIOR * np.maximum(counts.sum(axis=0), 1) / counts.sum()
        postings = weighting.mapped(weighting.scale_columns(counts, 1 / pseudo_counts), np.log1p)
        return cls(
            index.citable, weighting.transposed(postings), np.log1p(counts.sum(axis=1) / _DIRICHLET_PRIOR)
        )

    def scores(self, queries: Rows) -> Floats:
        known = queries.words @ (weighting.row_sizes(self.postings) > 0)
        return match(queries.words, self.postings) - np.outer(known, self.cost_of_a_word)


@dataclass(frozen=True)
class TopicMatch(PlainModel):
    """The Bhattacharyya coefficient of the query's LDA topic mixture and each work's."""

    topics: Topics

    def scores(self, queries: Rows) -> Floats:
        return np.sqrt(self.topics.infer(queries.words)) @ np.sqrt(self.topics.mixtures).T


@dataclass(frozen=True)
class RbmCs(PlainModel):
    """Ranks by equation 6 and places by KL divergence."""

    model: RBMCS

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        """By the paper's literal recipe; the default one is trained with the library."""
        return cls(index.citable, fit_rbm(index, "paper", seed))

    def scores(self, queries: Rows) -> Floats:
        return self.model.decision_function(queries.words, queries.context)

    def affinity(self, works: Ints, sentences: Rows) -> Floats:
        return -self.model.divergence(works, sentences.words)

    def state(self) -> dict[str, Any]:
        return {"citable": self.citable, "model": self.model.state()}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(state["citable"], RBMCS.from_state(state["model"]))


@dataclass(frozen=True)
class GenerativeRbm(RbmCs):
    """Trained on p(w, l); ranks by the divergence too."""

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        return cls(index.citable, fit_rbm(index, "generative", seed))

    def scores(self, queries: Rows) -> Floats:
        return self.affinity(np.arange(len(self.citable)), queries).T


TRAINED_ON_FIRST_USE: dict[str, type[Popularity | BM25 | LanguageModel | RbmCs]] = {
    "popularity": Popularity,
    "bm25": BM25,
    "lm": LanguageModel,
    "rbm": GenerativeRbm,
    "rbm-cs-paper": RbmCs,
}


def _plain_text(index: Index) -> Sparse:
    return index.words.title + index.words.abstract + index.words.keywords
