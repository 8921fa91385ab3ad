"""The default training: the gradient of equation 2 itself, at a cost that grows only with the links.

Given that a row has one link, equation 6 is a softmax over works, and each link is scored so. The
softmax's sum is estimated from the batch's own works and a sample of the others. Topics are centred,
a work's weights are its words' weights plus a free part, and its bias depends on its age; all three
fold back into the plain parameters of `Machine`.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.corpus.weighting import column_sizes, row_sizes, used_columns, with_values
from topicite.topics.rbm_cs.examples import Examples, Kind, batches
from topicite.topics.rbm_cs.machine import Machine, sigmoid

_BATCH_SIZE = 256
_SAMPLED_WORKS = 512
_WORD_DROPOUT = 0.25
_ROWS_PER_PAPER = {Kind.PAPER: 1, Kind.SENTENCE: 9, Kind.OWN_TEXT: 2}
_LEAST_ROWS = 512  # of a kind in an epoch, so that a library with few links still learns from its texts
_HALF_LIFE_YEARS = 8
_AGE_EDGES = np.array([0, 1, 2, 3, 5, 8, 13, 21])  # the first band is for works newer than the citing one
_OLDEST = _AGE_EDGES[-1]
_BAND_OF_AGE = np.searchsorted(_AGE_EDGES, np.arange(-1, _OLDEST + 1), side="right")


class Slopes(NamedTuple):
    activation: Floats
    link_weights: Floats
    log_odds: Floats


def slopes(activation: Floats, link_weights: Floats, offsets: Floats, links: Floats) -> Slopes:
    """The gradient of Σ links · log softmax((σ(activation) - ½) link_weightsᵀ + offsets)."""
    centred = sigmoid(activation) - 0.5
    odds = centred @ link_weights.T
    odds += offsets
    odds -= odds.max(axis=1, keepdims=True)
    np.exp(odds, out=odds)
    odds *= links.sum(axis=1, keepdims=True) / odds.sum(axis=1, keepdims=True)
    surprise = np.subtract(links, odds, out=odds)
    return Slopes((surprise @ link_weights) * (0.25 - centred**2), surprise.T @ centred, surprise)


class _Adagrad:
    """A parameter whose rows each have their own step size, and cost nothing when a batch leaves them out."""

    def __init__(self, value: Floats, rate: float, floor: float) -> None:
        self.value = value.astype(np.float32).reshape(len(value), -1)
        self._rate = rate
        self._squares = np.full(len(value), floor, np.float32)

    def climb(self, rows: Ints, slope: Floats) -> None:
        slope = slope.reshape(len(rows), -1)
        self._squares[rows] += np.einsum("ij,ij->i", slope, slope) / slope.shape[1]
        slope *= (self._rate / np.sqrt(self._squares[rows]))[:, None]
        self.value[rows] += slope


class MeanFieldTrainer:
    def __init__(self, examples: Examples, own_words: Sparse, years: Ints, word_weights: Floats) -> None:
        cited = column_sizes(examples.links[examples.kind == Kind.PAPER])
        appeal = np.sqrt(cited + 0.5) * ((cited > 0) | (row_sizes(own_words) > 0))
        chances = _SAMPLED_WORKS * appeal / max(appeal.sum(), 1)
        self._chance_of_sampling = np.minimum(chances, 1).astype(np.float32)
        self._own_words, self._years = own_words, years
        citing = examples.paper[examples.kind == Kind.PAPER]
        # Not the maximum, or one mistyped year would make every other paper too old to count.
        self._now = int(np.quantile(years[citing] if len(citing) else years, 0.98, method="lower"))
        self._word_weights = _Adagrad(word_weights, rate=0.07, floor=1e-4)
        self._free_weights = _Adagrad(np.zeros((len(years), word_weights.shape[1])), rate=0.1, floor=1e-4)
        self._link_bias = _Adagrad(0.5 * np.log1p(cited), rate=0.1, floor=1e-2)
        self._age_bias = _Adagrad(np.append(-3.0, np.zeros(len(_AGE_EDGES))), rate=0.2, floor=1)

    def epoch(self, examples: Examples, rng: np.random.Generator) -> None:
        papers = int(np.count_nonzero(examples.kind == Kind.PAPER))
        drawn = [
            rng.permutation(np.flatnonzero(examples.kind == kind))[: max(share * papers, _LEAST_ROWS)]
            for kind, share in _ROWS_PER_PAPER.items()
        ]
        for rows in batches(np.concatenate(drawn), _BATCH_SIZE, rng):
            self._step(examples[rows], rng)

    def machine(self) -> Machine:
        word_weights = self._word_weights.value
        link_weights = self._free_weights.value + self._own_words @ word_weights
        next_year = self._age_bias.value[_band(np.maximum(self._now + 1 - self._years, 1)), 0]
        link_bias = self._link_bias.value[:, 0] + next_year - 0.5 * link_weights.sum(axis=1)
        words, topics = word_weights.shape
        return Machine(
            word_weights, link_weights, np.zeros(topics, np.float32), np.zeros(words, np.float32), link_bias
        )

    def _step(self, batch: Examples, rng: np.random.Generator) -> None:
        chance = self._chance_of_sampling.copy()
        chance[batch.links.indices] = 1
        works = np.flatnonzero(rng.random(len(chance), np.float32) < chance)
        kept = rng.random(batch.words.nnz, np.float32) > _WORD_DROPOUT
        words = with_values(batch.words, batch.words.data * kept / (1 - _WORD_DROPOUT))
        terms, texts = used_columns(sparse.vstack([words, self._own_words[works]], format="csr"))
        activation, from_own_words = np.split(texts @ self._word_weights.value[terms], [len(batch)])

        # Fame and age have no say in whether a work matches its own text.
        cites = batch.kind != Kind.OWN_TEXT
        years, year_of_row = np.unique(self._years[batch.paper], return_inverse=True)
        bands = _band(years[:, None] - self._years[works])
        in_year = ((year_of_row[:, None] == np.arange(len(years))) & cites[:, None]).astype(np.float32)
        offsets = in_year @ (self._link_bias.value[works, 0] + self._age_bias.value[bands, 0])
        offsets -= np.log(chance[works])
        link_weights = self._free_weights.value[works] + from_own_words
        slope = slopes(activation, link_weights, offsets, self._weighted_links(batch, works))
        by_year = in_year.T @ slope.log_odds
        every_band = np.arange(len(self._age_bias.value))
        self._word_weights.climb(terms, texts.T @ np.vstack([slope.activation, slope.link_weights]))
        self._free_weights.climb(works, slope.link_weights)
        self._link_bias.climb(works, by_year.sum(axis=0))
        self._age_bias.climb(
            every_band, np.bincount(bands.ravel(), by_year.ravel(), len(every_band)).astype(np.float32)
        )

    def _weighted_links(self, batch: Examples, works: Ints) -> Floats:
        """Recent rows count for more, and a long reference list for less than its length."""
        age = np.maximum(self._now - self._years[batch.paper], 0)
        weight = 0.5 ** (age / _HALF_LIFE_YEARS) / np.sqrt(row_sizes(batch.links))
        return batch.links[:, works].toarray() * weight.astype(np.float32)[:, None]


def _band(ages: Ints) -> Ints:
    return _BAND_OF_AGE[np.clip(ages, -1, _OLDEST) + 1]
