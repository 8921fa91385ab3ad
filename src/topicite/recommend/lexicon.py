"""A library's words, and its phrases: pairs of words that follow each other in more than one text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from topicite.arrays import Ints, Sparse
from topicite.corpus.tokens import chunks
from topicite.corpus.vocabulary import Vocabulary, count_parts
from topicite.corpus.weighting import from_entries, row_of_entries, row_sizes
from topicite.storage import State

_UNKNOWN = -1


class Counts(NamedTuple):
    words: Sparse
    phrases: Sparse
    strangers: Ints
    """How many of each text's words the library does not have."""


@dataclass(frozen=True)
class Lexicon:
    vocabulary: Vocabulary
    phrases: Ints
    """Sorted; each is first word x vocabulary size + second word."""

    @classmethod
    def learn(cls, texts: Sequence[str], vocabulary: Vocabulary) -> tuple["Lexicon", Counts]:
        rows, terms = _terms_in_order(texts, vocabulary)
        pairs, occurrences = np.unique(_pairs(rows, terms, len(vocabulary))[1], return_counts=True)
        lexicon = cls(vocabulary, pairs[occurrences >= 2])
        return lexicon, lexicon._counts(rows, terms, len(texts))

    def count(self, texts: Sequence[str]) -> Counts:
        return self._counts(*_terms_in_order(texts, self.vocabulary), len(texts))

    def state(self) -> dict[str, Any]:
        return {"vocabulary": self.vocabulary.state(), "phrases": self.phrases}

    @classmethod
    def from_state(cls, state: State) -> "Lexicon":
        return cls(Vocabulary.from_state(state["vocabulary"]), state["phrases"])

    def _counts(self, rows: Ints, terms: Ints, texts: int) -> Counts:
        known = terms != _UNKNOWN
        return Counts(
            from_entries(rows[known], terms[known], (texts, len(self.vocabulary))),
            count_listed(*_pairs(rows, terms, len(self.vocabulary)), self.phrases, texts),
            np.bincount(rows[~known], minlength=texts),
        )


def count_listed(rows: Ints, codes: Ints, listed: Ints, texts: int) -> Sparse:
    """Texts x the sorted codes `listed`, from the text and the code of each occurrence."""
    columns = np.searchsorted(listed, codes)
    found = columns < len(listed)
    found[found] = listed[columns[found]] == codes[found]
    return from_entries(rows[found], columns[found], (texts, len(listed)))


def _terms_in_order(texts: Sequence[str], vocabulary: Vocabulary) -> tuple[Ints, Ints]:
    """The text and the column of every word, in reading order."""
    text_chunks, distinct_chunks = count_parts(texts, chunks)
    chunk_words, words = count_parts(distinct_chunks, vocabulary.tokenizer.words_of_chunk)
    columns = np.array(
        [vocabulary.column_of.get(stem, _UNKNOWN) for stem in vocabulary.tokenizer.stems(words)], int
    )
    in_order = chunk_words[text_chunks.indices]
    return np.repeat(row_of_entries(text_chunks), row_sizes(in_order)), columns[in_order.indices]


def _pairs(rows: Ints, terms: Ints, width: int) -> tuple[Ints, Ints]:
    joined = (rows[:-1] == rows[1:]) & (terms[:-1] != _UNKNOWN) & (terms[1:] != _UNKNOWN)
    return rows[1:][joined], (terms[:-1] * width + terms[1:])[joined]
