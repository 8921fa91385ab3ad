"""What holds of a work whatever the query: how often and how lately it is cited, its age, its record."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from topicite.arrays import Floats, Ints
from topicite.corpus.weighting import column_sizes, row_sizes
from topicite.recommend.index import Index
from topicite.recommend.queries import Rows
from topicite.recommend.signals.base import Evidence, Signal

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
        }
        return cls({name: values.astype(np.float32)[None] for name, values in features.items()})

    def measure(self, queries: Rows) -> Evidence:
        return self.features


def _exposure(age: Ints, citing_weight: Floats) -> Floats:
    """The share of citing papers that came late enough to cite each work."""
    by_age = np.bincount(age, citing_weight)
    if not by_age.any():
        return np.ones(len(age))
    return ((np.cumsum(by_age) - (1 - _SAME_YEAR_CHANCE) * by_age) / by_age.sum())[age]
