"""The sentences in which other papers cite a work."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.corpus import weighting
from topicite.corpus.weighting import binary, column_sizes, transposed
from topicite.recommend.index import Fields, Index
from topicite.recommend.queries import Rows
from topicite.recommend.scoring import cosine_postings, match, relative, rooted, votes
from topicite.recommend.signals.base import Evidence, Signal


@dataclass(frozen=True)
class KeyTerms(Signal):
    """p(work | term): "Adam" points to one paper, "optimizer" to many. A work's own text counts too."""

    words: Sparse
    phrases: Sparse

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        def shares(fields: Fields) -> Sparse:
            own = 2 * binary(fields.title) + 0.5 * binary(fields.abstract + fields.keywords)
            mentions = own + _cited_in(index) @ binary(fields.sentences)
            everywhere = own.sum(axis=0) + column_sizes(fields.sentences)
            return transposed(weighting.scale_columns(mentions, 1 / (everywhere + 2)))

        return cls(shares(index.words), shares(index.phrases))

    def measure(self, queries: Rows) -> Evidence:
        best_word = match(queries.present_words, self.words, squarings=2)
        best_phrase = match(binary(queries.phrases), self.phrases, squarings=1)
        return {
            "key word strength": rooted(best_word.copy(), 3),
            "key phrase strength": rooted(best_phrase.copy(), 2),
            "best key word": relative(best_word, squarings=2),
            "key phrases": relative(best_phrase, squarings=1),
            "key words": relative(match(queries.present_words, self.words)),
            "new key words": relative(match(queries.new_words, self.words, squarings=1), squarings=1),
        }


@dataclass(frozen=True)
class Mentions(Signal):
    """BM25 on a work's own text together with every sentence that cites it."""

    postings: Sparse

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        said = index.words.own + _cited_in(index) @ index.words.sentences
        return cls(transposed(weighting.bm25(said, saturation=2, length_weight=0.5)))

    def measure(self, queries: Rows) -> Evidence:
        scores = match(queries.present_words, self.postings)
        strength = np.log(scores + 1) / 2  # NumPy does not vectorise log1p
        return {
            "mention strength": strength,
            "mentions": relative(scores),
            "new mentions": relative(match(queries.new_words, self.postings)),
        }


@dataclass(frozen=True)
class SimilarSentences(Signal):
    postings: Sparse
    links: Sparse

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self | None:
        if not index.sentence_links.nnz:
            return None
        idf = weighting.inverse_frequencies(
            sparse.vstack([index.words.own, index.words.sentences], format="csr")
        )
        return cls(cosine_postings(index.words.sentences, idf), index.sentence_links)

    def citing(self, work: int) -> Ints:
        return self._sentences_of[[work]].indices

    @cached_property
    def _sentences_of(self) -> Sparse:
        return transposed(self.links)

    def similarities(self, queries: Rows) -> Floats:
        """Queries x citing sentences."""
        return match(queries.weighted_words, self.postings)

    def measure(self, queries: Rows) -> Evidence:
        return {"similar sentences": votes(self.similarities(queries), self.links)}


def _cited_in(index: Index) -> Sparse:
    """Works x sentences. A sentence says less of each work the more it cites."""
    cited = np.maximum(weighting.row_sizes(index.sentence_links), 1)
    return transposed(weighting.scale_rows(index.sentence_links, cited**-0.5))
