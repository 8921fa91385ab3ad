"""Works next to given ones in the citation graph: next to those already cited, or to a first guess."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from topicite.arrays import Floats, Sparse
from topicite.corpus.weighting import (
    column_sizes,
    row_of_entries,
    row_sizes,
    scale_rows,
    transposed,
)
from topicite.recommend.index import Index
from topicite.recommend.queries import Rows
from topicite.recommend.scoring import match, relative, spread
from topicite.recommend.signals.base import Evidence, Signal


class Companions:
    """How often works share a group, such as a reference list, without a works x works table."""

    def __init__(self, members: Sparse) -> None:
        groups = column_sizes(members).astype(np.float32)
        self._members, self._groups_of = members, scale_rows(transposed(members), 1 / (groups + 2))
        self._with_itself, self._damping = groups / (groups + 2), (groups + 2) ** -0.3

    def of(self, seeds: Sparse) -> Floats:
        shared = spread(match(seeds, self._groups_of), self._members)
        at_seeds = row_of_entries(seeds), seeds.indices
        others = shared[at_seeds] - seeds.data * self._with_itself[seeds.indices]
        shared[at_seeds] = others * (others > 1e-6)  # the subtraction leaves rounding errors
        shared *= self._damping
        return relative(shared)


@dataclass(frozen=True)
class Neighbours(Signal):
    links: Sparse
    sentence_links: Sparse
    wrote: Sparse

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        return cls(index.links, index.sentence_links, transposed(index.authors))

    def measure(self, queries: Rows) -> Evidence:
        return {"cited with the draft's": self._in_lists.of(queries.cited)} if queries.cited.nnz else {}

    def around(self, leaders: Sparse) -> Evidence:
        return {
            "in lists with leaders": self._in_lists.of(leaders),
            "in sentences with leaders": self._in_sentences.of(leaders),
            "by leaders' authors": self._by_authors.of(leaders),
            "cited by leaders": relative(match(leaders, self._cites)),
            "cites leaders": relative(match(leaders, self._cited_by)),
        }

    @cached_property
    def _in_lists(self) -> Companions:
        return Companions(self.links)

    @cached_property
    def _in_sentences(self) -> Companions:
        return Companions(self.sentence_links)

    @cached_property
    def _by_authors(self) -> Companions:
        return Companions(self.wrote)

    @cached_property
    def _cites(self) -> Sparse:
        return scale_rows(self.links, (row_sizes(self.links) + 1) ** -0.5)

    @cached_property
    def _cited_by(self) -> Sparse:
        return scale_rows(transposed(self.links), 1 / (column_sizes(self.links) + 1))
