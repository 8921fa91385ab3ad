"""What is asked of a library: as text, and as the rows that models score."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias, TypeVar, get_args

import numpy as np

from topicite.arrays import Floats, Ints, Mask, Sparse
from topicite.corpus.weighting import binary, row_sizes, sublinear
from topicite.errors import InputError
from topicite.topics.checks import check_threads
from topicite.topics.threads import Threads, one_blas_thread

Answer = TypeVar("Answer")
Kind: TypeAlias = Literal["paper", "sentence"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_SCORES_AT_ONCE = 300_000
_LARGEST_REUSED_BLOCK = 31 * 2**20


@dataclass(frozen=True)
class Query:
    text: str
    kind: Kind = "paper"
    """For a paper: which works should it cite? For a sentence: which work belongs here?"""
    context: str = ""
    """The title and abstract of a sentence's draft."""
    cited: Sequence[str] = ()
    """Keys of the works that the draft cites elsewhere."""

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f'The kind of a query is "paper" or "sentence", not {self.kind!r}.')

    @property
    def form(self) -> tuple[Kind, bool]:
        """Its kind, and whether it has a draft. Queries of one form can be ranked together."""
        return self.kind, self.kind == "sentence" and bool(self.context)


@dataclass(frozen=True, eq=False)
class Rows:
    """Queries of one kind, a row each."""

    kind: Kind
    words: Sparse
    phrases: Sparse
    strangers: Ints
    cited: Sparse
    embeddings: Floats | None = None
    sentences: Sequence[str] | None = None
    """Their own text, if they are sentences."""
    drafts: "Rows | None" = None
    """Of sentences that have drafts; `draft_of` gives each one's row there. Any other is its own draft."""
    draft_of: Ints | None = None

    @cached_property
    def weighted_words(self) -> Sparse:
        return sublinear(self.words)

    @cached_property
    def weighted_phrases(self) -> Sparse:
        return sublinear(self.phrases)

    @cached_property
    def present_words(self) -> Sparse:
        return binary(self.words)

    @cached_property
    def new_words(self) -> Sparse:
        """Those that the draft's gist lacks, which set this sentence apart from the draft's others."""
        present = self.present_words
        return present if self.context is None else present - present * binary(self.context)

    @cached_property
    def context(self) -> Sparse | None:
        """The words of each sentence's draft."""
        return None if self.drafts is None else self.drafts.words[self.draft_of]

    @property
    def answerable(self) -> Mask:
        """Whether each query, or its draft, has a word that the library knows. Embeddings need none."""
        if self.embeddings is not None:
            return row_sizes(self.words) + self.strangers > 0
        return row_sizes(self.words if self.drafts is None else self.words + self.context) > 0

    def __len__(self) -> int:
        return self.words.shape[0]

    def __getitem__(self, rows: Ints) -> "Rows":
        if np.array_equal(rows, np.arange(len(self))):
            return self
        drafts, draft_of = None, None
        if self.drafts is not None and self.draft_of is not None:
            used, draft_of = np.unique(self.draft_of[rows], return_inverse=True)
            drafts = self.drafts[used]
        embeddings = None if self.embeddings is None else self.embeddings[rows]
        return Rows(
            self.kind,
            self.words[rows],
            self.phrases[rows],
            self.strangers[rows],
            self.cited[rows],
            embeddings,
            None if self.sentences is None else [self.sentences[row] for row in rows],
            drafts,
            draft_of,
        )

    def batches(self, works: int) -> list[Ints]:
        """Row numbers, in groups that share drafts and are small enough for dense scores to stay in cache."""
        rows = np.arange(len(self)) if self.draft_of is None else np.argsort(self.draft_of, kind="stable")
        size = int(np.clip(_SCORES_AT_ONCE // works, 8, 256))
        return [rows[start : start + size] for start in range(0, len(rows), size)]


def in_batches(queries: Rows, works: int, answer: Callable[[Rows], Iterable[Answer]]) -> list[Answer]:
    """One answer for each query, in order, from batches that run on every core."""
    answers: dict[int, Answer] = {}

    def run(rows: Ints) -> None:
        answers.update(list(zip(rows, answer(queries[rows]), strict=True)))

    # Once it has freed so large a block, glibc keeps a batch's memory for the next, which halves the time.
    np.empty(_LARGEST_REUSED_BLOCK, np.uint8)
    batches = queries.batches(works)
    with Threads(check_threads(None)) as threads, one_blas_thread() if len(batches) > 1 else nullcontext():
        threads.each_reporting(run, batches, "Ranking")
    return [answers[row] for row in range(len(queries))]


class Ranking(NamedTuple):
    """One query's works, best first."""

    works: Ints
    scores: Floats


def order_of(works: Ints, scores: Floats, top: int) -> Ints:
    """Positions of the `top` finite scores, best first. Ties go to the earlier work."""
    return np.lexsort((works, -scores))[: min(top, np.count_nonzero(scores > -np.inf))]
