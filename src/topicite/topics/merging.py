"""Finding topics that are halves of one. Token by token, a chain takes thousands of sweeps to join them."""

import numpy as np

from topicite.arrays import Floats, Ints
from topicite.topics.priors import log_rising


def worthwhile_merges(doc_topic: Ints, word_topic: Ints, alpha: Floats, eta: float) -> list[tuple[int, int]]:
    """Pairs of topics, with none in two pairs, whose union would raise the log joint.

    Each topic is tried with the one most like it by its words, and the one most like it by its documents.
    """
    used = np.flatnonzero(word_topic.any(axis=0))
    documents, words = (np.ascontiguousarray(table[:, used].T) for table in (doc_topic, word_topic))
    pairs = {
        (min(a, b), max(a, b)) for rows in (documents, words) for a, b in enumerate(_nearest(rows)) if a != b
    }
    gains = {
        (a, b): _document_gain(documents[a], documents[b], *alpha[used[[a, b]]])
        + _word_gain(words[a], words[b], eta)
        for a, b in sorted(pairs)
    }
    merges: list[tuple[int, int]] = []
    taken: set[int] = set()
    for a, b in sorted(gains, key=lambda pair: -gains[pair]):
        if gains[a, b] > 0 and not taken & {a, b}:
            merges.append((used[a], used[b]))
            taken |= {a, b}
    return merges


def _nearest(rows: Ints) -> list[int]:
    """By the Bhattacharyya coefficient."""
    roots = np.sqrt(rows / rows.sum(axis=1, keepdims=True), dtype=np.float32)
    likeness = roots @ roots.T
    np.fill_diagonal(likeness, -1)
    return likeness.argmax(axis=1).tolist()


def _document_gain(first: Ints, second: Ints, alpha_first: float, alpha_second: float) -> float:
    together = _cell_terms(alpha_first + alpha_second, first + second)
    return together - _cell_terms(alpha_first, first) - _cell_terms(alpha_second, second)


def _word_gain(first: Ints, second: Ints, eta: float) -> float:
    def evidence(counts: Ints) -> float:
        return _cell_terms(eta, counts) - _cell_terms(eta * len(counts), counts.sum(keepdims=True))

    return evidence(first + second) - evidence(first) - evidence(second)


def _cell_terms(start: float, lengths: Ints) -> float:
    return float(log_rising(start, lengths[lengths > 0]).sum())
