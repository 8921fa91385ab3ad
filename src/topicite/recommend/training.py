"""Everything that a library learns from its works, and how much of it a change of works can keep."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from topicite import progress
from topicite.arrays import Ints
from topicite.corpus.tokens import Tokenizer
from topicite.corpus.work import Work
from topicite.errors import InputError
from topicite.recommend.best import Best
from topicite.recommend.candidates import Panel
from topicite.recommend.embeddings import embedder
from topicite.recommend.index import Index, summary_of
from topicite.recommend.lexicon import Lexicon
from topicite.recommend.scope import Scope
from topicite.recommend.signals.latent import Embeddings, RbmTopics
from topicite.recommend.signals.own_text import OwnText
from topicite.recommend.topics import Topics
from topicite.storage import State
from topicite.topics.checks import check_whole

_LEAST_WORKS_TO_UPDATE = 1000  # fewer retrain in a moment
_MOST_UNTRAINED_SHARE = 0.1


@dataclass(frozen=True)
class Settings:
    language: str = "english"
    seed: int = 0
    embeddings: str | None = None

    @classmethod
    def of(cls, language: str, seed: int, embeddings: str | Path | None) -> "Settings":
        if embeddings and Path(embeddings).is_dir():
            embeddings = Path(embeddings).resolve()  # the library will be opened from other folders
        return cls(language, check_whole("seed", seed, 0, 2**64 - 1), str(embeddings) if embeddings else None)

    @property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.language, numbers=True)


@dataclass(frozen=True)
class Trained:
    lexicon: Lexicon
    best: Best
    topics: Topics
    scope: Scope
    untrained_works: int = 0
    """How many works were added, changed or removed since the models were last trained."""

    def state(self) -> dict[str, Any]:
        parts = {name: getattr(self, name).state() for name in ("lexicon", "best", "topics")}
        return parts | {"scope": vars(self.scope), "untrained_works": self.untrained_works}

    @classmethod
    def from_state(cls, state: State) -> "Trained":
        lexicon, best = Lexicon.from_state(state["lexicon"]), Best.from_state(state["best"])
        return cls(
            lexicon,
            best,
            Topics.from_state(state["topics"]),
            Scope(**state["scope"]),
            state["untrained_works"],
        )


def index_of(works: Sequence[Work], settings: Settings) -> Index:
    if not any(work.citable and (work.title or work.abstract or work.text) for work in works):
        raise InputError(
            "The sources hold no work that could be cited. Add a bibliography, such as refs.bib."
        )
    with progress.step("Counting words"):
        return Index.of(works, settings.tokenizer)


def train(
    works: Sequence[Work], settings: Settings, earlier: tuple[Sequence[Work], Trained] | None = None
) -> Trained:
    """With an `earlier` state, a small change to a large library retrains nothing."""
    index = index_of(works, settings)
    old_works, old = earlier or ([], None)
    old_row = _unchanged_rows(works, old_works)
    if settings.embeddings:
        index = _with_embeddings(
            index, works, settings.embeddings, old.best.panel.find(Embeddings) if old else None, old_row
        )
    changed = max(len(works), len(old_works)) - int(np.count_nonzero(old_row >= 0))
    untrained = changed + (old.untrained_works if old else 0)
    if old and len(works) >= _LEAST_WORKS_TO_UPDATE and untrained <= _MOST_UNTRAINED_SHARE * len(works):
        best = _adapted(old, index, _rows_by_id(works, old_works), settings.seed)
    else:
        best, untrained = Best.learn(index, settings.seed), 0
    # Topics that the user has named are the user's work, and outlast any change.
    if old and (best.rankers is old.best.rankers or any(old.topics.given_names.values())):
        topics = old.topics.adapted(index)
    else:
        topics = Topics.learn(index, settings.seed)
    return Trained(
        index.lexicon, best, topics, Scope.learn(index, best.panel.get(OwnText), settings.seed), untrained
    )


def _adapted(old: Trained, index: Index, old_row: Ints, seed: int) -> Best:
    column_of = old.lexicon.vocabulary.column_of
    old_term = np.array([column_of.get(term, -1) for term in index.lexicon.vocabulary.terms])
    rbm = old.best.panel.get(RbmTopics).model.adapted(index.words.own, old_term, old_row)
    return replace(old.best, panel=Panel.learn(index, seed, ready=[RbmTopics(rbm)]))


def _rows_by_id(works: Sequence[Work], old_works: Sequence[Work]) -> Ints:
    row_of = {work.id: row for row, work in enumerate(old_works)}
    return np.array([row_of.get(work.id, -1) for work in works])


def _unchanged_rows(works: Sequence[Work], old_works: Sequence[Work]) -> Ints:
    rows = zip(works, _rows_by_id(works, old_works).tolist(), strict=True)
    return np.array([row if row >= 0 and old_works[row] == work else -1 for work, row in rows])


def _with_embeddings(
    index: Index, works: Sequence[Work], model: str, old: Embeddings | None, old_row: Ints
) -> Index:
    embed, new = embedder(model, download=True), np.flatnonzero(old_row < 0)
    vectors = embed([f"{works[row].title}. {summary_of(works[row])}" for row in new.tolist()])
    if old and len(new) < len(works):
        kept = old.own[old_row]
        kept[new] = vectors
        vectors = kept
    return replace(index, embeddings=vectors, embed=embed)
