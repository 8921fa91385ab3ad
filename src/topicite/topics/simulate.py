"""Corpora drawn from the model itself, with the truth that a fit should recover."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import InputError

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

    @property
    def words(self) -> list[str]:
        """Names for the columns that the tokenizer leaves whole and that sort in column order."""
        n_words = self.counts.shape[1]
        return [f"w{column:0{len(str(n_words - 1))}}" for column in range(n_words)]

    def texts(self) -> list[str]:
        tokens = np.array(self.words, object)[np.repeat(self.counts.indices, self.counts.data)]
        return [" ".join(part) for part in np.split(tokens, np.cumsum(self.counts.sum(axis=1))[:-1])]

    def truth(self) -> dict[str, Any]:
        arrays = {name: getattr(self, name).tolist() for name in ("topic_word", "doc_topic", "token_topics")}
        return {"words": self.words} | arrays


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
    check_positive(
        n_documents=n_documents, n_words=n_words, n_components=n_components, mean_length=mean_length,
        doc_topic_prior=doc_topic_prior, topic_word_prior=topic_word_prior,
    )  # fmt: skip
    if max(n_documents * mean_length, n_components * max(n_documents, n_words)) > MAX_CELLS:
        raise InputError(f"That is over the limit of {MAX_CELLS:,} tokens or weights. Simulate it in parts.")
    random = np.random.default_rng(random_state)
    topic_word = random.dirichlet(np.full(n_words, topic_word_prior), n_components)
    mixtures = random.dirichlet(np.full(n_components, doc_topic_prior), 1 if shared_mixture else n_documents)
    doc_topic = np.broadcast_to(mixtures, (n_documents, n_components)).copy()
    return draw_documents(topic_word, doc_topic, random.poisson(mean_length, n_documents), random)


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
