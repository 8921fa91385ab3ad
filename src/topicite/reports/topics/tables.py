"""Topic models for other programs: CSV for spreadsheets, and JSON."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

from topicite.reports.escaping import spreadsheet_cell
from topicite.reports.topics.responses import response_text
from topicite.topics.choose import Trial, suggested
from topicite.topics.simulate import Simulation
from topicite.topics.topic_model import Mixtures, Topic, TopicModel


def topics_csv(model: TopicModel, topics: list[Topic]) -> Iterator[str]:
    yield csv_line(["topic", "name", "share", *topics[0].scores, "words", "documents"])
    for topic in topics:
        documents = "; ".join(model.document_names[row] for row in topic.documents)
        yield csv_line(
            [topic.number, topic.name, topic.share, *topic.scores.values(), " ".join(topic.words), documents]
        )


def topics_json(model: TopicModel, topics: list[Topic]) -> Iterator[str]:
    def describe(topic: Topic) -> dict[str, Any]:
        shares = model.mixtures.shares[:, topic.number]
        return topic._asdict() | {
            "words": [{"word": word, "probability": weight} for word, weight in topic.words.items()],
            "documents": [
                {"id": model.document_names[row], "share": float(shares[row]), "snippet": model.snippets[row]}
                for row in topic.documents
            ],
        }

    sizes = {
        "documents": len(model.document_names),
        "words": len(model.words),
        "tokens": model.n_tokens,
    }
    yield json.dumps({"model": model.model, **sizes, "topics": list(map(describe, topics))}, indent=2)


def mixtures_csv(mixtures: Mixtures) -> Iterator[str]:
    """A document with no known word keeps its row, with its shares left blank."""
    n_topics = mixtures.shares.shape[1]
    yield csv_line(["document", "known_words", "top_topic", *_topic_columns(n_topics)])
    for name, shares, known in zip(*mixtures, strict=True):
        found = f"{shares.argmax()},{_numbers(shares.tolist())}" if known else "," * n_topics
        yield f"{csv_line([name, known])},{found}"


def mixtures_jsonl(mixtures: Mixtures) -> Iterator[str]:
    for name, shares, known in zip(*mixtures, strict=True):
        yield json.dumps(
            {"id": name, "known_words": int(known), "shares": shares.tolist() if known else None}
        )


def doc_topics_csv(model: TopicModel) -> Iterator[str]:
    return mixtures_csv(model.mixtures)


def topic_words_csv(model: TopicModel) -> Iterator[str]:
    """A row a word, since spreadsheets allow far more rows than columns."""
    yield csv_line(["word", *_topic_columns(len(model.topic_word))])
    table = model.estimator.allele_frequencies_ if model.model == "structure" else model.topic_word
    for word, weights in zip(model.words, table.T, strict=True):
        yield f"{csv_line([word])},{_numbers(weights.tolist())}"


def trials_csv(trials: list[Trial]) -> Iterator[str]:
    return map(csv_line, [Trial._fields, *trials])


def trials_json(trials: list[Trial]) -> Iterator[str]:
    result = {"suggested": suggested(trials).topics, "trials": [trial._asdict() for trial in trials]}
    yield json.dumps(result, indent=2)


def simulation_lines(simulation: Simulation, file_name: str) -> Iterable[str]:
    """CSV or JSON Lines if the file's name says so or there are labels to keep; else a document a line."""
    if lines := simulation.own_format():
        return lines
    texts, name = simulation.texts(), file_name.lower().removesuffix(".gz")
    columns: dict[str, Any] = {"id": range(len(texts)), "text": texts} | simulation.columns
    rows = zip(*columns.values(), strict=True)
    if name.endswith(".csv"):
        return map(csv_line, [columns, *rows])
    if name.endswith(".jsonl") or simulation.columns:
        return (json.dumps(dict(zip(columns, row, strict=True))) for row in rows)
    return texts


def _topic_columns(n_topics: int) -> list[str]:
    return [f"topic_{number}" for number in range(n_topics)]


def _numbers(values: list[float]) -> str:
    return ("%.6g," * len(values) % tuple(values))[:-1]


def csv_line(cells: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, cells))
    return line.getvalue().removesuffix("\r\n")


def _cell(value: Any) -> Any:
    if isinstance(value, str | list):
        return spreadsheet_cell(value if isinstance(value, str) else "; ".join(value))
    if isinstance(value, float):
        return _numbers([value]) if abs(value) < 1e4 else response_text(value)
    return value
