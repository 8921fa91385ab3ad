"""Training queries from a library's own papers, each asked of the library as it was before that paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from topicite import progress
from topicite.arrays import Floats, Ints, Mask, Sparse
from topicite.corpus.weighting import row_sizes, scale_columns, scale_rows, with_values
from topicite.recommend.candidates import Panel
from topicite.recommend.index import Index
from topicite.recommend.priors import WEIGHTS
from topicite.recommend.queries import Kind, Rows

_LEAST_CITING_PAPERS = 20
_MOST_FOLDS = 5
_FOLD_BUDGET = 200_000  # works and links over all folds, each of which trains its own signals
_MOST_PAPERS, _MOST_PAPERS_A_FOLD, _MOST_SENTENCES = 1500, 600, 6000
_DRAFTS_WITH_CITATIONS = 0.25


class Lesson(NamedTuple):
    """Queries x candidates."""

    features: Floats
    allowed: Mask
    right: Mask

    @classmethod
    def joined(cls, lessons: Sequence["Lesson"]) -> "Lesson | None":
        return cls(*(np.concatenate(parts) for parts in zip(*lessons, strict=True))) if lessons else None

    def only(self, queries: Mask) -> "Lesson":
        return Lesson(self.features[queries], self.allowed[queries], self.right[queries])


@dataclass(frozen=True)
class Fold:
    """The papers `citing_papers[start:end]` ask; only what came before `start` answers."""

    start: int
    end: int
    share: float
    """Its part of the budget of sentences."""

    def lessons(self, index: Index, seed: int) -> dict[Kind, list[Lesson]]:
        visible = index.visible_before(self.start)
        if not (visible & index.citable).any():
            return {"paper": [], "sentence": []}
        panel, rng = Panel.learn(index.only(visible), seed), np.random.default_rng([seed, self.start])
        papers = rng.permutation(index.citing_papers[self.start : self.end])[:_MOST_PAPERS_A_FOLD]
        links = scale_columns(index.links[papers], panel.citable)
        drafts = _as_drafts(index, papers, _some_of(links, rng))
        sentences, draft_of = _sentences_of(index, papers, int(self.share * _MOST_SENTENCES), rng)
        return {
            "paper": _ask(panel, drafts, links),
            "sentence": _ask(
                panel,
                _as_sentences(index, sentences, drafts, draft_of),
                scale_columns(index.sentence_links[sentences], panel.citable),
            ),
        }


def folds_of(index: Index) -> list[Fold]:
    """More folds keep each query's library closer to today's; a large library needs only one."""
    papers = len(index.citing_papers)
    if papers < _LEAST_CITING_PAPERS:
        return []
    size = len(index.years) + index.links.nnz + index.sentence_links.nnz
    count = int(np.clip(min(_FOLD_BUDGET // size, papers // _LEAST_CITING_PAPERS), 1, _MOST_FOLDS))
    asked = min(int(papers * min(0.15 + 0.1 * count, 0.5)), _MOST_PAPERS)
    edges = np.linspace(papers - asked, papers, count + 1).astype(int).tolist()
    return [Fold(start, end, 1 / count) for start, end in pairwise(edges)]


def _some_of(links: Sparse, rng: np.random.Generator) -> Sparse:
    """Some drafts cite half of their references already. Those are then neither asked for nor offered."""
    half = with_values(links, links.data * (rng.random(links.nnz) < 0.5))
    return scale_rows(half, rng.random(links.shape[0]) < _DRAFTS_WITH_CITATIONS)


def _sentences_of(index: Index, papers: Ints, most: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
    position = np.full(len(index.years), -1)
    position[papers] = np.arange(len(papers))
    sentences = rng.permutation(np.flatnonzero(position[index.sentence_paper] >= 0))[:most]
    return sentences, position[index.sentence_paper[sentences]]


def _as_drafts(index: Index, papers: Ints, cited: Sparse) -> Rows:
    words, phrases = (fields.as_query[papers] for fields in (index.words, index.phrases))
    embeddings = None if index.embeddings is None else index.embeddings[papers]
    return Rows("paper", words, phrases, np.zeros(len(papers), int), cited, embeddings)


def _as_sentences(index: Index, sentences: Ints, drafts: Rows, draft_of: Ints) -> Rows:
    words, phrases = index.words.sentences[sentences], index.phrases.sentences[sentences]
    texts = [index.sentences[row] for row in sentences]
    embeddings = None if index.embed is None else index.embed(texts)
    strangers, cited = np.zeros(len(sentences), int), drafts.cited[draft_of]
    return Rows("sentence", words, phrases, strangers, cited, embeddings, texts, drafts, draft_of)


def _ask(panel: Panel, queries: Rows, answers: Sparse) -> list[Lesson]:
    answers = answers - answers * queries.cited
    useful = np.flatnonzero((answers.sum(axis=1) > 0) & (row_sizes(queries.words) > 0))
    queries, answers, lessons = queries[useful], answers[useful], []
    for rows in progress.track(queries.batches(len(panel.citable)), "Asking the library's own papers"):
        works, allowed, features = panel.candidates(queries[rows], list(WEIGHTS[queries.kind]))
        right, given = (
            np.take_along_axis(matrix[rows].toarray() > 0, works, axis=1)
            for matrix in (answers, queries.cited)
        )
        lessons.append(Lesson(features.astype(np.float16), allowed & ~given, right))
    return lessons
