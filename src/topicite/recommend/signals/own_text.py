"""What a work says of itself, field by field, so that one with only a title is not buried."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from topicite.arrays import Floats, Sparse
from topicite.corpus.weighting import (
    binary,
    bm25,
    inverse_frequencies,
    row_of_entries,
    scale_columns,
    scale_rows,
    transposed,
)
from topicite.recommend.index import Index
from topicite.recommend.queries import Rows
from topicite.recommend.scoring import cosine_postings, match, relative
from topicite.recommend.signals.base import Evidence, Signal


@dataclass(frozen=True)
class OwnText(Signal):
    idf: Floats
    words: Sparse
    phrases: Sparse
    title: Sparse
    body: Sparse
    name: Sparse
    byline: Sparse

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        words, phrases = index.words.own, index.phrases.own
        idf = inverse_frequencies(words)
        return cls(
            idf=idf,
            words=cosine_postings(words, idf),
            phrases=cosine_postings(phrases, inverse_frequencies(phrases)),
            title=cosine_postings(index.words.title, idf),
            body=cosine_postings(index.bodies, inverse_frequencies(index.bodies)),
            name=_coverage(index.names, idf),
            byline=transposed(scale_columns(bm25(binary(index.bylines), length_weight=0), idf**2)),
        )

    def cosines(self, queries: Rows) -> Floats:
        """Words that the library lacks lengthen the query as its rarest words do."""
        words, strangers = queries.weighted_words, queries.strangers * self.idf.max() ** 2
        weights = words.data * self.idf[words.indices]
        squares = np.bincount(row_of_entries(words), weights**2, len(queries))
        cosines = match(words, self.words)
        cosines /= np.sqrt(squares + strangers + 1e-12, dtype=np.float32)[:, None]
        return cosines

    def measure(self, queries: Rows) -> Evidence:
        words, present = queries.weighted_words, queries.present_words
        cosines = self.cosines(queries)
        return {
            "own cosine": np.sqrt(cosines),
            "own words": relative(cosines),
            "own phrases": relative(match(queries.weighted_phrases, self.phrases)),
            "title": relative(match(words, self.title)),
            "body": relative(match(words, self.body)),
            "name": match(present, self.name),
            "byline": relative(match(present, self.byline)),
        }


def _coverage(counts: Sparse, idf: Floats) -> Sparse:
    """Postings that add up to nearly one when a query has all of a text's words."""
    weights = scale_columns(binary(counts), idf)
    return transposed(scale_rows(weights, 1 / (weights.sum(axis=1) + 3)))
