"""The few hundred works worth ranking for a query, each with all the evidence on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from topicite import progress
from topicite.arrays import Floats, Ints, Mask, Sparse
from topicite.corpus.weighting import from_entries
from topicite.recommend.index import Index
from topicite.recommend.priors import FROM_DRAFT, WEIGHTS
from topicite.recommend.queries import Rows, best_columns
from topicite.recommend.signals import SIGNALS, Evidence, Signal
from topicite.storage import State

AnySignal = TypeVar("AnySignal", bound=Signal)

CANDIDATES = {"paper": 300, "sentence": 150}
_LEADERS = 30


class Candidates(NamedTuple):
    works: Ints
    """Queries x candidates."""
    allowed: Mask
    """False where a small library had to fill the list with works that cannot be recommended."""
    features: Floats
    """Queries x candidates x the names that were asked for."""


@dataclass(frozen=True)
class Panel:
    """Every signal that a library supports."""

    signals: list[Signal]
    citable: Mask

    @classmethod
    def learn(cls, index: Index, seed: int, ready: Sequence[Signal] = ()) -> "Panel":
        given = {type(signal): signal for signal in ready}
        signals = [given.get(kind) or kind.learn(index, seed) for kind in progress.track(SIGNALS, "Indexing")]
        return cls([signal for signal in signals if signal is not None], index.citable)

    def find(self, kind: type[AnySignal]) -> AnySignal | None:
        return next((signal for signal in self.signals if isinstance(signal, kind)), None)

    def get(self, kind: type[AnySignal]) -> AnySignal:
        """A signal that every library has."""
        return cast(AnySignal, self.find(kind))

    def candidates(self, queries: Rows, names: Sequence[str], at_least: int = 0) -> Candidates:
        evidence, guess = self._evidence(queries)
        works = best_columns(guess, max(CANDIDATES[queries.kind], at_least))
        rows = np.arange(len(queries))[:, None]
        features = np.zeros((*works.shape, len(names)), np.float32)
        for column, name in enumerate(names):
            if name in evidence:
                features[..., column] = np.broadcast_to(evidence[name], guess.shape)[rows, works]
        return Candidates(works, self.citable[works], features)

    def state(self) -> dict[str, Any]:
        return {
            "signals": {type(signal).__name__: signal.state() for signal in self.signals},
            "citable": self.citable,
        }

    @classmethod
    def from_state(cls, state: State) -> "Panel":
        saved = state["signals"]
        return cls(
            [kind.from_state(saved[kind.__name__]) for kind in SIGNALS if kind.__name__ in saved],
            state["citable"],
        )

    def _evidence(self, queries: Rows) -> tuple[Evidence, Floats]:
        """The features of every work, and a first guess by the fixed weights."""
        evidence = {
            name: values for signal in self.signals for name, values in signal.measure(queries).items()
        }
        if queries.drafts is not None:
            of_drafts, _ = self._evidence(queries.drafts)
            evidence |= {
                f"draft: {name}": of_drafts[name][queries.draft_of]
                for name in FROM_DRAFT
                if name in of_drafts
            }
        guess = self._blend(evidence, WEIGHTS[queries.kind], len(queries))
        guess -= guess.max(axis=1, keepdims=True, initial=-1e9)
        evidence["first guess"] = np.maximum(guess, -20) / 4
        leaders = _leaders(guess)
        for signal in self.signals:
            evidence |= signal.around(leaders)
        return evidence, guess

    def _blend(self, evidence: Evidence, weights: Mapping[str, float], rows: int) -> Floats:
        total = np.tile(np.where(self.citable, 0, -np.inf).astype(np.float32), (rows, 1))
        for name, weight in weights.items():
            if weight and name in evidence:
                total += weight * evidence[name]
        return total


def _leaders(guess: Floats) -> Sparse:
    works = best_columns(guess, _LEADERS)
    rows = np.repeat(np.arange(len(guess)), works.shape[1])
    return from_entries(
        rows, works.ravel(), (len(guess), guess.shape[1]), np.exp(guess[rows, works.ravel()] / 2)
    )
