"""What a topic is about: its top words and its top documents."""

import numpy as np

from topicite.arrays import Floats, Ints

RELEVANCE = 0.6
"""The weight that readers did best with in Sievert and Shirley's study (LDAvis, 2014)."""

_TINY = 1e-300


def top_words(
    topic_word: Floats, count: int, relevance: float = RELEVANCE, word_shares: Floats | None = None
) -> Ints:
    """Topics x `count` columns, best first, by λ log p(w | k) + (1 - λ) log (p(w | k) / p(w)).

    A `relevance` (λ) of 1 ranks by probability in the topic, and 0 by how much commoner a word is there
    than in the corpus. Without `word_shares`, p(w) is the mean over topics.
    """
    overall = topic_word.mean(axis=0) if word_shares is None else word_shares
    discount = np.maximum(overall, _TINY) ** (relevance - 1)  # ranks as the formula does, with no logarithm
    return np.array([_largest(weights * discount, count) for weights in topic_word])


def top_documents(doc_topic: Floats, lengths: Ints, count: int) -> Ints:
    """Topics x `count` rows, best first.

    A share counts for less the fewer words it rests on, or one-word documents would head every list.
    """
    evidence = lengths / (lengths + max(float(np.median(lengths)), 1) / 4) if len(lengths) else lengths
    count = min(count, int(np.count_nonzero(lengths)))
    return np.array([_largest(shares * evidence, count) for shares in doc_topic.T])


def _largest(values: Floats, count: int) -> Ints:
    """Positions of the largest values, descending; ties go to the earlier one on every machine."""
    count = min(count, len(values))
    if not count:
        return np.empty(0, np.intp)
    contenders = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return contenders[np.argsort(-values[contenders], kind="stable")[:count]]
