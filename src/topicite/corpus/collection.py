"""A collection: the documents that a topic model reads, as raw texts or already counted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from topicite.arrays import Sparse
from topicite.corpus.spelling import column_key
from topicite.corpus.vocabulary import count_parts
from topicite.errors import InputError
from topicite.prose import shortened

_SNIPPET_LENGTH = 200


class Bags(NamedTuple):
    """Documents that someone else has cut into words, which are taken as they are."""

    counts: Sparse
    words: list[str]

    @classmethod
    def of_tokens(cls, documents: Iterable[Iterable[str]]) -> "Bags":
        counts, words = count_parts(documents, iter)
        counts.sum_duplicates()
        return cls(counts, words)

    @classmethod
    def of_matrix(cls, matrix: Any, words: Iterable[str] | None = None) -> "Bags":
        counts = sparse.csr_array(matrix)
        listed = list(map(str, range(counts.shape[-1]) if words is None else words))
        if counts.ndim != 2 or len(listed) != counts.shape[1]:
            raise InputError(
                f"The matrix has shape {counts.shape}, for {len(listed)} words. Give one a column."
            )
        counts.check_format()
        if not np.all((counts.data >= 0) & (counts.data == np.floor(counts.data)) & np.isfinite(counts.data)):
            raise InputError(
                "The matrix has negative, fractional or missing values. Give whole counts of words."
            )
        columns, distinct = count_parts(listed, lambda word: [word])  # a word may be listed twice
        return cls(counts.astype(np.int64) @ columns, distinct)


@dataclass(frozen=True)
class Collection:
    content: list[str] | Bags
    names: list[str]
    columns: dict[str, list[Any]] = field(default_factory=dict)
    """What else the source says of each document, such as `year` or `labels`, by lower-case name."""
    notes: list[str] = field(default_factory=list)
    """How the source was understood, and what was left out."""

    @classmethod
    def of(
        cls, documents: Any, *, names: Sequence[str] | None = None, words: Iterable[str] | None = None
    ) -> "Collection":
        """From texts, from lists of tokens, or from a document-term matrix and the `words` of its columns."""
        content = _content(documents, words)
        size = content.counts.shape[0] if isinstance(content, Bags) else len(content)
        if names is not None and len(names) != size:
            raise InputError(f"There are {len(names)} names for {size} documents. Give one name each.")
        return cls(content, list(map(str, range(size) if names is None else names)))

    def __len__(self) -> int:
        return len(self.names)

    def column(self, names: Sequence[str]) -> list[Any]:
        """The first of these that is there and has a value, whatever its letter case and punctuation."""
        for name in names:
            values = self.columns.get(column_key(name), [])
            if any(value not in (None, "", []) for value in values):
                return values
        others = f"Name one of these as --target: {', '.join(self.columns)}."
        cure = others if self.columns else "Give a table, a bibliography, or a folder for each label."
        raise InputError(f"The documents have no {names[0]!r} to learn from. {cure}")

    def snippets(self) -> list[str]:
        """How each document starts; empty for counted ones, whose order of words is unknown."""
        if isinstance(self.content, Bags):
            return [""] * len(self)
        starts = (" ".join(text[: 2 * _SNIPPET_LENGTH].split()) for text in self.content)
        return [shortened(start, _SNIPPET_LENGTH) for start in starts]


def _content(documents: Any, words: Iterable[str] | None) -> list[str] | Bags:
    if isinstance(documents, Bags):
        return documents
    if sparse.issparse(documents) or (isinstance(documents, np.ndarray) and documents.dtype.kind in "biuf"):
        return Bags.of_matrix(documents, words)
    if isinstance(documents, str | bytes) or hasattr(documents, "columns"):
        raise InputError(
            f"Documents cannot be one {type(documents).__name__}. Give a list of texts, or a Path."
        )
    listed = list(documents)
    if all(isinstance(document, str) for document in listed):
        return listed
    for number, document in enumerate(listed):
        if not _is_tokens(document) and not isinstance(document, str):
            raise InputError(
                f"Document {number} is {shorten(repr(document), 40)}. Give a text or a list of words."
            )
    if any(isinstance(document, str) for document in listed):
        raise InputError("Some documents are texts and some are lists of words. Give all in one form.")
    return Bags.of_tokens(listed)


def _is_tokens(document: Any) -> bool:
    return isinstance(document, list | tuple | np.ndarray) and all(isinstance(word, str) for word in document)
