"""Corpora drawn from the model itself, with the truth that a fit should recover."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import InputError
from topicite.topics.checks import MAX_TOPICS, check_whole

MAX_CELLS = 10**9


@dataclass(frozen=True)
class Simulation:
    counts: Sparse
    """Documents x words."""
    topic_word: Floats
    doc_topic: Floats
    token_topics: Ints
    """Each token's topic, in order of document and then word."""
    columns: dict[str, list[Any]] = field(default_factory=dict)
    """What else was drawn for each document, such as its labels."""
    parameters: dict[str, Floats] = field(default_factory=dict)
    """The model's other true parameters, such as a regression's coefficients."""

    @property
    def words(self) -> list[str]:
        """Names for the columns that the tokenizer leaves whole and that sort in column order."""
        n_words = self.counts.shape[1]
        return [f"w{column:0{len(str(n_words - 1))}}" for column in range(n_words)]

    def texts(self) -> list[str]:
        tokens = np.array(self.words, object)[np.repeat(self.counts.indices, self.counts.data)]
        return [" ".join(part) for part in np.split(tokens, np.cumsum(self.counts.sum(axis=1))[:-1])]

    def own_format(self) -> list[str] | None:
        """The lines of a file, for data that are not texts."""
        return None

    def truth(self) -> dict[str, Any]:
        arrays = {name: getattr(self, name).tolist() for name in ("topic_word", "doc_topic", "token_topics")}
        return {"words": self.words} | arrays | {name: p.tolist() for name, p in self.parameters.items()}


@dataclass(frozen=True)
class Sizes:
    """A simulator's checked settings, and the draws that all the models of text share."""

    n_documents: int
    n_words: int
    n_components: int
    mean_length: float
    doc_topic_prior: float
    topic_word_prior: float

    def __post_init__(self) -> None:
        check_positive(**vars(self))
        longer_side = max(self.n_documents, self.n_words)
        if max(self.n_documents * self.mean_length, self.n_components * longer_side) > MAX_CELLS:
            raise InputError(
                f"That is over the limit of {MAX_CELLS:,} tokens or weights. Simulate it in parts."
            )

    def topics(self, random: np.random.Generator) -> Floats:
        return random.dirichlet(np.full(self.n_words, self.topic_word_prior), self.n_components)

    def lengths(self, random: np.random.Generator) -> Ints:
        return random.poisson(self.mean_length, self.n_documents)


def simulate_lda(
    n_documents: int = 500,
    n_words: int = 1000,
    n_components: int = 10,
    mean_length: float = 100,
    doc_topic_prior: float = 0.1,
    topic_word_prior: float = 0.01,
    shared_mixture: bool = False,
    random_state: int | None = 0,
) -> Simulation:
    """φ_k ~ Dir(η), θ_d ~ Dir(α) and a Poisson number of tokens; `shared_mixture` draws one θ for all."""
    sizes = Sizes(n_documents, n_words, n_components, mean_length, doc_topic_prior, topic_word_prior)
    random = np.random.default_rng(random_state)
    topic_word = sizes.topics(random)
    mixtures = random.dirichlet(np.full(n_components, doc_topic_prior), 1 if shared_mixture else n_documents)
    doc_topic = np.broadcast_to(mixtures, (n_documents, n_components)).copy()
    return draw_documents(topic_word, doc_topic, sizes.lengths(random), random)


def corpus_weights(n_components: int | None, concentration: float, random: np.random.Generator) -> Floats:
    """Even weights; or, with no number given, a Dirichlet process's sticks, until a millionth is left."""
    if n_components is not None:
        return np.full(check_whole("n_components", n_components, 1, MAX_TOPICS), 1 / n_components)
    check_positive(concentration=concentration)
    rests = np.cumprod([1, *random.beta(concentration, 1, MAX_TOPICS)])
    return -np.diff(rests[rests > 1e-6], append=0)


def draw_documents(
    topic_word: Floats, doc_topic: Floats, lengths: Ints, random: np.random.Generator
) -> Simulation:
    """z ~ θ_d and then w ~ φ_z for each token, a whole topic at a time."""
    (n_topics, n_words), n_documents = topic_word.shape, len(lengths)
    topic_doc_counts = random.multinomial(lengths, doc_topic).T
    sizes = topic_doc_counts.sum(axis=1)
    topics = np.repeat(np.arange(n_topics, dtype=np.int32), sizes)
    documents = np.concatenate(
        [np.repeat(np.arange(n_documents, dtype=np.int32), n) for n in topic_doc_counts]
    )
    words = np.concatenate([random.choice(n_words, n, p=p) for n, p in zip(sizes, topic_word, strict=True)])
    counts = sparse.csr_array((np.ones(len(words), np.int32), (documents, words)), (n_documents, n_words))
    return Simulation(counts, topic_word, doc_topic, topics[np.lexsort((words, documents))])


def check_positive(**settings: float) -> None:
    for name, value in settings.items():
        if not 0 < value < np.inf:
            raise InputError(f"{name} is {value}. Give a finite number above 0.")
