"""From a ranking to the chance that each work is the one cited."""

import numpy as np

from topicite.arrays import Floats, Ints, Mask
from topicite.recommend.lessons import Lesson
from topicite.recommend.priors import CALIBRATION, WEIGHTS
from topicite.recommend.ranker import softmax
from topicite.topics.rbm_cs.machine import sigmoid

_SHOWN = 5
_PRIOR_PRECISION = 4.0
_NEWTON_STEPS = 8
# A softmax always has a winner. These features tell a good match from the best of a bad lot.
_ABSOLUTE: Ints = np.array(
    [list(WEIGHTS["sentence"]).index(name) for name in ("own cosine", "mention strength")]
)


def probabilities(weights: Floats, scores: Floats, features: Floats) -> Floats:
    """Queries x candidates. They never rise down a ranking."""
    order = np.argsort(-scores, axis=1, kind="stable")
    ranked = np.take_along_axis(sigmoid(_inputs(scores, features) @ weights), order, axis=1)
    return np.take_along_axis(np.minimum.accumulate(ranked, axis=1), np.argsort(order, axis=1), axis=1)


def learn(scores: Floats, lesson: Lesson | None) -> Floats:
    """Logistic regression on the works that would be shown, with a Gaussian prior at the fixed weights."""
    start = np.array(CALIBRATION)
    if lesson is None:
        return start
    shown = np.arange(len(scores))[:, None], np.argsort(-scores, axis=1, kind="stable")[:, :_SHOWN]
    real = lesson.allowed[shown]
    inputs, right = _inputs(scores, lesson.features)[shown][real], lesson.right[shown][real]
    return logistic_regression(inputs, right, start, _PRIOR_PRECISION)


def logistic_regression(inputs: Floats, outcomes: Mask, start: Floats, precision: float) -> Floats:
    weights = np.zeros(len(start))  # from where Newton's method cannot overshoot
    for _ in range(_NEWTON_STEPS):
        chance = sigmoid(inputs @ weights)
        slope = (outcomes - chance) @ inputs - precision * (weights - start)
        curvature = (inputs.T * (chance * (1 - chance))) @ inputs + precision * np.eye(len(start))
        weights += np.linalg.solve(curvature, slope)
    return weights


def _inputs(scores: Floats, features: Floats) -> Floats:
    share = np.clip(softmax(scores), 1e-6, 1 - 1e-3)
    return np.dstack([np.ones(scores.shape), np.log(share), -np.log1p(-share), features[..., _ABSOLUTE]])
