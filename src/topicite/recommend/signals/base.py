"""The one interface of all signals."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import Any, Self, TypeAlias

from topicite.arrays import Floats, Sparse
from topicite.recommend.index import Index
from topicite.recommend.queries import Rows
from topicite.storage import State

Evidence: TypeAlias = dict[str, Floats]
"""Named features, each queries x works, or one row that holds for every query."""


@dataclass(frozen=True)
class Signal(ABC):
    """One kind of evidence that a work belongs in a text. Each is a dataclass of arrays."""

    @classmethod
    @abstractmethod
    def learn(cls, index: Index, seed: int) -> Self | None:
        """None if the library has nothing for this signal to go on."""

    @abstractmethod
    def measure(self, queries: Rows) -> Evidence: ...

    def around(self, leaders: Sparse) -> Evidence:
        """Evidence that starts from a first guess: each query's likeliest works, with weights."""
        return {}

    def state(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(**state)
