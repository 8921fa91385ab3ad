"""Whether a draft is in the library's field at all. A ranking always has a winner; this can say no."""

from dataclasses import dataclass

import numpy as np

from topicite.arrays import Floats
from topicite.corpus.weighting import column_sizes, row_sizes, scale_columns
from topicite.recommend.index import Index
from topicite.recommend.lexicon import Counts
from topicite.recommend.queries import Rows
from topicite.recommend.signals.own_text import OwnText

_SAMPLE, _NEAREST = 100, 5
_HALFWAY, _STEEPNESS = 0.22, 3
_WORDS_OF_AN_ABSTRACT = 60


@dataclass(frozen=True)
class Scope:
    """How familiar the library's own works look to the rest of it. A draft is measured against that."""

    nearness: float
    phrase_rate: float
    allowance: float
    """Titles resemble each other more than any prose resembles them."""

    @classmethod
    def learn(cls, index: Index, own_text: OwnText, seed: int) -> "Scope":
        sizes = row_sizes(index.words.own)
        fullest = np.argsort(-sizes * np.random.default_rng(seed).uniform(1, 2, len(sizes)))[:_SAMPLE]
        words, phrases = index.words.as_query[fullest], index.phrases.as_query[fullest]
        # Each work is taken as a newcomer: what only it has is unknown to the others.
        only_here = column_sizes(index.words.own) <= 1
        holders = column_sizes(index.phrases.own) + column_sizes(index.phrases.sentences)
        newcomers = Rows("paper", scale_columns(words, ~only_here), phrases, words @ only_here, None)
        cosines = own_text.cosines(newcomers)
        cosines[np.arange(len(fullest)), fullest] = 0
        return cls(
            nearness=float(np.median(_nearness(cosines))),
            phrase_rate=float((phrases @ (holders > 2)).sum() / max(words.sum(), 1)),
            allowance=max(_WORDS_OF_AN_ABSTRACT / max(float(np.median(sizes[fullest])), 1), 1) ** 0.5,
        )

    def of(self, counts: Counts, cosines: Floats) -> float:
        """From 0, for a text from another field, to 1."""
        expected_phrases = self.phrase_rate * (counts.words.sum() + counts.strangers.sum())
        by_phrases = (counts.phrases.sum() + 1) / (expected_phrases + 1)
        by_nearness = (_nearness(cosines)[0] + 0.01) / (self.nearness + 0.01)
        odds = (self.allowance * by_phrases * by_nearness / _HALFWAY) ** _STEEPNESS
        return float(odds / (1 + odds))


def _nearness(cosines: Floats) -> Floats:
    return np.sort(cosines, axis=1)[:, -_NEAREST:].mean(axis=1)
