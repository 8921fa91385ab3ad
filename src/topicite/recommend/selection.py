"""Which of the placed works are worth showing, and under which of the draft's topics."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from topicite.arrays import Floats
from topicite.recommend.placement import Fit

LEAST_PROBABILITY = 0.05
WORKS_AT_A_PLACE = 3
_LEAST_WORTH = 0.06
_LEAST_LISTED = 0.2  # the probability that marks a sentence or lists a work; a patch inserts these
_SENTENCES_PER_PLACE, _PLACES_ALWAYS_ALLOWED = 6, 15  # few papers cite in more of their sentences
_TOPIC_REPEAT, _SENTENCE_REPEAT = 0.85, 0.6  # what is left of a work's worth after each earlier one there


def worthwhile(fits: Iterable[Fit]) -> list[Fit]:
    return [fit for fit in fits if fit.worth >= _LEAST_WORTH and (fit.probability or 0) >= _LEAST_LISTED]


def covering(fits: Iterable[Fit], topic_of: dict[int, int], top: int) -> list[Fit]:
    """Each work once. Every choice makes its topic and its sentence less wanted, so the list spreads out."""
    left, chosen = list(fits), list[Fit]()
    in_topic, at_sentence = Counter[int](), Counter[int]()

    def worth_now(fit: Fit) -> float:
        return (
            fit.worth
            * _TOPIC_REPEAT ** in_topic[topic_of[fit.work]]
            * _SENTENCE_REPEAT ** at_sentence[fit.sentence]
        )

    while left and len(chosen) < top:
        best = max(left, key=worth_now)
        chosen.append(best)
        in_topic[topic_of[best.work]] += 1
        at_sentence[best.sentence] += 1
        left = [fit for fit in left if fit.work != best.work]
    return chosen


def places(fits: list[Fit], chosen: list[Fit], sentences: int) -> list[list[Fit]]:
    """The sentences most worth a citation, in the draft's order, each with its likeliest works."""
    by_worth = dict.fromkeys(fit.sentence for fit in sorted(worthwhile(fits), key=lambda fit: -fit.worth))
    marked = set(list(by_worth)[: max(sentences // _SENTENCES_PER_PLACE, _PLACES_ALWAYS_ALLOWED)])
    listed, at_sentence = {fit[:2] for fit in chosen}, defaultdict[int, list[Fit]](list)
    for fit in sorted(fits, key=lambda fit: (fit.sentence, -fit.score)):
        has_room = fit.sentence in marked and len(at_sentence[fit.sentence]) < WORKS_AT_A_PLACE
        if fit[:2] in listed or (has_room and (fit.probability or 0) >= LEAST_PROBABILITY):
            at_sentence[fit.sentence].append(fit)
    return [here for here in at_sentence.values() if here]


def topics_of(works: Iterable[int], mixtures: Floats, draft_shares: Floats) -> dict[int, int]:
    """Of a work's topics, the one that it has most in common with the draft."""
    return {work: int(np.argmax(mixtures[work] * np.sqrt(draft_shares))) for work in works}
