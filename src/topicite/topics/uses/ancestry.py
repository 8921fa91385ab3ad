"""Individuals' ancestry, from a collection whose words are alleles, written as "locus:allele"."""

from collections import Counter
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from topicite.arrays import Floats, Ints, Sparse
from topicite.corpus.collection import Bags, Collection
from topicite.corpus.reading import Reading
from topicite.errors import InputError
from topicite.prose import listed
from topicite.topics.topic_model import TopicModel


class Sample(NamedTuple):
    """The individuals that the file puts in one population. The model does not see this."""

    name: str
    rows: Ints
    ancestry: Floats
    """Their mean."""


class Ancestry(TopicModel):
    def _take_from(self, collection: Collection, settings: dict[str, Any]) -> None:
        runs = [(locus, len(list(alleles))) for locus, alleles in groupby(map(_locus, self.words))]
        if "" in dict(runs) or max(Counter(locus for locus, _ in runs).values()) > 1:
            raise InputError('Give a STRUCTURE file, or counts of "locus:allele", one locus after another.')
        self.fit_arguments = {"alleles_per_locus": [size for _, size in runs]}
        self.details = {
            "samples": list(map(str, collection.columns.get("population", [""] * len(collection)))),
            "n_loci": collection.columns.get("loci", [len(runs)])[0],
        }

    def samples(self) -> list[Sample]:
        """In the file's order, without the individuals that have no allele."""
        rows_of: dict[str, list[int]] = {}
        for row in np.flatnonzero(self.mixtures.known_words).tolist():
            rows_of.setdefault(self.details["samples"][row], []).append(row)
        shares = self.mixtures.shares
        return [Sample(name, np.array(rows), shares[rows].mean(axis=0)) for name, rows in rows_of.items()]

    @property
    def reading(self) -> Reading:
        return Reading(n_loci=self.details["n_loci"])

    def _count(self, documents: Any) -> tuple[list[str], Sparse]:
        collection = self._read(documents)
        if isinstance(collection.content, Bags):
            own, given = (
                dict.fromkeys(map(_locus, words)) for words in (self.words, collection.content.words)
            )
            if given and own.keys().isdisjoint(given):
                raise InputError(
                    f"These loci are named {listed(list(given))}, and the model's {listed(list(own))}. "
                    "Start the file with a row of the model's names."
                )
        return super()._count(collection)

    def _own_names(self) -> list[str]:
        return [f"population {number}" for number in range(len(self.topic_word))]

    def _scores(self) -> dict[str, Floats]:
        """Expected heterozygosity: the chance that two copies of a locus differ."""
        alike = (self.estimator.allele_frequencies_ * self.topic_word).sum(axis=1)
        return {"heterozygosity": 1 - alike} | self._stability()


def _locus(word: str) -> str:
    return word.rpartition(":")[0]
