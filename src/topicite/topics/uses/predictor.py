"""Ratings and classes of new documents, by supervised LDA."""

import re
import unicodedata
import warnings
from typing import Any, NamedTuple

from topicite.arrays import Floats
from topicite.corpus.collection import Collection
from topicite.corpus.spelling import usual_spellings
from topicite.errors import InputError
from topicite.topics.estimator import UnseenWordsWarning
from topicite.topics.supervised import MissingResponseWarning
from topicite.topics.targets import is_missing
from topicite.topics.topic_model import TopicModel

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "-", "?"}
_NUMBER = re.compile(
    r"[-+]?(?:\d+(?:\.\d*|,\d\d?|,\d{4,})?|\.\d+|0,\d+)(?:e[-+]?\d+)?", re.ASCII | re.IGNORECASE
)
"""A comma before just three digits could mark decimals or thousands, so that is no number."""


class Prediction(NamedTuple):
    name: str
    prediction: float | str | None
    """None if the model knows no word of the document."""
    probability: float | None
    """Of that class, for a binary response."""


class Predictor(TopicModel):
    target_columns = ("response", "rating", "score", "class", "label", "labels")

    def predict(self, documents: Any) -> list[Prediction]:
        (names, counts), fit = self._count(documents), self.estimator
        with warnings.catch_warnings(action="ignore", category=UnseenWordsWarning):
            if fit.classes_ is None:
                values, chances = fit.predict(counts).tolist(), [None] * len(names)
            else:
                both = fit.predict_proba(counts)
                values, chances = fit.classes_[both.argmax(axis=1)].tolist(), both.max(axis=1).tolist()
        return [
            Prediction(name, value, chance) if known else Prediction(name, None, None)
            for name, value, chance, known in zip(
                names, values, chances, fit.known_tokens(counts), strict=True
            )
        ]

    def _take_from(self, collection: Collection, settings: dict[str, Any]) -> None:
        values = list(map(_response, collection.columns["target"], collection.names))
        usual = usual_spellings(value for value in values if isinstance(value, str))
        self.fit_arguments = {"y": [usual.get(value, value) for value in values]}
        if missing := values.count(None):
            self.notes.append(f"{missing:,} of the documents have no response. They shape only the topics.")

    def train(self) -> None:
        with warnings.catch_warnings(action="ignore", category=MissingResponseWarning):  # `notes` tells
            super().train()

    def _scores(self) -> dict[str, Floats]:
        return {"coefficient": self.estimator.coef_} | super()._scores()


def _response(cell: Any, name: str) -> Any:
    if is_missing(cell):
        return None
    if isinstance(cell, list | dict):
        if isinstance(cell, dict) or len(cell) > 1:
            raise InputError(f'Document {name} has several responses. Give one, or use the model "labeled".')
        return _response(cell[0], name) if cell else None
    if not isinstance(cell, str):
        return int(cell) if isinstance(cell, float) and abs(cell) < 2**53 and cell.is_integer() else cell
    text = cell.strip().replace("−", "-")
    if _NUMBER.fullmatch(digits := unicodedata.normalize("NFKC", text)):
        return _response(float(digits.replace(",", ".")), name)
    return None if text.casefold() in _MISSING else text
