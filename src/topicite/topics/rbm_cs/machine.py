"""The model: binary topics h, joined to words w and to citation links l. Equation numbers are the paper's."""

from dataclasses import dataclass

import numpy as np

from topicite.arrays import Floats, Sparse


@dataclass
class Machine:
    """The parameters; also the shape of a gradient or a velocity."""

    word_weights: Floats  # M, words x topics
    link_weights: Floats  # U, works x topics
    topic_bias: Floats  # a
    word_bias: Floats  # b
    link_bias: Floats  # e

    def topics_given(self, words: Sparse | Floats, links: Sparse | Floats | None = None) -> Floats:
        """p(h = 1 | w, l), equation 4. A new text has no links."""
        activation = words @ self.word_weights + self.topic_bias
        return sigmoid(activation if links is None else activation + links @ self.link_weights)

    def words_given(self, topics: Floats) -> Floats:
        """p(w | h), equation 5."""
        return sigmoid(topics @ self.word_weights.T + self.word_bias)

    def link_log_odds(self, topics: Floats) -> Floats:
        return topics @ self.link_weights.T + self.link_bias

    def links_given(self, topics: Floats) -> Floats:
        """p(l = 1 | h), equation 6; at the means of equation 4 this is equation 2."""
        return sigmoid(self.link_log_odds(topics))


def sigmoid(values: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * values)  # cannot overflow, and NumPy vectorises it


def divergence(first: Floats, second: Floats) -> Floats:
    """KL(p ‖ q) for each row p of `first` and q of `second`, summed over independent Bernoulli topics."""
    p, q = (np.clip(rows.astype(np.float64), 1e-7, 1 - 1e-7) for rows in (first, second))
    negative_entropy = (p * np.log(p) + (1 - p) * np.log1p(-p)).sum(axis=1, keepdims=True)
    return np.maximum(negative_entropy - p @ np.log(q).T - (1 - p) @ np.log1p(-q).T, 0)
