"""The one interface of all signals, and the arithmetic that they share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import Any, Self, TypeAlias

import numpy as np

from topicite.arrays import Floats, Sparse
from topicite.corpus.weighting import keep_largest, mapped, scale_columns, tf_idf, transposed, used_columns
from topicite.recommend.index import Index
from topicite.recommend.queries import Rows
from topicite.storage import State

_VOTERS = 100

Evidence: TypeAlias = dict[str, Floats]
"""Named features, each queries x works, or one row that holds for every query."""


@dataclass(frozen=True)
class Signal(ABC):
    """One kind of evidence that a work belongs in a text. Each is a dataclass of arrays."""

    @classmethod
    @abstractmethod
    def learn(cls, index: Index, seed: int) -> Self | None:
        """None if the library has nothing for this signal to go on."""

    @abstractmethod
    def measure(self, queries: Rows) -> Evidence: ...

    def around(self, leaders: Sparse) -> Evidence:
        """Evidence that starts from a first guess: each query's likeliest works, with weights."""
        return {}

    def state(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(**state)


def cosine_postings(counts: Sparse, idf: Floats) -> Sparse:
    """Terms x texts. A query's sublinear counts times this are its TF-IDF cosines, but for its own length."""
    return transposed(scale_columns(tf_idf(counts, idf), idf))


def match(queries: Sparse, postings: Sparse, power: int = 1) -> Floats:
    """Queries x texts. A higher `power` lets the one best term speak for the query."""
    if power == 1:
        return (queries @ postings).toarray()
    terms, queries = used_columns(queries)
    return (queries @ mapped(postings[terms], lambda weights: weights**power)).toarray() ** np.float32(
        1 / power
    )


def relative(scores: Floats) -> Floats:
    """From 0 to 1, against each query's best, so that one weight suits any library and any length of text."""
    scores /= scores.max(axis=1, keepdims=True, initial=1e-12)
    return np.sqrt(scores, out=scores)


def votes(similarities: Sparse, ballots: Sparse) -> Floats:
    """The texts most like each query vote for what they cite, the closest with by far the most weight."""
    return relative(match(keep_largest(similarities, _VOTERS).power(3), ballots))
