"""The paper's training: contrastive divergence in mini-batches, with momentum and weight decay."""

from dataclasses import dataclass

import numpy as np

from topicite.arrays import Floats, Sparse
from topicite.corpus.weighting import column_sizes
from topicite.topics.rbm_cs.examples import Examples, batches
from topicite.topics.rbm_cs.machine import Machine


@dataclass(frozen=True)
class Recipe:
    learning_rate: float = 0.01
    """Applies to the mean over a batch: the paper's 0.01 / batch size on the sum."""
    momentum: float = 0.9
    weight_decay: float = 0.001
    word_weight: float = 1.0
    """The objective is log p(l | w) + word_weight · log p(w). At 0, the words are never resampled."""
    centred: bool = False
    """Start the biases at the base rates, and step as if topics were ±½, or weights learn only fame."""
    batch_size: int = 128


def statistics(machine: Machine, words: Sparse | Floats, links: Floats) -> Machine:
    """The mean over rows of -∂energy/∂parameter, with the topics summed out."""
    topics, rows = machine.topics_given(words, links), len(links)
    return Machine(
        word_weights=words.T @ (topics / rows),
        link_weights=links.T @ (topics / rows),
        topic_bias=topics.mean(axis=0),
        word_bias=words.sum(axis=0) / rows,
        link_bias=links.mean(axis=0),
    )


def gradient(
    machine: Machine,
    words: Sparse,
    links: Floats,
    word_weight: float,
    rng: np.random.Generator,
    steps: int = 1,
) -> Machine:
    """Equation 3, with the model's expectation taken `steps` Gibbs steps away from the data."""
    total = statistics(machine, words, links)
    for weight, resample_words in ((1 - word_weight, False), (word_weight, True)):
        if weight:
            expected = statistics(machine, *_reconstruct(machine, words, links, resample_words, rng, steps))
            for name, part in vars(total).items():
                part -= weight * getattr(expected, name)
    return total


def _reconstruct(
    machine: Machine, words: Sparse, links: Floats, resample_words: bool, rng: np.random.Generator, steps: int
) -> tuple[Sparse | Floats, Floats]:
    def sample(probabilities: Floats) -> Floats:
        return (rng.random(probabilities.shape, np.float32) < probabilities).astype(probabilities.dtype)

    for _ in range(steps):
        topics = sample(machine.topics_given(words, links))
        links = sample(machine.links_given(topics))
        if resample_words:
            words = sample(machine.words_given(topics))
    return words, links


def _centre(weights: Floats, bias: Floats) -> None:
    weights -= 0.5 * bias[:, None]
    bias -= 0.5 * weights.sum(axis=1)


class ContrastiveTrainer:
    def __init__(self, examples: Examples, topics: int, recipe: Recipe, rng: np.random.Generator) -> None:
        def weights(rows: int) -> Floats:
            return 0.01 * rng.standard_normal((rows, topics), np.float32)

        def bias(units: Sparse) -> Floats:
            rate = (column_sizes(units) + 0.5) / (len(examples) + 1)
            return (np.log(rate / (1 - rate)) * recipe.centred).astype(np.float32)

        words, links = examples.words, examples.links
        self._recipe = recipe
        self._machine = Machine(
            weights(words.shape[1]),
            weights(links.shape[1]),
            np.zeros(topics, np.float32),
            bias(words),
            bias(links),
        )
        self._velocity = {name: np.zeros_like(value) for name, value in vars(self._machine).items()}

    def epoch(self, examples: Examples, rng: np.random.Generator) -> None:
        recipe = self._recipe
        for rows in batches(np.arange(len(examples)), recipe.batch_size, rng):
            slope = gradient(
                self._machine, examples.words[rows], examples.links[rows].toarray(), recipe.word_weight, rng
            )
            if recipe.centred:
                _centre(slope.word_weights, slope.word_bias)
                _centre(slope.link_weights, slope.link_bias)
            for name, value in vars(self._machine).items():
                velocity, ascent = self._velocity[name], getattr(slope, name)
                if name.endswith("weights"):
                    ascent -= recipe.weight_decay * value
                velocity *= recipe.momentum
                velocity += recipe.learning_rate * ascent
                value += velocity

    def machine(self) -> Machine:
        return self._machine
