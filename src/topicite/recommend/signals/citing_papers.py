"""The papers that cite a work: their text describes it, and those most like the query vote for it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from topicite.arrays import Ints, Sparse
from topicite.corpus import weighting
from topicite.corpus.weighting import from_entries, inverse_frequencies, sublinear, tf_idf, transposed
from topicite.recommend.index import Index
from topicite.recommend.queries import Rows
from topicite.recommend.signals.base import Evidence, Signal, cosine_postings, match, relative, votes

_HALF_LIFE_YEARS = 8


@dataclass(frozen=True)
class CitingText(Signal):
    """The cosine with a work's text plus its citers'. That sum is not stored: cosines are linear in it."""

    words: Sparse
    phrases: Sparse
    word_blend: Sparse
    phrase_blend: Sparse

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        works = np.arange(len(index.years))
        cited_by = weighting.scale_rows(
            transposed(index.links), (1 + weighting.column_sizes(index.links)) ** -0.5
        )
        blend = cited_by + from_entries(works, works, cited_by.shape)

        def postings_and_blend(counts: Sparse) -> tuple[Sparse, Sparse]:
            idf = inverse_frequencies(counts)
            norms = weighting.row_norms(blend @ tf_idf(counts, idf))
            return cosine_postings(counts, idf), weighting.scale_rows(blend, 1 / norms)

        (words, word_blend), (phrases, phrase_blend) = map(
            postings_and_blend, (index.words.own, index.phrases.own)
        )
        return cls(words, phrases, word_blend, phrase_blend)

    def measure(self, queries: Rows) -> Evidence:
        return {
            "citers' words": relative(match(sublinear(queries.words), self.words) @ self.word_blend.T),
            "citers' phrases": relative(
                match(sublinear(queries.phrases), self.phrases) @ self.phrase_blend.T
            ),
        }


@dataclass(frozen=True)
class SimilarPapers(Signal):
    papers: Ints
    postings: Sparse
    ballots: Sparse

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self | None:
        papers, words = index.citing_papers, index.words
        if not len(papers):
            return None
        idf, sentences = inverse_frequencies(words.own), np.arange(len(index.sentence_paper))
        wrote = from_entries(index.sentence_paper, sentences, (len(index.years), len(sentences)))[papers]
        # A paper is also known by its sentences and by the titles that it cites.
        described = tf_idf(words.own[papers], idf) + 0.7 * tf_idf(wrote @ words.sentences, idf)
        described += 0.5 * tf_idf(index.links[papers] @ words.title, idf)
        postings = transposed(weighting.scale_columns(weighting.unit_rows(described), idf))
        recency = 0.5 ** (np.maximum(index.now - index.years[papers], 0) / _HALF_LIFE_YEARS)
        return cls(papers, postings, weighting.scale_rows(index.links[papers], recency))

    def similarities(self, words: Sparse) -> Sparse:
        """Queries x `papers`."""
        return sublinear(words) @ self.postings

    def measure(self, queries: Rows) -> Evidence:
        return {"similar papers": votes(self.similarities(queries.words), self.ballots)}
