"""Everything that the page and the HTML report show of a library's or a model's topics."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from topicite.arrays import Floats, Ints
from topicite.reports.review import WorkData
from topicite.reports.topics.layout import lay_out
from topicite.topics.inspection import top_documents, top_words

if TYPE_CHECKING:
    from topicite.recommend.library import Library
    from topicite.topics.topic_model import TopicModel

_WORDS_SHOWN = 12
_SLIDER_STOPS = np.linspace(0, 1, 11)
_WORKS_SHOWN = 8
_LEAST_IN_A_PERIOD = 10


@dataclass
class AtlasTopic:
    number: int
    name: str
    share: float
    x: float
    y: float
    radius: float
    words: list[tuple[str, float, float]]
    """Every word that is among the top ones at some relevance, with p(w | k) and p(w)."""
    works: list[dict[str, Any]]
    by_year: list[float]
    scores: dict[str, float]


@dataclass
class Trace:
    sweeps: list[int]
    values: list[float]
    summary: str


@dataclass
class Atlas:
    name: str
    whole: str
    """What all the texts are called: a library or a collection."""
    noun: str
    """What one of them is called."""
    size: int
    map_height: float
    years: list[int]
    topics: list[AtlasTopic]
    trace: Trace | None = None


@dataclass
class _Fitted:
    words: list[str]
    topic_word: Floats
    shares: Floats
    names: list[str]
    scores: list[dict[str, float]]
    doc_topic: Floats
    lengths: Ints
    years: Sequence[int | None]
    describe: Callable[[int], dict[str, Any]]


def library_atlas(library: "Library", name: str) -> Atlas:
    topics, works = library.topics, library.works
    fitted = _Fitted(
        topics.vocabulary.words, topics.topic_word, topics.shares, list(map(topics.name, range(len(topics)))),
        [{}] * len(topics), topics.mixtures, topics.lengths, [work.year for work in works],
        lambda row: vars(WorkData.of(works[row])),
    )  # fmt: skip
    return _atlas(name, "library", "work", fitted)


def model_atlas(model: "TopicModel", name: str) -> Atlas:
    from topicite.reports.topics.text import convergence

    def describe(row: int) -> dict[str, Any]:
        own, year = model.document_names[row], model.years[row]
        title, dash, rest = model.snippets[row].partition(" — ")  # as a table's columns are joined
        if dash:
            return vars(WorkData(own, title, own, year)) | {"snippet": rest}
        heading = f"Document {own}" if own.isdecimal() else own
        return vars(WorkData(own, heading, "", year)) | {"snippet": title}

    _, doc_topic, lengths = model.mixtures
    scores = [topic.scores for topic in model.topics(n_words=1, n_documents=0)]
    topics = model.words, model.topic_word, model.shares, model.names(), scores
    atlas = _atlas(
        name, "collection", "document", _Fitted(*topics, doc_topic, lengths, model.years, describe)
    )
    if model.estimator.n_iter_:
        trace = model.estimator.trace_
        values = _rounded(trace.log_joint / model.n_tokens)
        atlas.trace = Trace(trace.sweeps.tolist(), values, " ".join(convergence(model)))
    return atlas


def _atlas(name: str, whole: str, noun: str, fitted: _Fitted) -> Atlas:
    layout = lay_out(fitted.topic_word, fitted.shares)
    years, by_year = _shares_by_year(fitted)
    rows = top_documents(fitted.doc_topic, fitted.lengths, _WORKS_SHOWN)
    topics = []
    for number, words in enumerate(_slider_words(fitted)):
        shares = _rounded(fitted.doc_topic[rows[number], number])
        works = [
            fitted.describe(row) | {"share": share} for row, share in zip(rows[number], shares, strict=True)
        ]
        share, x, y, radius = _rounded([fitted.shares[number], *layout.centres[number], layout.radii[number]])
        topics.append(
            AtlasTopic(
                number, fitted.names[number], share, x, y, radius, words, works, _rounded(by_year[:, number]),
                fitted.scores[number],
            )
        )  # fmt: skip
    return Atlas(name, whole, noun, len(fitted.lengths), layout.height, years, topics)


def _slider_words(fitted: _Fitted) -> list[list[tuple[str, float, float]]]:
    overall = fitted.shares @ fitted.topic_word
    tops = np.hstack([top_words(fitted.topic_word, _WORDS_SHOWN, stop, overall) for stop in _SLIDER_STOPS])
    return [
        list(zip([fitted.words[i] for i in top], _rounded(weights[top]), _rounded(overall[top]), strict=True))
        for weights, top in zip(fitted.topic_word, map(np.unique, tops), strict=True)
    ]


def _shares_by_year(fitted: _Fitted) -> tuple[list[int], Floats]:
    """Years, and years x topics: the mean mixture then. Years of few documents are pooled."""
    dates = np.array([year or 0 for year in fitted.years], int) * (fitted.lengths > 0)
    periods: list[Ints] = []
    for year in np.unique(dates[dates > 0])[::-1]:
        rows = np.flatnonzero(dates == year)
        is_thin = periods and len(periods[-1]) < _LEAST_IN_A_PERIOD
        periods.append(np.append(periods.pop(), rows) if is_thin else rows)
    periods = [rows for rows in reversed(periods) if len(rows) >= _LEAST_IN_A_PERIOD / 2]
    means = np.reshape([fitted.doc_topic[rows].mean(axis=0) for rows in periods], (-1, len(fitted.shares)))
    return [round(dates[rows].mean()) for rows in periods], means


def _rounded(values: Any) -> list[float]:
    return [float(f"{value:.5g}") for value in values]
