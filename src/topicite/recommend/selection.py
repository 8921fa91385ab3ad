"""Which of the placed works are worth showing, and under which of the draft's topics."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from topicite.arrays import Floats
from topicite.recommend.placement import Fit

LEAST_WORTH = 0.06
_LEAST_PROBABILITY = 0.05
_WORKS_AT_A_PLACE = 3
_TOPIC_REPEAT, _SENTENCE_REPEAT = 0.85, 0.6  # what is left of a work's worth after each earlier one there


def places(fits: Iterable[Fit], chosen: Iterable[Fit]) -> list[list[Fit]]:
    """The sentences that need a citation and have a work that fits, in order, each with its best few."""
    kept = {(fit.sentence, fit.work) for fit in chosen}
    at_sentence = defaultdict(list)
    for fit in sorted(fits, key=lambda fit: (fit.sentence, -fit.worth)):
        at_sentence[fit.sentence].append(fit)
    shown = (
        [
            fit
            for rank, fit in enumerate(here)
            if (fit.sentence, fit.work) in kept
            or (
                here[0].worth >= LEAST_WORTH
                and rank < _WORKS_AT_A_PLACE
                and (fit.probability or 0) >= _LEAST_PROBABILITY
            )
        ]
        for here in at_sentence.values()
    )
    return [here for here in shown if here]


def covering(fits: Iterable[Fit], topic_of: dict[int, int], top: int) -> list[Fit]:
    """Each work once. Every choice makes its topic and its sentence less wanted, so the list spreads out."""
    left, chosen = list(fits), list[Fit]()
    in_topic, at_sentence = Counter[int](), Counter[int]()
    while left and len(chosen) < top:
        best = max(
            left,
            key=lambda fit: (
                fit.worth
                * _TOPIC_REPEAT ** in_topic[topic_of[fit.work]]
                * _SENTENCE_REPEAT ** at_sentence[fit.sentence]
            ),
        )
        chosen.append(best)
        in_topic[topic_of[best.work]] += 1
        at_sentence[best.sentence] += 1
        left = [fit for fit in left if fit.work != best.work]
    return chosen


def topics_of(works: Iterable[int], mixtures: Floats, draft_shares: Floats) -> dict[int, int]:
    """Of a work's topics, the one that it has most in common with the draft."""
    return {work: int(np.argmax(mixtures[work] * np.sqrt(draft_shares))) for work in works}
