"""Mentions of works, reduced to what can be compared."""

import re
from dataclasses import dataclass

from topicite.corpus.work import Work
from topicite.sources.cleaning import find_arxiv_id, find_doi, folded_words
from topicite.sources.names import family_name

ID_KINDS = ("pmid", "arxiv", "openalex", "lens", "wos", "scopus")
_FIRST_NUMBER = re.compile(r"\d+")


@dataclass(slots=True)
class Description:
    """One mention of a work: a source's own record, or a line of a reference list."""

    work: Work
    is_record: bool
    distinct_in: str = ""
    """The file within which works with different ids are never the same."""
    cited_by: int | None = None
    """The number of the record in whose reference list it stands."""


@dataclass(slots=True)
class Traits:
    """A description reduced to what is compared, without case, accents or punctuation."""

    key: str
    is_record: bool
    ids: dict[str, str]
    title: str
    title_words: list[str]
    author: str
    initial: str
    year: int | None
    venue: str
    volume: str
    issue: str
    page: str
    has_twin: bool = False

    @property
    def name(self) -> str:
        """Its title, or the source that stands for a book's title in Web of Science."""
        return self.title or ("" if self.volume or self.page else self.venue)


def title_of(work: Work) -> str:
    """Its real title. A cited work that has none shows its reference in that place."""
    return "" if work.title == work.extra.get("reference") and not work.in_library else work.title


def identifiers(work: Work) -> dict[str, str]:
    ids = {kind: str(work.extra[kind]) for kind in ID_KINDS if work.extra.get(kind)}
    if doi := find_doi(work.doi):
        # A preprint's DOI must not keep it apart from the published paper.
        ids |= {"arxiv": arxiv} if (arxiv := find_arxiv_id(doi)) else {"doi": doi}
    return ids


def traits_of(description: Description) -> Traits:
    work = description.work
    title_words = folded_words(title_of(work))
    name = work.authors[0] if work.authors else ""
    family = folded_words(family_name(name))
    given = folded_words(name.partition(",")[2] if "," in name else name.rpartition(" ")[0])
    return Traits(
        key=work.id,
        is_record=description.is_record,
        ids=identifiers(work),
        title="".join(title_words),
        title_words=title_words,
        author=family[-1] if family else "",
        initial=given[0][0] if given else "",
        year=work.year,
        venue="".join(folded_words(work.venue)),
        volume=_first_number(work.extra.get("volume")),
        issue=_first_number(work.extra.get("number")),
        page=_first_number(work.extra.get("pages")),
    )


def _first_number(value: object) -> str:
    return number[0].lstrip("0") if value and (number := _FIRST_NUMBER.search(str(value))) else ""
