"""Columns in several vocabularies, over each of which a topic has its own distribution.

A text has one vocabulary. A genotype has one for each locus, whose words are that locus's alleles.
"""

from typing import Any

import numpy as np
from scipy.special import gammaln

from topicite.arrays import Floats, Ints
from topicite.errors import InputError


class Vocabularies:
    def __init__(self, sizes: Any, n_words: int) -> None:
        """The first `sizes[0]` columns are one vocabulary, the next `sizes[1]` another, and so on."""
        self.sizes = np.asarray(sizes)
        if self.sizes.ndim != 1 or self.sizes.dtype.kind not in "iu" or (self.sizes < 1).any():
            raise InputError("Give the number of columns of each locus, as whole numbers from 1.")
        if self.sizes.sum() != n_words:
            raise InputError(f"The loci have {self.sizes.sum():,} alleles, but X has {n_words:,} columns.")
        self.of_word = np.arange(len(self.sizes), dtype=np.uint32).repeat(self.sizes)

    def totals(self, word_topic: Any) -> Any:
        """Vocabularies × topics, from words × topics."""
        return np.add.reduceat(word_topic, np.cumsum(self.sizes) - self.sizes, dtype=word_topic.dtype)

    def normalised(self, word_topic: Floats) -> Floats:
        """Each topic sums to one in each vocabulary."""
        return word_topic / self.totals(word_topic)[self.of_word]

    def log_evidence(self, word_topic: Ints, eta: float) -> float:
        """Σ over topics and vocabularies of log B(counts + η) / B(η)."""
        times, eta_sums = np.bincount(word_topic[word_topic > 0]), eta * self.sizes[:, None]
        cells = times * (gammaln(eta + np.arange(len(times))) - gammaln(eta))
        return float(cells.sum() - (gammaln(eta_sums + self.totals(word_topic)) - gammaln(eta_sums)).sum())
