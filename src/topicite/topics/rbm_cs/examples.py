"""What RBM-CS learns from: rows of words, each with the works that it links to."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Protocol

import numpy as np

from topicite.arrays import Ints, Mask, Sparse
from topicite.topics.rbm_cs.machine import Machine


class CitingSentences(NamedTuple):
    counts: Sparse
    """Sentences x terms."""
    links: Sparse
    """Sentences x works."""
    paper: Ints
    """The row of the work that each sentence is from."""


class Kind(IntEnum):
    PAPER = 0
    SENTENCE = 1
    OWN_TEXT = 2  # a work's words, linked to the work itself


@dataclass(frozen=True)
class Examples:
    words: Sparse
    links: Sparse
    paper: Ints
    kind: Ints

    def __getitem__(self, rows: Ints | Mask) -> "Examples":
        return Examples(self.words[rows], self.links[rows], self.paper[rows], self.kind[rows])

    def __len__(self) -> int:
        return len(self.paper)


class Trainer(Protocol):
    def epoch(self, examples: Examples, rng: np.random.Generator) -> None: ...

    def machine(self) -> Machine: ...


def batches(rows: Ints, size: int, rng: np.random.Generator) -> list[Ints]:
    return np.array_split(rng.permutation(rows), -(-len(rows) // size)) if len(rows) else []
