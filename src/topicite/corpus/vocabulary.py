"""Texts to a matrix of term counts, and back to real words."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import count
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from topicite.arrays import Ints, Sparse
from topicite.corpus.tokens import Tokenizer, chunks
from topicite.storage import State

Whole = TypeVar("Whole")
Part = TypeVar("Part")


@dataclass(frozen=True)
class Vocabulary:
    tokenizer: Tokenizer
    terms: list[str]
    """What each column counts: a stem, unless stemming is off."""
    words: list[str]
    """What each column is shown as: the commonest word with that stem."""

    @classmethod
    def learn(cls, texts: Iterable[str], tokenizer: Tokenizer) -> tuple["Vocabulary", Sparse]:
        """The vocabulary of `texts`, in alphabetical order, and their counts. Empty texts keep their row."""
        counts, words = _count_words(texts, tokenizer)
        stems, totals = tokenizer.stems(words), counts.sum(axis=0)
        commonest = {stem: word for _, stem, word in sorted(zip(totals.tolist(), stems, words, strict=True))}
        terms = sorted(commonest)
        vocabulary = cls(tokenizer, terms, [commonest[term] for term in terms])
        return vocabulary, vocabulary._by_term(counts, stems)

    def count(self, texts: Iterable[str]) -> Sparse:
        """Texts x terms. Terms outside the vocabulary are left out."""
        counts, words = _count_words(texts, self.tokenizer)
        return self._by_term(counts, self.tokenizer.stems(words))

    def columns_of_words(self, words: list[str]) -> Sparse:
        """Words x terms. One of the vocabulary's own words is taken as it is; any other is tokenized."""
        own = {word: column for column, word in enumerate(self.words)}
        others = self.count("" if word in own else word for word in words)
        return others + _ones_where_known([own.get(word, -1) for word in words], len(self))

    def select(self, columns: Ints) -> "Vocabulary":
        """The vocabulary of `counts[:, columns]`."""
        return Vocabulary(self.tokenizer, [self.terms[i] for i in columns], [self.words[i] for i in columns])

    @cached_property
    def column_of(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    def __len__(self) -> int:
        return len(self.terms)

    def state(self) -> dict[str, Any]:
        return {"tokenizer": asdict(self.tokenizer), "terms": self.terms, "words": self.words}

    @classmethod
    def from_state(cls, state: State) -> "Vocabulary":
        return cls(Tokenizer(**state["tokenizer"]), state["terms"], state["words"])

    def _by_term(self, word_counts: Sparse, stems: list[str]) -> Sparse:
        column_of = self.column_of
        counts = word_counts @ _ones_where_known([column_of.get(stem, -1) for stem in stems], len(self))
        counts.sort_indices()
        return counts


def _count_words(texts: Iterable[str], tokenizer: Tokenizer) -> tuple[Sparse, list[str]]:
    text_chunks, distinct_chunks = count_parts(texts, chunks)
    chunk_words, words = count_parts(distinct_chunks, tokenizer.words_of_chunk)
    return text_chunks @ chunk_words, words


def count_parts(
    wholes: Iterable[Whole], split: Callable[[Whole], Iterable[Part]]
) -> tuple[Sparse, list[Part]]:
    """Wholes x distinct parts, with an entry for each occurrence, and the parts in order of appearance."""
    number_of: dict[Part, int] = defaultdict(count().__next__)
    numbers, ends = array("i"), [0]
    for whole in wholes:
        numbers.fromlist(list(map(number_of.__getitem__, split(whole))))
        ends.append(len(numbers))
    return _ones_at(np.frombuffer(numbers, np.int32), np.array(ends), len(number_of)), list(number_of)


def _ones_where_known(column_of_row: list[int], width: int) -> Sparse:
    columns = np.array(column_of_row, np.int32)
    known = columns >= 0
    return _ones_at(columns[known], np.append(0, np.cumsum(known)), width)


def _ones_at(columns: Ints, row_ends: Ints, width: int) -> Sparse:
    row_ends = row_ends.astype(np.int32 if len(columns) < 2**31 else np.int64)
    return sparse.csr_array((np.ones(len(columns), np.int32), columns, row_ends), (len(row_ends) - 1, width))
