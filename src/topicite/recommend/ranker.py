"""Scores candidates by fixed weights plus a learned correction that is only as large as the data justify."""

from dataclasses import dataclass, replace

import numpy as np

from topicite.arrays import Floats, Mask
from topicite.recommend.lessons import Lesson

_FITS, _HIDDEN_UNITS = 3, 32
_STEPS, _BATCH_SIZE, _LEARNING_RATE = 400, 32, 0.01
# Precisions of Gaussian priors, on features of unit spread. Their pull fades as queries add up.
_LINEAR_PRECISION, _HIDDEN_PRECISION = 60.0, 6.0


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
    def learn(cls, lesson: Lesson | None, weights: Floats, seed: int) -> "Ranker":
        """The mean of a few fits, which is steadier than any one of them."""
        start = cls.fixed(weights)
        if lesson is None or not lesson.right.any():
            return start
        fits = [start.corrected(lesson, np.random.default_rng([seed, fit])) for fit in range(_FITS)]
        linear, inner, bias, outer = zip(*(vars(fit).values() for fit in fits), strict=True)
        return cls(np.mean(linear, axis=0), np.hstack(inner), np.hstack(bias), np.hstack(outer) / _FITS)

    def corrected(self, lesson: Lesson, rng: np.random.Generator) -> "Ranker":
        """Maximise the softmax likelihood of the right works by Adam, starting from these fixed weights."""
        useful, size = np.flatnonzero(lesson.right.any(axis=1)), len(self.linear)
        sample = lesson.features[rng.choice(useful, 256)].astype(np.float32)
        centre, spread = sample.mean(axis=(0, 1)), sample.std(axis=(0, 1)) + 0.05
        inner = rng.standard_normal((size, _HIDDEN_UNITS), np.float32) / size**0.5
        correction = Ranker(np.zeros_like(self.linear), inner, *np.zeros((2, _HIDDEN_UNITS), np.float32))
        optimiser = _Adam(correction)
        for _ in range(_STEPS):
            rows = rng.choice(useful, _BATCH_SIZE)
            features = lesson.features[rows].astype(np.float32)
            offsets = np.where(lesson.allowed[rows], self.scores(features), -np.inf)
            slope = correction.gradient((features - centre) / spread, offsets, lesson.right[rows])
            for name, value in vars(correction).items():
                precision = _LINEAR_PRECISION if name == "linear" else _HIDDEN_PRECISION
                getattr(slope, name)[...] -= precision / len(useful) * value
            optimiser.climb(slope)
        inner = correction.inner / spread[:, None]
        return replace(
            correction,
            linear=self.linear + correction.linear / spread,
            inner=inner,
            bias=correction.bias - centre @ inner,
        )

    def scores(self, features: Floats) -> Floats:
        return features @ self.linear + np.maximum(features @ self.inner + self.bias, 0) @ self.outer

    def gradient(self, features: Floats, offsets: Floats, right: Mask) -> "Ranker":
        """Of the mean over queries of the mean log softmax(scores + offsets) of their right works."""
        flat = features.reshape(-1, features.shape[-1])
        hidden = np.maximum(flat @ self.inner + self.bias, 0)
        scores = (flat @ self.linear + hidden @ self.outer).reshape(right.shape)
        surprise = (right / right.sum(axis=1, keepdims=True) - softmax(scores + offsets)) / len(right)
        surprise = surprise.astype(flat.dtype).ravel()
        back = np.outer(surprise, self.outer) * (hidden > 0)
        return Ranker(surprise @ flat, flat.T @ back, back.sum(axis=0), surprise @ hidden)


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True, initial=-1e9))
    return odds / np.maximum(odds.sum(axis=-1, keepdims=True), 1e-30)


class _Adam:
    def __init__(self, ranker: Ranker) -> None:
        self._values = list(vars(ranker).values())
        self._means = [np.zeros_like(value) for value in self._values]
        self._squares = [np.zeros_like(value) for value in self._values]
        self._step = 0

    def climb(self, slope: Ranker) -> None:
        self._step += 1
        rate = (
            _LEARNING_RATE * (1 - self._step / _STEPS) * (1 - 0.99**self._step) ** 0.5 / (1 - 0.9**self._step)
        )
        for value, part, mean, square in zip(
            self._values, vars(slope).values(), self._means, self._squares, strict=True
        ):
            mean += 0.1 * (part - mean)
            square += 0.01 * (part**2 - square)
            value += rate * mean / (np.sqrt(square) + 1e-8)
