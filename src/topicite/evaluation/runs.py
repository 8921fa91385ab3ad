"""Asking each model each question, and scoring the answers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from topicite import progress
from topicite.arrays import Ints
from topicite.evaluation import metrics
from topicite.evaluation.tasks import Paper
from topicite.recommend.best import Best
from topicite.recommend.library import Library
from topicite.recommend.models import Model
from topicite.recommend.queries import Query, Ranking, Rows
from topicite.recommend.selection import LEAST_PROBABILITY, WORKS_AT_A_PLACE

DEPTH = 100
WORKS, PLACED, SENTENCES = "works", "placed", "sentences"
PLACED_BY_KL = "best+kl"


class Answer(NamedTuple):
    query: str
    paper: int
    ranking: list[str]
    right: set[str]
    choices: int


@dataclass
class Evaluation:
    works: int
    papers: int
    seed: int
    answers: dict[str, dict[str, list[Answer]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )
    """By task and then by model."""
    calibration_error: float | None = None

    def table(self, task: str) -> dict[str, dict[str, metrics.Estimate]]:
        """Each model's MEASURES."""
        return {model: self._estimates(answers) for model, answers in self.answers[task].items()}

    def _estimates(self, answers: list[Answer]) -> dict[str, metrics.Estimate]:
        values = np.array(
            [metrics.measure(answer.ranking, answer.right, answer.choices) for answer in answers]
        )
        groups = np.unique([answer.paper for answer in answers], return_inverse=True)[1]
        groups = groups if groups.any() else np.arange(len(answers))  # one draft: only its sentences vary
        return dict(zip(metrics.MEASURES, metrics.estimate(values, groups, self.seed), strict=True))


def evaluate(library: Library, papers: Sequence[Paper], models: Sequence[str]) -> Evaluation:
    evaluation = Evaluation(len(library.works), len(papers), library.settings.seed)
    exam = _Exam(library, papers)
    for name in progress.track(models, "Evaluating"):
        model = library.model(name)
        rankings = model.rank(exam.wholes, DEPTH)
        evaluation.answers[WORKS][name] += exam.for_papers(rankings)
        if exam.sentences is None:
            continue
        evaluation.answers[PLACED][name] += exam.placed(rankings, model, exam.sentences)
        evaluation.answers[SENTENCES][name] += exam.for_sentences(model.rank(exam.sentences, DEPTH))
        if isinstance(model, Best):
            evaluation.answers[PLACED][PLACED_BY_KL] += exam.placed(
                rankings, library.model("rbm-cs"), exam.sentences
            )
            evaluation.calibration_error = exam.calibration_error(model, exam.sentences)
    return evaluation


class _Exam:
    def __init__(self, library: Library, papers: Sequence[Paper]) -> None:
        self._papers, self._ids = papers, library.catalogue.ids
        self._asked = [
            (number, position, context)
            for number, paper in enumerate(papers)
            for position, context in enumerate(paper.sentences, 1)
        ]
        self.wholes = library.encoder.rows([Query(paper.text) for paper in papers])
        queries = [Query(context.text, "sentence", papers[number].gist) for number, _, context in self._asked]
        self.sentences = library.encoder.rows(queries) if queries else None

    def for_papers(self, rankings: list[Ranking]) -> Iterator[Answer]:
        for number, (paper, ranking) in enumerate(zip(self._papers, rankings, strict=True)):
            yield Answer(paper.id, number, self._named(ranking.works), paper.references, len(self._ids))

    def for_sentences(self, rankings: list[Ranking]) -> Iterator[Answer]:
        for (number, position, context), ranking in zip(self._asked, rankings, strict=True):
            query = f"{self._papers[number].id}#{position}"
            yield Answer(query, number, self._named(ranking.works), set(context.cites), len(self._ids))

    def placed(self, rankings: list[Ranking], placer: Model, sentences: Rows) -> Iterator[Answer]:
        """Each work goes to one of the paper's citing sentences, and is right only at one that cites it."""
        paper_of = np.array([number for number, _, _ in self._asked])
        for number in np.unique(paper_of).tolist():
            paper, works = self._papers[number], rankings[number].works
            places = placer.affinity(works, sentences[np.flatnonzero(paper_of == number)]).argmax(axis=1)
            ranking = [
                work if work in paper.sentences[place].cites else f"{work}#misplaced"
                for work, place in zip(self._named(works), places, strict=True)
            ]
            yield Answer(
                paper.id,
                number,
                ranking,
                {work for context in paper.sentences for work in context.cites},
                len(self._ids),
            )

    def calibration_error(self, best: Best, sentences: Rows) -> float | None:
        shown = [
            (probability, work in context.cites)
            for (_, _, context), judgement in zip(
                self._asked, best.judge(sentences, WORKS_AT_A_PLACE), strict=True
            )
            for work, probability in zip(self._named(judgement.works), judgement.probabilities, strict=True)
            if probability >= LEAST_PROBABILITY
        ]
        return metrics.calibration_error(*map(np.array, zip(*shown, strict=True))) if shown else None

    def _named(self, works: Ints) -> list[str]:
        return [self._ids[work] for work in works]
