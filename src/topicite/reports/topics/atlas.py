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
    from topicite.topics.topic_model import TopicModel

_WORDS_SHOWN = 12
_SLIDER_STOPS = np.linspace(0, 1, 11)
_WORKS_SHOWN = 12
_YEAR_QUANTILES = (0.01, 0.999)
"""The years outside these rest on a stray document or two."""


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
    describe: Callable[[int], WorkData]


def model_atlas(model: "TopicModel", name: str) -> Atlas:
    from topicite.reports.topics.text import convergence

    def describe(row: int) -> WorkData:
        own, snippet = model.document_names[row], model.snippets[row]
        return WorkData(own, snippet or f"Document {own}", own if snippet else "", model.years[row])

    _, doc_topic, lengths = model.mixtures
    scores = [topic.scores for topic in model.topics(n_words=1, n_documents=0)]
    topics = model.words, model.topic_word, model.shares, model.names(), scores
    atlas = _atlas(
        name, "collection", "document", _Fitted(*topics, doc_topic, lengths, model.years, describe)
    )
    if len(lengths):
        trace = model.estimator.trace_
        values = _rounded(trace.log_joint / lengths.sum())
        atlas.trace = Trace(trace.sweeps.tolist(), values, " ".join(convergence(model)))
    return atlas


def _atlas(name: str, whole: str, noun: str, fitted: _Fitted) -> Atlas:
    if not fitted.topic_word.size:
        return Atlas(name, whole, noun, len(fitted.lengths), 0, [], [])
    layout = lay_out(fitted.topic_word, fitted.shares)
    years, by_year = _shares_by_year(fitted)
    rows = top_documents(fitted.doc_topic, fitted.lengths, _WORKS_SHOWN)
    topics = []
    for number, words in enumerate(_slider_words(fitted)):
        shares = _rounded(fitted.doc_topic[rows[number], number])
        works = [
            vars(fitted.describe(row)) | {"share": share}
            for row, share in zip(rows[number], shares, strict=True)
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
    """The years, and years x topics: the mean mixture of each year's documents."""
    dates = np.array([year or 0 for year in fitted.years], int) * (fitted.lengths > 0)
    years = np.empty(0, int)
    if dates.any():
        first, last = np.quantile(dates[dates > 0], _YEAR_QUANTILES, method="nearest")
        years = np.unique(dates[(dates >= first) & (dates <= last)])
    means = [fitted.doc_topic[dates == year].mean(axis=0) for year in years]
    return years.tolist(), np.reshape(means, (len(years), len(fitted.shares)))


def _rounded(values: Any) -> list[float]:
    return [float(f"{value:.5g}") for value in values]
