"""The papers that cite a work: their text describes it, and those most like the query vote for it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from topicite.arrays import Floats, Ints, Sparse
from topicite.corpus import weighting
from topicite.corpus.weighting import from_entries, inverse_frequencies, tf_idf, transposed
from topicite.recommend.index import Index
from topicite.recommend.queries import Rows
from topicite.recommend.scoring import cosine_postings, match, relative, spread, votes
from topicite.recommend.signals.base import Evidence, Signal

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
            return cosine_postings(counts, idf), transposed(weighting.scale_rows(blend, 1 / norms))

        (words, word_blend), (phrases, phrase_blend) = map(
            postings_and_blend, (index.words.own, index.phrases.own)
        )
        return cls(words, phrases, word_blend, phrase_blend)

    def measure(self, queries: Rows) -> Evidence:
        words = match(queries.weighted_words, self.words)
        phrases = match(queries.weighted_phrases, self.phrases)
        return {
            "citers' words": relative(spread(words, self.word_blend)),
            "citers' phrases": relative(spread(phrases, self.phrase_blend)),
        }


@dataclass(frozen=True)
class SimilarPapers(Signal):
    """A paper is known by its own text, by its citing sentences and by the titles that it cites."""

    postings: Sparse
    ballots: Sparse

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self | None:
        if not index.links.nnz:
            return None
        words, sentences = index.words, np.arange(len(index.sentence_paper))
        idf = inverse_frequencies(words.own)
        wrote = from_entries(index.sentence_paper, sentences, (len(index.years), len(sentences)))
        described = tf_idf(words.own, idf) + 0.7 * tf_idf(wrote @ words.sentences, idf)
        described += 0.5 * tf_idf(index.links @ words.title, idf)
        postings = transposed(weighting.scale_columns(weighting.unit_rows(described), idf))
        recency = 0.5 ** (np.maximum(index.now - index.years, 0) / _HALF_LIFE_YEARS)
        return cls(postings, weighting.scale_rows(index.links, recency))

    def similarities(self, weighted_words: Sparse) -> Floats:
        return match(weighted_words, self.postings)

    def measure(self, queries: Rows) -> Evidence:
        similarities = self.similarities(queries.weighted_words)
        voters = np.take(similarities, self._citing, axis=1)
        return {"similar papers": votes(voters, self._cast), "as a citer": relative(similarities)}

    @cached_property
    def _citing(self) -> Ints:
        return np.flatnonzero(weighting.row_sizes(self.ballots))

    @cached_property
    def _cast(self) -> Sparse:
        return self.ballots[self._citing]
