"""What holds of a work whatever the query: how often and how lately it is cited, its age, its record."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from topicite.arrays import Floats, Ints
from topicite.corpus.weighting import column_sizes, inverse_frequencies, row_sizes, tf_idf, transposed
from topicite.recommend.index import Index
from topicite.recommend.queries import Rows
from topicite.recommend.scoring import match
from topicite.recommend.signals.base import Evidence, Signal

_LATEST_PAPERS, _NEAREST = 400, 5
_SAME_YEAR_CHANCE = 0.3  # that a paper could have known a work of its own year


@dataclass(frozen=True)
class Standing(Signal):
    features: Evidence

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        age = np.clip(index.now - index.years, 0, 100)
        recency = 0.5 ** (age / 4)
        exposure = _exposure(age, recency * (row_sizes(index.links) > 0))
        features = {
            "citations": np.log1p(column_sizes(index.links)) / 4,
            "recent citations": np.log1p(recency**2 @ index.links) / 4,
            "citation rate": np.log((recency @ index.links + 0.5) / (exposure + 0.1)) / 4,
            "citing sentences": np.log1p(column_sizes(index.sentence_links)) / 4,
            "exposure": exposure,
            "age": np.log1p(age) / 4,
            "references": np.log1p(row_sizes(index.links)) / 4,
            "title length": np.log1p(row_sizes(index.words.title)) / 2,
            "has abstract": row_sizes(index.words.abstract) > 0,
        } | _currency(index)
        return cls({name: values.astype(np.float32)[None] for name, values in features.items()})

    def measure(self, queries: Rows) -> Evidence:
        return self.features


def _currency(index: Index) -> Evidence:
    """How like the latest papers each work is. One that is like many matches any text, and so proves less."""
    texts = tf_idf(index.words.own, inverse_frequencies(index.words.own))
    latest, postings = index.citing_papers[-_LATEST_PAPERS:], transposed(texts)
    total, nearest = np.zeros(len(index.years)), np.zeros((_NEAREST, len(index.years)), np.float32)
    for papers in np.array_split(latest, _LATEST_PAPERS // 20):
        cosines = match(texts[papers], postings)
        cosines[np.arange(len(papers)), papers] = 0
        total += cosines.sum(axis=0)
        nearest = np.partition(np.vstack([nearest, cosines]), -_NEAREST, axis=0)[-_NEAREST:]
    return {
        "like the latest": 5 * np.sqrt(total / max(len(latest), 1)),
        "like its nearest": 3 * np.sqrt(nearest.mean(axis=0)),
    }


def _exposure(age: Ints, citing_weight: Floats) -> Floats:
    """The share of citing papers that came late enough to cite each work."""
    by_age = np.bincount(age, citing_weight)
    if not by_age.any():
        return np.ones(len(age))
    return ((np.cumsum(by_age) - (1 - _SAME_YEAR_CHANCE) * by_age) / by_age.sum())[age]
