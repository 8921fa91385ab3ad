"""Growing a list of works from OpenAlex. Only ids, titles of published entries and the query are sent."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from topicite import progress
from topicite.corpus.work import Work
from topicite.prose import counted
from topicite.sources.cleaning import plain
from topicite.sources.linking.matching import could_share_an_id, same_by_title
from topicite.sources.linking.merging import link
from topicite.sources.linking.traits import identifiers
from topicite.sources.openalex.catalogue import Catalogue, Item, batches
from topicite.sources.openalex.works import record_from_openalex, short_id
from topicite.sources.record import Record

_CANDIDATES_BY_TITLE = 10
_LONGEST_ID = 300
_WORDS_SEARCHED = 30
_PENDING = re.compile(r"\b(?:in ?prep(?:aration)?|under review|submitted|unpublished|draft)\b", re.IGNORECASE)


class Wishes(NamedTuple):
    query: dict[str, str]
    """OpenAlex's `search` and `filter`."""
    seeds: list[str]
    limit: int
    cited: int
    min_citations: int
    by_title: bool


class Fetch:
    """Each step leaves `works` linked and usable, even if the budget runs out within it."""

    def __init__(self, catalogue: Catalogue, works: list[Work]) -> None:
        self.works = works
        self._catalogue = catalogue
        self._is_new_corpus = not works
        self._before = _counts(works, self._entries())
        self._asked: set[tuple[str, str]] = set()
        self._warnings: list[str] = []

    def run(self, wishes: Wishes) -> None:
        self._describe(self._entries(), "Looking up the entries")
        if wishes.seeds:
            self._add_seeds(wishes.seeds, wishes.limit)
        if wishes.query:
            self._add_search(wishes.query, wishes.limit)
        self._add_cited(wishes.cited, wishes.min_citations)
        # Searches come last: each costs as much as a thousand works by id, and may spend the budget.
        if wishes.by_title:
            self._complete_by_title()
            self._add_cited(wishes.cited, wishes.min_citations)

    def report(self) -> str:
        entries = self._entries()
        abstracts, lists, added = (
            now - before for now, before in zip(_counts(self.works, entries), self._before, strict=True)
        )
        found = sum("openalex" in work.extra for work in entries)
        lines = [
            f"Found {found:,} of the library's {counted(len(entries), 'work')}, and filled in "
            f"{counted(abstracts, 'abstract')} and {counted(lists, 'reference list')}."
        ] * bool(entries)
        lines.append(f"Added {counted(added, 'work')}.")
        retracted = [f"Retracted: {work.id} ({work.title})" for work in self.works if work.retracted]
        return "\n".join(map(plain, lines + self._warnings + retracted))

    def _entries(self) -> list[Work]:
        """The user's own library, as it now stands."""
        given = [] if self._is_new_corpus else self.works
        return [work for work in given if work.in_library and (work.citable or identifiers(work))]

    def _complete_by_title(self) -> None:
        left = [work for work in self._entries() if "openalex" not in work.extra and _is_published(work)]
        with self._adding() as records:
            for work in progress.track(left, "Searching for entries by title"):
                query = {"filter": f"title.search:{_search_words(work.title)}"}
                candidates = map(record_from_openalex, self._catalogue.listed(query, _CANDIDATES_BY_TITLE))
                if matches := [record for record in candidates if same_by_title(work, record.work)]:
                    # Of a preprint and its paper, take the one of the entry's year, with more references.
                    best = max(matches, key=lambda match: (match.work.year == work.year, len(match.cited)))
                    records.append(_paired(work, best))

    def _add_search(self, query: dict[str, str], limit: int) -> None:
        with self._adding() as records, progress.step("Searching", limit) as advance:
            for item in self._catalogue.listed(query, limit):
                records.append(self._new(item))
                advance(1)

    def _add_seeds(self, dois: list[str], limit: int) -> None:
        """The seeds, what they cite, and up to `limit` works that cite them, the most cited first."""
        seeds = []
        with self._adding() as records:
            for doi, item in self._catalogue.by_id("doi", dois):
                if item:
                    records.append(self._new(item))
                    seeds.append(records[-1].work.extra.get("openalex", ""))
                else:
                    self._warnings.append(f"Not in OpenAlex: {doi}")
        cited = {
            cited for work in self.works if work.extra.get("openalex") in seeds for cited in work.references
        }
        self._describe([work for work in self.works if work.id in cited], "Fetching the seeds' references")
        groups = list(batches(sorted(seeds)))
        for group in groups:
            self._add_search(
                {"filter": f"cites:{'|'.join(group)}", "sort": "cited_by_count:desc"}, limit // len(groups)
            )

    def _add_cited(self, limit: int, min_citations: int) -> None:
        """Describe the works that the library cites most often, and that it does not hold."""
        counts = Counter(cited for work in self.works if work.in_library for cited in work.references)
        outside = [work for work in self.works if not work.in_library and _askable_id(work)]
        outside.sort(key=lambda work: -counts[work.id])
        chosen = [work for work in outside[:limit] if counts[work.id] >= min_citations]
        self._describe(chosen, "Fetching often-cited works")

    def _describe(self, works: Iterable[Work], label: str) -> None:
        wanted: dict[tuple[str, str], list[Work]] = {}
        for work in works:
            if (asked := _askable_id(work)) and asked not in self._asked:
                wanted.setdefault(asked, []).append(work)
        with self._adding() as records, progress.step(label, len(wanted)) as advance:
            for kind in dict.fromkeys(kind for kind, _ in wanted):
                for value, item in self._catalogue.by_id(kind, [value for of, value in wanted if of == kind]):
                    self._asked.add((kind, value))
                    for work in wanted[kind, value] if item else ():
                        record = record_from_openalex(item or {})
                        if work.in_library and not could_share_an_id(work, record.work):
                            self._warnings.append(
                                f"Check the {kind} of {work.id}: it is that of {record.work.title!r}."
                            )
                        else:
                            records.append(_paired(work, record))
                    advance(1)

    def _new(self, item: Item) -> Record:
        record = record_from_openalex(item)
        record.work.in_library = self._is_new_corpus
        return record

    @contextmanager
    def _adding(self) -> Iterator[list[Record]]:
        records: list[Record] = []
        try:
            yield records
        finally:
            if records:
                known = [("library", Record(work, distinct=work.in_library)) for work in self.works]
                self.works = link(known + [("OpenAlex", record) for record in records]).works


