"""A built library's topics, by LDA or by RBM-CS, each with its top words and works."""

import json
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from topicite.corpus.work import Work
from topicite.recommend.library import Library
from topicite.reports.data import work_dict
from topicite.reports.topics.tables import csv_line
from topicite.reports.topics.text import topic_lines


class LibraryTopic(NamedTuple):
    number: int
    name: str
    share: float | None
    """None for RBM-CS, whose topics are switches, not parts of a whole."""
    words: list[str]
    works: list[Work]


def lda_topics(library: Library, n_words: int, n_works: int, relevance: float) -> list[LibraryTopic]:
    topics = library.topics
    return [
        LibraryTopic(
            number,
            topics.name(number),
            float(topics.shares[number]),
            [topics.vocabulary.words[column] for column in columns],
            [library.works[row] for row in topics.works(number, n_works)],
        )
        for number, columns in enumerate(topics.ranked_columns(n_words, relevance))
    ]


def rbm_cs_topics(library: Library, n_words: int, n_works: int) -> list[LibraryTopic]:
    """The words that switch each topic on most, and the works whose odds it raises most."""
    vocabulary, citable = library.encoder.lexicon.vocabulary, np.array([w.citable for w in library.works])
    ranked = zip(library.rbm_cs.top_words(n_words), library.rbm_cs.top_works(len(citable)), strict=True)
    topics = []
    for number, (columns, rows) in enumerate(ranked):
        words = [vocabulary.words[column] for column in columns]
        works = [library.works[row] for row in rows[citable[rows]][:n_works]]
        topics.append(LibraryTopic(number, ", ".join(words[:3]), None, words, works))
    return topics


def _text(topics: list[LibraryTopic]) -> Iterator[str]:
    lines: list[str] = []
    for number, name, share, words, works in topics:
        heading = name if share is None else f"{name}  ({share:.1%})"
        lines += topic_lines(number, heading, words, [(work.id, work.title) for work in works])
    return iter(lines[1:])


def _json(topics: list[LibraryTopic]) -> Iterator[str]:
    described = [topic._asdict() | {"works": list(map(work_dict, topic.works))} for topic in topics]
    yield json.dumps({"topics": described}, indent=2)


def _csv(topics: list[LibraryTopic]) -> Iterator[str]:
    yield "topic,name,share,words,works"
    for number, name, share, words, works in topics:
        yield csv_line([number, name, share, " ".join(words), [work.id for work in works]])


FORMATS = {"text": _text, "json": _json, "csv": _csv}
