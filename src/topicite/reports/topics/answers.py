"""What a model says of new documents: their topics, tags or predictions, as text, JSON Lines or CSV."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from topicite.corpus.collection import Collection
from topicite.reports.escaping import printable
from topicite.reports.topics.responses import response_text
from topicite.reports.topics.tables import csv_line, mixtures_csv, mixtures_jsonl
from topicite.topics.topic_model import Mixtures, TopicModel
from topicite.topics.uses.predictor import Prediction, Predictor
from topicite.topics.uses.tagger import Tagged, Tagger

_MOST_NAME_WIDTH = 33
_TOPICS_OF_A_DOCUMENT = 3
_LEAST_SHARE = 0.05


class Shares:
    def __init__(self, mixtures: Mixtures, model: TopicModel) -> None:
        self.mixtures, self.model = mixtures, model
        self.n_unknown = np.count_nonzero(mixtures.known_words == 0)

    def text(self) -> Iterator[str]:
        names, answers = self.model.names(), []
        topics = (
            names if self.model.model == "structure" else [f"topic {k} ({n})" for k, n in enumerate(names)]
        )
        for _, shares, known in zip(*self.mixtures, strict=True):
            first, *others = np.argsort(-shares, kind="stable")[:_TOPICS_OF_A_DOCUMENT]
            shown = [first, *(number for number in others if shares[number] >= _LEAST_SHARE)]
            answers.append("; ".join(f"{shares[k]:.0%} {topics[k]}" for k in shown) if known else "")
        evidence = {"mmsb": "links", "structure": "alleles"}.get(self.model.model, "words")
        return _aligned(self.mixtures.names, answers, evidence)

    def jsonl(self) -> Iterator[str]:
        return mixtures_jsonl(self.mixtures)

    def csv(self) -> Iterator[str]:
        return mixtures_csv(self.mixtures)


class Tags:
    def __init__(self, documents: list[Tagged]) -> None:
        self.documents, self.n_unknown = documents, sum(not tags for _, tags in documents)

    def text(self) -> Iterator[str]:
        answers = (
            "; ".join(
                f"{share:.0%} {tag} ({', '.join(words)})".removesuffix(" ()") for tag, share, words in tags
            )
            for _, tags in self.documents
        )
        return _aligned([name for name, _ in self.documents], answers)

    def jsonl(self) -> Iterator[str]:
        return (
            json.dumps({"id": name, "tags": [tag._asdict() for tag in tags]}) for name, tags in self.documents
        )

    def csv(self) -> Iterator[str]:
        """A row a tag."""
        yield "document,tag,share,words"
        for name, tags in self.documents:
            yield from [csv_line([name, *tag]) for tag in tags] or [csv_line([name, "", "", ""])]


class Predictions:
    def __init__(self, documents: list[Prediction]) -> None:
        self.documents, self.n_unknown = documents, sum(each.prediction is None for each in documents)

    def text(self) -> Iterator[str]:
        answers = (_prediction_text(value, chance) for _, value, chance in self.documents)
        return _aligned([each.name for each in self.documents], answers)

    def jsonl(self) -> Iterator[str]:
        keys = "id", "prediction", "probability"
        return (json.dumps(dict(zip(keys, each, strict=True))) for each in self.documents)

    def csv(self) -> Iterator[str]:
        return map(csv_line, [("document", "prediction", "probability"), *self.documents])


def answers_for(
    model: TopicModel, documents: Collection, top_tags: int, only_shares: bool
) -> Shares | Tags | Predictions:
    if isinstance(model, Tagger) and not only_shares:
        return Tags(model.suggest(documents, top_tags))
    if isinstance(model, Predictor) and not only_shares:
        return Predictions(model.predict(documents))
    return Shares(model.infer(documents), model)


def untagged_csv(model: Tagger) -> Iterator[str]:
    return Tags(model.suggest()).csv()


def _aligned(names: Sequence[str], answers: Iterable[str], evidence: str = "words") -> Iterator[str]:
    width = min(max(map(len, names), default=0), _MOST_NAME_WIDTH)
    for name, answer in zip(names, answers, strict=True):
        yield printable(f"{name:{width}}  {answer or f'no known {evidence}'}")


def _prediction_text(value: Any, chance: float | None) -> str:
    if value is None:
        return ""
    return response_text(float(value)) if chance is None else f"{value} ({chance:.0%})"
