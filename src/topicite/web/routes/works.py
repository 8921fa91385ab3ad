"""Finding a work, and all that the library knows of it."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from fastapi import APIRouter, HTTPException, Query

from topicite.corpus.work import Work
from topicite.recommend.index import references_of
from topicite.recommend.library import Library
from topicite.reports.review import WorkData
from topicite.sources.bibtex_writer import to_bibtex
from topicite.web.workspace import Here

router = APIRouter(tags=["Works"])

_CITERS_SHOWN = 100
_LEAST_TOPIC_SHARE = 0.1


@dataclass
class Citer:
    work: WorkData
    sentences: list[str]


@dataclass
class TopicShare:
    number: int
    name: str
    share: float


@dataclass
class WorkDetails:
    work: WorkData
    authors: list[str]
    abstract: str
    bibtex: str
    topics: list[TopicShare]
    references: list[WorkData]
    citations: int
    cited_by: list[Citer]
    """At most a hundred: those whose words are known first, then the latest."""


@router.get("/search")
def search(
    q: Annotated[str, Query(max_length=2000)], here: Here, top: Annotated[int, Query(ge=1, le=100)] = 10
) -> list[WorkData]:
    """Works by the first letters of their title's words, authors, year or key, and then by subject."""
    return list(map(WorkData.of, here.finder.find(q, top)))


@router.get("/work")
def work(key: Annotated[str, Query(alias="id")], here: Here) -> WorkDetails:
    """A work's references, the works that cite it and their sentences, its topics and its BibTeX entry."""
    library = here.need_library()
    if (row := library.catalogue.row(key)) is None:
        raise HTTPException(404, f"The library has no work {key!r}.")
    found = library.works[row]
    citers = [Citer(WorkData.of(citer), _sentences_citing(found, citer)) for citer in library.cited_by(key)]
    citers.sort(key=lambda citer: (not citer.sentences, -(citer.work.year or 0)))
    references = [WorkData.of(cited) for cited in map(library.work, references_of(found)) if cited]
    return WorkDetails(
        WorkData.of(found), found.authors, found.abstract, to_bibtex([found]), _topics_of(row, library),
        references, len(citers), citers[:_CITERS_SHOWN],
    )  # fmt: skip


def _sentences_citing(cited: Work, citer: Work) -> list[str]:
    return [context.text for context in citer.contexts if cited.id in context.cites]


def _topics_of(row: int, library: Library) -> list[TopicShare]:
    topics = library.topics
    shares = topics.mixtures[row] * (topics.lengths[row] > 0)
    main = [number for number in np.argsort(-shares).tolist() if shares[number] >= _LEAST_TOPIC_SHARE]
    return [TopicShare(number, topics.name(number), float(shares[number])) for number in main]
