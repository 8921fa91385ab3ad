"""The ranker as the mean of several fits, each of which leaves out one stretch of the queries.

That is steadier than one fit, and gives every query a score from a fit that has not seen it. Confidence
that is calibrated on scores of the training queries themselves comes out too high.
"""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from topicite.arrays import Floats
from topicite.recommend.jobs import run_all
from topicite.recommend.lessons import Lesson
from topicite.recommend.ranker import Ranker

_FITS = 6


class CrossFit(NamedTuple):
    ranker: Ranker
    held_out_scores: Floats


def cross_fit(lesson: Lesson | None, weights: Iterable[float], seed: int) -> CrossFit:
    start = Ranker.fixed(np.array([*weights]))
    if lesson is None:
        return CrossFit(start, np.empty((0, 0)))
    # Stretches, because the sentences of one paper follow each other and are much alike.
    stretch = np.arange(len(lesson.right)) * _FITS // len(lesson.right)

    def fit_without(part: int) -> CrossFit:
        ranker = start.corrected(lesson.only(stretch != part), np.random.default_rng([seed, part]))
        return CrossFit(ranker, ranker.scores_of(lesson.only(stretch == part)))

    fits = run_all([partial(fit_without, part) for part in range(_FITS)], "Weighing the signals")
    rankers, scores = zip(*fits, strict=True)
    return CrossFit(Ranker.mean_of(rankers), np.concatenate(scores))
