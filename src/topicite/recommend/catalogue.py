"""A library's works, by row, by key and by who cites them."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from topicite.arrays import Ints, Mask, Sparse
from topicite.corpus.packed_works import PackedWorks
from topicite.corpus.weighting import transposed
from topicite.corpus.work import Context, Work
from topicite.drafts.draft import Draft
from topicite.recommend.index import links_of
from topicite.sources.linking.keys import citation_key
from topicite.storage import State


@dataclass(eq=False)
class Catalogue:
    """Whatever is asked of all works at once has its own field, so that a loaded library need parse none."""

    works: Sequence[Work]
    ids: list[str]
    other_keys: list[tuple[str, int]]
    """Keys of merged entries, and ids as they are cited, each with its row."""
    title_hashes: Ints
    retracted: Mask
    links: Sparse
    sentence_ends: Ints
    """How many citing sentences the works up to each one have."""
    _last_described: tuple[list[Work], dict[str, int]] = field(default_factory=lambda: ([], {}), init=False)

    @classmethod
    def of(cls, works: Sequence[Work]) -> "Catalogue":
        keys = ((key, row) for row, work in enumerate(works) for key in (citation_key(work), *work.aliases))
        return cls(
            works,
            ids=[work.id for work in works],
            other_keys=[(key, row) for key, row in keys if key != works[row].id],
            title_hashes=np.array([_hash_of(work.title) for work in works], np.uint32),
            retracted=np.array([work.retracted for work in works]),
            links=links_of(works),
            sentence_ends=np.cumsum([len(work.contexts) for work in works]),
        )

    def state(self) -> dict[str, Any]:
        names = "ids", "other_keys", "title_hashes", "retracted", "links", "sentence_ends"
        return {"works": PackedWorks.of(self.works).state()} | {name: getattr(self, name) for name in names}

    @classmethod
    def from_state(cls, state: State) -> "Catalogue":
        return cls(**{**state, "works": PackedWorks(**state["works"])})

    def row(self, key: str) -> int | None:
        """By id, or by the key of a merged entry. Letter case is forgiven where that is unambiguous."""
        if key in self._row_of:
            return self._row_of[key]
        rows = set(self._rows_of_loose_key.get(key.casefold(), ()))
        return rows.pop() if len(rows) == 1 else None

    def rows(self, keys: Iterable[str]) -> list[int]:
        return [row for key in keys if (row := self.row(key)) is not None]

    def rows_titled(self, title: str) -> set[int]:
        alike = np.flatnonzero(self.title_hashes == _hash_of(title)).tolist() if title else []
        return {row for row in alike if self.works[row].title.casefold() == title.casefold()}

    def rows_cited_by(self, draft: Draft) -> dict[str, int]:
        """The row of each of the draft's keys that the library has, be it a key or a described work."""
        embedded, described = self._last_described
        # Matching reads the whole library, and an editor asks of one draft often.
        if embedded != draft.embedded:
            described = self._rows_of_described(draft) if draft.embedded else {}
            self._last_described = list(draft.embedded), described
        return {key: row for key in draft.cites if (row := described.get(key, self.row(key))) is not None}

    def citers(self, row: int) -> Ints:
        return self._cited_by.indices[self._cited_by.indptr[row] : self._cited_by.indptr[row + 1]]

    def sentence(self, number: int) -> tuple[Work, Context]:
        """A citing sentence, by its row in the index, and the work that it is from."""
        row = int(np.searchsorted(self.sentence_ends, number, side="right"))
        return self.works[row], self.works[row].contexts[number - self.sentence_ends[row]]

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.ids)}

    @cached_property
    def _cited_by(self) -> Sparse:
        return transposed(self.links)

    @cached_property
    def _rows_of_loose_key(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for key, row in (*self._row_of.items(), *self.other_keys):
            rows[key.casefold()].append(row)
        return dict(rows)

    def _rows_of_described(self, draft: Draft) -> dict[str, int]:
        from topicite.sources.linking.matching import same_works
        from topicite.sources.linking.traits import Description
        from topicite.sources.writing import embedded_works

        described, size = embedded_works(draft), len(self.works)
        ours = [Description(work, is_record=True, distinct_in="library") for work in self.works]
        groups = same_works(ours + [Description(work, is_record=False) for work in described])
        return {
            described[member - size].id: min(group)
            for group in groups
            if min(group) < size
            for member in group
            if member >= size
        }


def _hash_of(title: str) -> int:
    return zlib.crc32(title.casefold().encode(errors="replace"))
