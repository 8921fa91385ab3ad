"""The few hundred works worth ranking for a query, each with all the evidence on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakKeyDictionary

import numpy as np

from topicite import progress
from topicite.arrays import Floats, Ints, Mask
from topicite.recommend.index import Index
from topicite.recommend.priors import FROM_DRAFT, WEIGHTS
from topicite.recommend.queries import Rows
from topicite.recommend.scoring import best_columns, blend, only_best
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
    _known_drafts: WeakKeyDictionary[Rows, Evidence] = field(default_factory=WeakKeyDictionary, init=False)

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
        own, rows = self._measure(queries), np.arange(len(queries))
        guess = self._blend(own, WEIGHTS[queries.kind], len(queries))
        of_drafts, draft_of = {}, rows if queries.draft_of is None else queries.draft_of
        if queries.kind == "sentence":
            of_drafts = self._inherited(own) if queries.drafts is None else self._of_drafts(queries.drafts)
            guess += self._blend(of_drafts, FROM_DRAFT, draft_of.max() + 1)[draft_of]
        own = own | self._follow(guess)

        works = best_columns(guess, max(CANDIDATES[queries.kind], at_least))
        features = np.zeros((*works.shape, len(names)), np.float32)
        for column, name in enumerate(names):
            evidence, row_of = (of_drafts, draft_of) if name.startswith("draft: ") else (own, rows)
            if (values := evidence.get(name.removeprefix("draft: "))) is not None:
                features[..., column] = values[row_of[:, None] % len(values), works]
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

    def _measure(self, queries: Rows) -> Evidence:
        return {name: values for signal in self.signals for name, values in signal.measure(queries).items()}

    def _of_drafts(self, drafts: Rows) -> Evidence:
        """Kept while the drafts' rows are, since one draft's sentences come in many batches."""
        if drafts not in self._known_drafts:
            self._known_drafts[drafts] = self._inherited(self._measure(drafts))
        return self._known_drafts[drafts]

    def _inherited(self, evidence: Evidence) -> Evidence:
        """What sentences take from the evidence for their drafts."""
        drafts = max(map(len, evidence.values()))
        evidence = evidence | self._follow(self._blend(evidence, WEIGHTS["paper"], drafts))
        return {name: evidence[name] for name in FROM_DRAFT if name in evidence}

    def _blend(self, evidence: Evidence, weights: Mapping[str, float], rows: int) -> Floats:
        """A first guess by fixed weights."""
        parts = ((evidence[name], weight) for name, weight in weights.items() if weight and name in evidence)
        return blend(self._barred, parts, rows)

    def _follow(self, guess: Floats) -> Evidence:
        """The evidence that starts from a first guess."""
        behind = guess - guess.max(axis=1, keepdims=True, initial=-1e9)
        leaders = only_best(behind, _LEADERS, lambda leading: np.exp(leading / 2))
        around = {name: values for signal in self.signals for name, values in signal.around(leaders).items()}
        return around | {"first guess": np.maximum(behind, -20, out=behind) / 4}

    @cached_property
    def _barred(self) -> Floats:
        return np.where(self.citable, 0, -np.inf).astype(np.float32)
