"""The default model: candidates from every signal, a learned ranking, and a probability for each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from topicite.arrays import Floats, Ints, Mask
from topicite.corpus.weighting import row_sizes
from topicite.recommend import calibration
from topicite.recommend.candidates import CANDIDATES, Panel
from topicite.recommend.cross_fitting import cross_fit
from topicite.recommend.index import Index
from topicite.recommend.jobs import run_all
from topicite.recommend.lessons import Lesson, folds_of
from topicite.recommend.priors import WEIGHTS
from topicite.recommend.queries import KINDS, Kind, Ranking, Rows, in_batches, order_of
from topicite.recommend.ranker import Ranker, softmax
from topicite.recommend.signals.spelling import Spelling
from topicite.storage import State


class Judgement(NamedTuple):
    """One query's best works, in order."""

    works: Ints
    scores: Floats
    probabilities: Floats
    """For a sentence, the chance of being cited there. For a paper, only a share of the softmax."""
    support: Floats
    """Works x features: how much each feature raises the work above the usual candidate."""


@dataclass(frozen=True)
class Best:
    panel: Panel
    rankers: dict[Kind, Ranker]
    calibration: Floats

    @classmethod
    def learn(cls, index: Index, seed: int) -> "Best":
        folds = [partial(fold.lessons, index, seed) for fold in folds_of(index)]
        *taught, panel = run_all([*folds, partial(Panel.learn, index, seed)], "Training the ranker")
        lessons = {
            kind: Lesson.joined([part for fold in taught for part in fold.pop(kind)]) for kind in KINDS
        }
        fits = {kind: cross_fit(lessons[kind], WEIGHTS[kind].values(), seed) for kind in KINDS}
        rankers = {kind: fit.ranker for kind, fit in fits.items()}
        return cls(panel, rankers, calibration.learn(fits["sentence"].held_out_scores, lessons["sentence"]))

    def judge(self, queries: Rows, top: int) -> list[Judgement]:
        return in_batches(queries, len(self.panel.citable), partial(self._judge_batch, top=top))

    def rank(self, queries: Rows, top: int) -> list[Ranking]:
        return [Ranking(judgement.works, judgement.scores) for judgement in self.judge(queries, top)]

    def answerable(self, queries: Rows) -> Mask:
        """An acronym that no work has as a word can still be a title's initials."""
        if queries.sentences is None:
            return queries.answerable
        return queries.answerable | (
            row_sizes(self.panel.get(Spelling).known_initials(queries.sentences)) > 0
        )

    def affinity(self, works: Ints, sentences: Rows) -> Floats:
        """Each work's share of each sentence's softmax; none where it is not a candidate."""
        affinity, shares = np.zeros((len(works), len(sentences))), np.zeros(len(self.panel.citable))
        for column, ranking in enumerate(self.rank(sentences, top=CANDIDATES["sentence"])):
            shares[:] = 0
            shares[ranking.works] = softmax(ranking.scores)
            affinity[:, column] = shares[works]
        return affinity

    def state(self) -> dict[str, Any]:
        rankers = {kind: vars(ranker) for kind, ranker in self.rankers.items()}
        return {"panel": self.panel.state(), "rankers": rankers, "calibration": self.calibration}

    @classmethod
    def from_state(cls, state: State) -> "Best":
        rankers = {kind: Ranker(**saved) for kind, saved in state["rankers"].items()}
        return cls(Panel.from_state(state["panel"]), rankers, state["calibration"])

    def _judge_batch(self, queries: Rows, top: int) -> Iterator[Judgement]:
        ranker = self.rankers[queries.kind]
        works, allowed, features = self.panel.candidates(queries, list(WEIGHTS[queries.kind]), at_least=top)
        scores = np.where(allowed, ranker.scores(features), -np.inf)
        is_sentence = queries.kind == "sentence"
        chances = (
            calibration.probabilities(self.calibration, scores, features) if is_sentence else softmax(scores)
        )
        for row in range(len(queries)):
            order = order_of(works[row], scores[row], top)
            support = (features[row, order] - features[row].mean(axis=0)) * ranker.linear
            yield Judgement(works[row, order], scores[row, order], chances[row, order], support)
