"""Scores of how readable each topic is. All are finite for any input, and higher is better."""

from typing import NamedTuple

import numpy as np

from topicite.arrays import Floats, Ints, Sparse
from topicite.topics.inspection import top_words

SCORED_WORDS = 10


class Quality(NamedTuple):
    """One value a topic, each a mean over its most probable words or their pairs."""

    npmi: Floats
    umass: Floats
    exclusivity: Floats


def topic_quality(topic_word: Floats, counts: Sparse, n_words: int = SCORED_WORDS) -> Quality:
    """Words occur together when they share a document (a row of `counts`)."""
    top = top_words(topic_word, n_words, relevance=1)
    columns, places = np.unique(top, return_inverse=True)
    holds = (counts[:, columns] > 0).astype(np.int32).T.tocsr()
    together = [(holds[words] @ holds[words].T).toarray() for words in places.reshape(top.shape)]
    return Quality(
        np.array([npmi(pairs, counts.shape[0]) for pairs in together]),
        np.array([umass(pairs) for pairs in together]),
        exclusivity(topic_word, top),
    )


def npmi(together: Ints, n_documents: int) -> float:
    """Normalised pointwise mutual information (Bouma 2009): -1 never together, 0 by chance, 1 always.

    `together[i, j]` is the number of documents with both word i and word j. Two words that are in every
    document tell nothing of each other, and score 0.
    """
    later, earlier = np.tril_indices(len(together), -1)
    shares = together / max(n_documents, 1)
    joint, by_chance = shares[later, earlier], shares[later, later] * shares[earlier, earlier]
    scores = np.where(joint == 0, -1.0, 0.0)
    defined = (joint > 0) & (joint < 1)
    scores[defined] = np.log(joint[defined] / by_chance[defined]) / -np.log(joint[defined])
    return _mean(scores)


def umass(together: Ints) -> float:
    """log (D(w, v) + 1) / D(v) for each word w and each more probable word v (Mimno et al. 2011)."""
    later, earlier = np.tril_indices(len(together), -1)
    return _mean(np.log((together[later, earlier] + 1) / np.maximum(together[earlier, earlier], 1)))


def exclusivity(topic_word: Floats, top: Ints) -> Floats:
    """p(w | k) / Σ_j p(w | j): 1 when no other topic uses these words."""
    own, everywhere = np.take_along_axis(topic_word, top, axis=1), topic_word.sum(axis=0)[top]
    return np.divide(own, everywhere, out=np.zeros_like(own), where=everywhere > 0).mean(axis=1)


def _mean(scores: Floats) -> float:
    return float(scores.mean()) if len(scores) else 0.0
