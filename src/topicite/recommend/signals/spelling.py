"""What a sentence and a title share below the level of words, which counts most in a library with no links.

"preregistered" has fragments of "Pre-registration", and "LDA" the initials of "Latent Dirichlet Allocation".
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np

from topicite.arrays import Floats, Ints, Sparse
from topicite.corpus.stop_words import stop_words
from topicite.corpus.weighting import (
    binary,
    column_sizes,
    from_entries,
    inverse_frequencies,
    scale_columns,
    scale_rows,
    sublinear,
    transposed,
)
from topicite.recommend.index import Index
from topicite.recommend.lexicon import count_listed
from topicite.recommend.queries import Rows
from topicite.recommend.scoring import cosine_postings, match
from topicite.recommend.signals.base import Evidence, Signal

_WORD = re.compile(r"[^\W_]+")
_ACRONYM = re.compile(r"\b([A-Z][A-Za-z]{1,8}[A-Z])s?\b", re.ASCII)  # also amid Chinese, which has no spaces
_FRAGMENT, _INITIALS = 4, 3
"""Characters in a run. Runs of three initials also meet an acronym that strays from the title at one end."""


@dataclass(frozen=True)
class Spelling(Signal):
    fragment_codes: Ints
    fragments: Sparse
    initial_codes: Ints
    initials: Sparse

    @classmethod
    def learn(cls, index: Index, seed: int) -> Self:
        language = index.lexicon.vocabulary.tokenizer.language
        headings = [_spaced(f"{title} {byline}") for title, byline in index.headings]
        fragment_codes, fragments = _all_runs(headings, _FRAGMENT)
        initial_codes, initials = _all_runs(
            [_initials(title, language) for title, _ in index.headings], _INITIALS
        )
        idf = inverse_frequencies(fragments)
        # Citing sentences are better evidence, so spelling fades as they add up.
        weight = 1 / (1 + index.sentence_links.nnz / max(index.citable.sum(), 1))
        return cls(
            fragment_codes,
            cosine_postings(fragments, idf * np.float32(weight / idf.max(initial=1))),
            initial_codes,
            transposed(scale_columns(binary(initials), weight * column_sizes(initials) ** -0.3)),
        )

    def measure(self, queries: Rows) -> Evidence:
        if queries.sentences is None:
            return {}
        return {
            "fragments": self._cosines([*map(_spaced, queries.sentences)]),
            "fragments of names": self._cosines([*map(_names, queries.sentences)]),
            "initials": match(self.known_initials(queries.sentences), self.initials),
        }

    def known_initials(self, sentences: Sequence[str]) -> Sparse:
        acronyms = ["\n".join(_ACRONYM.findall(sentence)).lower() for sentence in sentences]
        return binary(_known_runs(acronyms, _INITIALS, self.initial_codes))

    def _cosines(self, texts: list[str]) -> Floats:
        """As if all of a text's fragments were rare. Against the best match, chance ones would count too."""
        counts = sublinear(_known_runs(texts, _FRAGMENT, self.fragment_codes))
        return match(scale_rows(counts, np.array([*map(len, texts)]) ** -0.5), self.fragments)


def abbreviations(sentence: str, title: str, language: str) -> list[str]:
    """The sentence's acronyms that are wholly initials of the title."""
    initials = _initials(title, language)
    return [acronym for acronym in dict.fromkeys(_ACRONYM.findall(sentence)) if acronym.lower() in initials]


def spelt_alike(words: Sequence[str], title: str) -> list[str]:
    """The words that have most of their fragments in the title."""
    distinct = list(dict.fromkeys(words))
    rows, codes = _runs([_spaced(word) for word in distinct], _FRAGMENT)
    shared = np.isin(codes, _runs([_spaced(title)], _FRAGMENT)[1])
    return list(compress(distinct, np.bincount(rows, shared - 0.5, len(distinct)) > 0))


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.lower()))} "


def _names(sentence: str) -> str:
    """The words that have a capital, but for the first."""
    return _spaced(" ".join(word for word in _WORD.findall(sentence)[1:] if not word.islower()))


def _initials(title: str, language: str) -> str:
    """With the stop words and without, since acronyms are made both ways."""
    words, common = _WORD.findall(title.lower()), stop_words(language)
    return "".join([*(word[0] for word in words), " ", *(word[0] for word in words if word not in common)])


def _all_runs(texts: Sequence[str], length: int) -> tuple[Ints, Sparse]:
    rows, codes = _runs(texts, length)
    listed, columns = np.unique(codes, return_inverse=True)
    return listed, from_entries(rows, columns, (len(texts), len(listed)))


def _known_runs(texts: Sequence[str], length: int, listed: Ints) -> Sparse:
    return count_listed(*_runs(texts, length), listed, len(texts))


def _runs(texts: Sequence[str], length: int) -> tuple[Ints, Ints]:
    """The text and a code of every run of so many characters. A code has 16 bits for each."""
    characters = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32).astype(np.int64)
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    starts = np.flatnonzero(rows[: 1 - length] == rows[length - 1 :])
    places = np.arange(length)
    return rows[starts], characters[starts[:, None] + places] @ 2 ** (16 * places)
