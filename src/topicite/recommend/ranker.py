"""Scores candidates by fixed weights plus a learned correction that is only as large as the data justify."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from topicite.arrays import Floats, Ints, Mask
from topicite.recommend.lessons import Lesson

_HIDDEN_UNITS, _SAMPLED_CANDIDATES = 32, 64
_MOST_STEPS, _MOST_EPOCHS, _BATCH_SIZE, _LEARNING_RATE = 400, 20, 32, 0.01
# Precisions of Gaussian priors, on features of unit spread. Their pull fades as queries add up.
_LINEAR_PRECISION, _HIDDEN_PRECISION = 60.0, 6.0
POWER = 0.3
"""Of the mean over a query's right works. Above 0 it favours those within reach of the top, as MAP does."""


@dataclass(frozen=True)
class Ranker:
    """score = features · linear + relu(features · inner + bias) · outer"""

    linear: Floats
    inner: Floats
    bias: Floats
    outer: Floats

    @classmethod
    def fixed(cls, weights: Floats) -> "Ranker":
        nothing = np.zeros(0, np.float32)
        return cls(weights.astype(np.float32), np.zeros((len(weights), 0), np.float32), nothing, nothing)

    @classmethod
    def mean_of(cls, fits: Sequence["Ranker"]) -> "Ranker":
        linear, inner, bias, outer = zip(*(vars(fit).values() for fit in fits), strict=True)
        return cls(np.mean(linear, axis=0), np.hstack(inner), np.hstack(bias), np.hstack(outer) / len(fits))

    def corrected(self, lesson: Lesson, rng: np.random.Generator) -> "Ranker":
        """Climb `gradient` by Adam, starting from these fixed weights."""
        if not lesson.right.any():
            return self
        features, offsets, right = self._sample(lesson, rng)
        usual = lesson.features[rng.integers(len(lesson.features), size=256)].astype(np.float32)
        centre, spread = usual.mean(axis=(0, 1)), usual.std(axis=(0, 1)) + 0.05
        features -= centre
        features /= spread
        inner = rng.standard_normal((len(centre), _HIDDEN_UNITS), np.float32) / len(centre) ** 0.5
        correction = Ranker(np.zeros_like(self.linear), inner, *np.zeros((2, _HIDDEN_UNITS), np.float32))
        optimiser = _Adam(correction, steps=min(_MOST_STEPS, _MOST_EPOCHS * len(right) // _BATCH_SIZE))
        for rows in rng.integers(len(right), size=(optimiser.steps, _BATCH_SIZE)):
            slope = correction.gradient(features[rows], offsets[rows], right[rows])
            for name, value in vars(correction).items():
                precision = _LINEAR_PRECISION if name == "linear" else _HIDDEN_PRECISION
                getattr(slope, name)[...] -= precision / len(right) * value
            optimiser.climb(slope)
        linear, inner = self.linear + correction.linear / spread, correction.inner / spread[:, None]
        return Ranker(linear, inner, correction.bias - centre @ inner, correction.outer)

    def scores(self, features: Floats) -> Floats:
        return features @ self.linear + np.maximum(features @ self.inner + self.bias, 0) @ self.outer

    def scores_of(self, lesson: Lesson) -> Floats:
        """Minus infinity for the candidates that are not allowed."""
        scores = [self.scores(query.astype(np.float32)) for query in lesson.features]
        return np.where(lesson.allowed, np.reshape(scores, lesson.allowed.shape), -np.inf)

    def gradient(self, features: Floats, offsets: Floats, right: Mask) -> "Ranker":
        """Of the mean over queries of log(mean(q ** POWER)) / POWER, over their right works.

        q is a right work's softmax of scores + offsets against the wrong works alone.
        """
        flat = features.reshape(-1, features.shape[-1])
        hidden = np.maximum(flat @ self.inner + self.bias, 0)
        odds = softmax((flat @ self.linear + hidden @ self.outer).reshape(right.shape) + offsets)
        wrong = (odds * ~right).sum(axis=1, keepdims=True) + 1e-20
        chances = odds / (odds + wrong)
        weights = right * (chances + 1e-20) ** POWER
        pulls = weights / weights.sum(axis=1, keepdims=True) * (1 - chances)
        surprise = (pulls - pulls.sum(axis=1, keepdims=True) * odds * ~right / wrong).ravel() / len(right)
        back = (hidden > 0) * surprise[:, None]
        return Ranker(
            surprise @ flat, flat.T @ back * self.outer, back.sum(axis=0) * self.outer, surprise @ hidden
        )

    def _sample(self, lesson: Lesson, rng: np.random.Generator) -> tuple[Floats, Floats, Mask]:
        """Features, offsets and answers of the queries that teach something, on a part of the candidates."""
        useful = np.flatnonzero(lesson.right.any(axis=1))
        scores = self.scores_of(lesson)
        log_weights = np.where(lesson.right, np.inf, scores / 2)[useful]
        columns, log_chances = priority_sample(log_weights, _SAMPLED_CANDIDATES, rng)
        kept = useful[:, None], columns
        offsets = (scores[kept] - log_chances).astype(np.float32)
        return lesson.features[kept].astype(np.float32), offsets, lesson.right[kept]


def priority_sample(log_weights: Floats, count: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """`count` columns of each row, and the log chances that keep sums unbiased (Duffield et al. 2007)."""
    priorities = log_weights + rng.standard_exponential(log_weights.shape)
    order = np.argsort(-priorities, axis=1, kind="stable")
    first_left_out = np.take_along_axis(priorities, order[:, count : count + 1], axis=1)
    threshold = first_left_out.max(axis=1, keepdims=True, initial=-1e9).clip(max=1e9)
    chosen = np.take_along_axis(log_weights, order[:, :count], axis=1)
    return order[:, :count], np.clip(chosen - threshold, -1e3, 0)


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True, initial=-1e9))
    return odds / np.maximum(odds.sum(axis=-1, keepdims=True), 1e-30)


class _Adam:
    def __init__(self, ranker: Ranker, steps: int) -> None:
        self.steps, self._step = steps, 0
        self._values = list(vars(ranker).values())
        self._means = [np.zeros_like(value) for value in self._values]
        self._squares = [np.zeros_like(value) for value in self._values]

    def climb(self, slope: Ranker) -> None:
        self._step += 1
        unbiasing = (1 - 0.99**self._step) ** 0.5 / (1 - 0.9**self._step)
        rate = _LEARNING_RATE * (1 - self._step / self.steps) * unbiasing
        parts = zip(self._values, vars(slope).values(), self._means, self._squares, strict=True)
        for value, part, mean, square in parts:
            mean += 0.1 * (part - mean)
            square += 0.01 * (part**2 - square)
            value += rate * mean / (np.sqrt(square) + 1e-8)
