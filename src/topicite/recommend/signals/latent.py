"""Signals that match meaning where the words differ."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from topicite.arrays import Floats
from topicite.recommend.index import Index
from topicite.recommend.queries import Rows
from topicite.recommend.scoring import relative
from topicite.recommend.signals.base import Evidence, Signal
from topicite.storage import State
from topicite.topics.rbm_cs import RBMCS, CitingSentences

_TOPICS = 200


@dataclass(frozen=True)
class RbmTopics(Signal):
    model: RBMCS

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        return cls(fit_rbm(index, "default", seed))

    def measure(self, queries: Rows) -> Evidence:
        centred = self.model.transform(queries.words, queries.context) - 0.5
        affinity = centred @ self.model.machine_.link_weights.T
        log_odds = affinity + self._resting_log_odds
        log_odds -= log_odds.max(axis=1, keepdims=True)
        log_odds /= 4
        affinity /= self._link_norms
        return {
            "RBM-CS odds": log_odds,
            "RBM-CS angle": relative(np.maximum(affinity, 0, out=affinity)),
        }

    def state(self) -> dict[str, Any]:
        return self.model.state()

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(RBMCS.from_state(state))

    @cached_property
    def _resting_log_odds(self) -> Floats:
        return self.model.machine_.link_log_odds(np.full(self.model.n_components, 0.5, np.float32))

    @cached_property
    def _link_norms(self) -> Floats:
        return _lengths(self.model.machine_.link_weights)


@dataclass(frozen=True)
class Embeddings(Signal):
    """Sentence embeddings of each work, alone and together with those of its citers."""

    own: Floats
    with_citers: Floats

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self | None:
        if index.embeddings is None:
            return None
        citers = sparse.diags_array((1 + index.links.sum(axis=0)) ** -0.5) @ index.links.T @ index.embeddings
        blended = (index.embeddings + citers).astype(np.float32)
        return cls(index.embeddings, blended / _lengths(blended)[:, None])

    def measure(self, queries: Rows) -> Evidence:
        assert queries.embeddings is not None
        return {
            "embedding": queries.embeddings @ self.own.T,
            "citers' embedding": queries.embeddings @ self.with_citers.T,
        }


def fit_rbm(index: Index, preset: str, seed: int) -> RBMCS:
    sentences = CitingSentences(index.words.sentences, index.sentence_links, index.sentence_paper)
    model = RBMCS(min(_TOPICS, len(index.years)), preset=preset, random_state=seed)
    return model.fit(index.words.own, index.links, sentences=sentences, years=index.years)


def _lengths(rows: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->i", rows, rows) + np.float32(1e-12))
