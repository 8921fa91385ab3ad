"""A paper as a PDF: its title, abstract and body, its reference list, and the sentences that cite it."""

from collections.abc import Iterator

from topicite.drafts import parse_draft
from topicite.sources.fields import describe
from topicite.sources.record import Record, Source
from topicite.sources.writing import record_of


def read(source: Source) -> Iterator[Record]:
    paper = parse_draft(source.data, str(source.path), "pdf")
    work = describe(
        title=paper.title or source.path.stem,
        abstract=paper.abstract,
        date=str(paper.year or ""),
        authors=paper.authors,
        doi=paper.doi,
    )
    yield record_of(paper, work)