def _counts(works: list[Work], entries: list[Work]) -> tuple[int, int, int]:
    """The entries with an abstract, those with references, and the works that can be recommended."""
    abstracts = sum(bool(work.abstract) for work in entries)
    lists = sum(bool(work.references) for work in entries)
    return abstracts, lists, sum(work.citable for work in works)


def _paired(work: Work, record: Record) -> Record:
    """Make sure that the record joins this work, even if OpenAlex now knows it by another id."""
    work.extra["openalex"] = record.work.extra.get("openalex", "")
    record.work.in_library = False
    return record


def _askable_id(work: Work) -> tuple[str, str] | None:
    ids = identifiers(work)
    if "arxiv" in ids:
        ids["arxiv"] = f"10.48550/arxiv.{ids['arxiv']}"
    for name, kind in (("openalex", "openalex"), ("doi", "doi"), ("pmid", "pmid"), ("arxiv", "doi")):
        value = short_id(ids.get(name, "")) if name == "openalex" else ids.get(name, "")
        if 0 < len(value) < _LONGEST_ID and (name != "pmid" or value.isdigit()):
            return kind, value
    return None


def _is_published(work: Work) -> bool:
    """A note, a manuscript or a loose PDF may be the user's own draft, whose title is not to be sent."""
    entry = work.extra.get("bibtex")
    fields = entry.values() if isinstance(entry, dict) else ()
    remarks = " ".join(map(str, (work.title, work.venue, *fields)))
    is_pending = work.extra.get("type") == "unpublished" or _PENDING.search(remarks)
    is_loose_text = work.text and not entry
    return bool(work.citable and work.year and work.authors and _search_words(work.title)) and not (
        is_pending or is_loose_text
    )


def _search_words(title: str) -> str:
    """Only the words: commas, bars and capital ANDs mean something to the service."""
    return " ".join(re.findall(r"\w+", title.lower())[:_WORDS_SEARCHED])[:_LONGEST_ID]
