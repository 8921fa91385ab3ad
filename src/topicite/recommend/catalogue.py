"""A library's works, by row, by key and by who cites them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from topicite.corpus.work import Context, Work
from topicite.drafts.draft import Draft
from topicite.recommend.index import references_of
from topicite.sources.linking.keys import citation_key


class Catalogue:
    def __init__(self, works: list[Work]) -> None:
        self.works = works
        self._row_of = {work.id: row for row, work in enumerate(works)}
        self._last_described: tuple[list[Work], dict[str, int]] = [], {}

    def row(self, key: str) -> int | None:
        """By id, or by the key of a merged entry. Letter case is forgiven where that is unambiguous."""
        if key in self._row_of:
            return self._row_of[key]
        rows = self._rows_of_loose_key.get(key.casefold(), set())
        return next(iter(rows)) if len(rows) == 1 else None

    def rows(self, keys: Iterable[str]) -> list[int]:
        return [row for key in keys if (row := self.row(key)) is not None]

    def rows_titled(self, title: str) -> set[int]:
        return self._rows_of_title.get(title.casefold(), set()) if title else set()

    def rows_cited_by(self, draft: Draft) -> dict[str, int]:
        """The row of each of the draft's keys that the library has, be it a key or a described work."""
        embedded, described = self._last_described
        if (
            embedded != draft.embedded
        ):  # matching reads the whole library, and an editor asks of one draft often
            described = self._rows_of_described(draft) if draft.embedded else {}
            self._last_described = list(draft.embedded), described
        return {key: row for key in draft.cites if (row := described.get(key, self.row(key))) is not None}

    @cached_property
    def citers(self) -> dict[str, list[Work]]:
        citers = defaultdict(list)
        for work in self.works:
            for cited in references_of(work):
                citers[cited].append(work)
        return dict(citers)

    @cached_property
    def sentences(self) -> list[tuple[Work, Context]]:
        """Every citing sentence, in the order of the index's rows."""
        return [(work, context) for work in self.works for context in work.contexts]

    @cached_property
    def _rows_of_title(self) -> dict[str, set[int]]:
        rows = defaultdict(set)
        for row, work in enumerate(self.works):
            rows[work.title.casefold()].add(row)
        return dict(rows)

    @cached_property
    def _rows_of_loose_key(self) -> dict[str, set[int]]:
        rows = defaultdict(set)
        for row, work in enumerate(self.works):
            for key in (work.id, citation_key(work), *work.aliases):
                rows[key.casefold()].add(row)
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
