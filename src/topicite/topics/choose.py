"""Compare numbers of topics on held-out documents."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from topicite import progress
from topicite.arrays import Sparse
from topicite.errors import InputError
from topicite.topics.quality import topic_quality

PERPLEXITY_SLACK = 0.02


class Trial(NamedTuple):
    topics: int
    perplexity: float
    npmi: float
    umass: float
    exclusivity: float
    sweeps: int


def compare_topic_counts(
    counts: Sparse,
    topic_counts: Iterable[int],
    estimator: Callable[..., Any],
    held_out_share: float = 0.1,
    random_state: int = 0,
    **by_column: Any,
) -> list[Trial]:
    """Fit `estimator(n_components=K)` for each K on the same documents, and score it on the rest.

    `by_column` goes to `fit`. It describes the columns, so then none is dropped.
    """
    training, held_out = split_documents(counts, held_out_share, random_state, all_words=bool(by_column))
    trials = []
    for n_topics in progress.track(sorted(set(topic_counts)), "Comparing topic counts"):
        model = estimator(n_components=n_topics).fit(training, **by_column)
        npmi, umass, exclusivity = (float(each.mean()) for each in topic_quality(model.topic_word_, training))
        trials.append(Trial(n_topics, model.perplexity(held_out), npmi, umass, exclusivity, model.n_iter_))
    return trials


def suggested(trials: list[Trial]) -> Trial:
    """The fewest topics that predict about as well as any: perplexity tends to creep down for ever."""
    good_enough = min(trial.perplexity for trial in trials) * (1 + PERPLEXITY_SLACK)
    return min(trial for trial in trials if trial.perplexity <= good_enough)


def split_documents(
    counts: Sparse, held_out_share: float, random_state: int, all_words: bool = False
) -> tuple[Sparse, Sparse]:
    """Training and held-out rows, over the words of the former. Completing a document takes two words."""
    usable = np.flatnonzero(counts.sum(axis=1) >= 2)
    if len(usable) < 2:
        raise InputError("Comparing topic counts takes at least two documents of two words. Give more text.")
    size = int(np.clip(round(held_out_share * len(usable)), 1, len(usable) - 1))
    held = np.zeros(counts.shape[0], bool)
    held[np.random.default_rng(random_state).choice(usable, size, replace=False)] = True
    seen = slice(None) if all_words else np.unique(counts[~held].indices)
    return counts[~held][:, seen], counts[held][:, seen]
