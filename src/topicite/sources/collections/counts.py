"""The formats of older topic-model tools: LDA-C, UCI bag-of-words and GibbsLDA++."""

import re
from pathlib import Path

import numpy as np
from scipy import sparse

from topicite.arrays import Ints
from topicite.corpus.collection import Bags
from topicite.errors import InputError
from topicite.files.reading import read_text

MAX_EMPTY_DOCUMENTS = 10**6
"""A UCI file can announce any number of them in a few bytes, and each costs a row."""

_LDA_C_LINE = re.compile(r"\s*\d{1,9}(?:\s++\d{1,9}+:\d{1,9}+)*+\s*", re.ASCII)
_UCI_LINE = re.compile(r"\s*\d{1,9}\s+\d{1,9}\s+\d{1,9}\s*", re.ASCII)
_NUMBER_LINE = re.compile(r"\s*\d{1,12}\s*", re.ASCII)


def read_lda_c(path: Path, lines: list[str], vocabulary: Path | None) -> Bags:
    """A line a document: its number of distinct words, then `word:count` pairs, with words from 0."""
    numbered = _filled(lines)
    for number, line in numbered:
        if not _LDA_C_LINE.fullmatch(line) or int(line.split(None, 1)[0]) != line.count(":"):
            raise InputError(
                f"{path}, line {number}: not LDA-C. Write the number of pairs, then that many word:count "
                "pairs of whole numbers, as in '2 0:3 7:1'."
            )
    sizes = np.array([line.count(":") for _, line in numbered], np.int64)
    numbers = _numbers([line.replace(":", " ") for _, line in numbered])
    pairs = np.delete(numbers, np.cumsum(2 * sizes + 1) - 2 * sizes - 1).reshape(-1, 2)
    documents = np.repeat(np.arange(len(sizes)), sizes)
    columns, words = _words(path, vocabulary, pairs[:, 0], first=0)
    return Bags.of_matrix(
        sparse.csr_array((pairs[:, 1], (documents, columns)), (len(sizes), len(words))), words
    )


def read_uci(path: Path, lines: list[str], vocabulary: Path | None) -> Bags:
    """The numbers of documents, words and entries; then `document word count` lines, both from 1."""
    numbered = _filled(lines)
    if len(numbered) < 3 or not all(_NUMBER_LINE.fullmatch(line) for _, line in numbered[:3]):
        raise InputError(
            f"{path}: not UCI. Start with three lines: the numbers of documents, words and entries."
        )
    (n_documents, n_words, n_entries), body = (int(line) for _, line in numbered[:3]), numbered[3:]
    if n_documents > len(body) + MAX_EMPTY_DOCUMENTS:
        raise InputError(
            f"{path}: announces {n_documents:,} documents for {len(body):,} entries. Renumber them."
        )
    for number, line in body:
        if not _UCI_LINE.fullmatch(line):
            raise InputError(
                f"{path}, line {number}: not UCI. Write three whole numbers: document, word, count."
            )
    if len(body) != n_entries:
        raise InputError(
            f"{path}: announces {n_entries:,} entries but has {len(body):,}. Copy the file again."
        )
    documents, columns, counts = _numbers([line for _, line in body]).reshape(-1, 3).T
    outside = (documents < 1) | (documents > n_documents) | (columns < 1) | (columns > n_words)
    if outside.any():
        raise InputError(
            f"{path}, line {body[outside.argmax()][0]}: out of range. Number documents from 1 to "
            f"{n_documents} and words from 1 to {n_words}."
        )
    columns, words = _words(path, vocabulary, columns, first=1)
    return Bags.of_matrix(
        sparse.csr_array((counts, (documents - 1, columns)), (n_documents, len(words))), words
    )


def read_gibbslda(path: Path, lines: list[str]) -> Bags:
    """The number of documents, then a line of tokens for each."""
    filled = _filled(lines)
    if filled and _NUMBER_LINE.fullmatch(filled[0][1]):
        start, announced = filled[0][0], int(filled[0][1])
        # A blank line is an empty document only if the count says so.
        for documents in (lines[start:], [line for _, line in filled[1:]]):
            if len(documents) == announced:
                return Bags.of_tokens(map(str.split, documents))
    raise InputError(
        f"{path}, line 1: in GibbsLDA++'s format this is the number of documents, {max(len(filled) - 1, 0)}. "
        "Correct it, or pass --input-format lines if each line is a text."
    )


def _filled(lines: list[str]) -> list[tuple[int, str]]:
    return [(number, line) for number, line in enumerate(lines, 1) if line and not line.isspace()]


def _numbers(lines: list[str]) -> Ints:
    return np.fromstring(" ".join(lines), np.int64, sep=" ")


def _words(path: Path, vocabulary: Path | None, numbers: Ints, first: int) -> tuple[Ints, list[str]]:
    """A column for each of a file's word numbers, and the word of each column."""
    used, columns = np.unique(numbers, return_inverse=True)
    if vocabulary is None:
        return columns, list(map(str, used.tolist()))
    words = [line.strip() for line in read_text(vocabulary).strip().splitlines()]
    if (needed := used.max(initial=0) - first + 1) > len(words):
        raise InputError(
            f"{vocabulary}: lists {len(words):,} words, but {path} uses {needed:,}. Check --vocabulary."
        )
    return columns, [words[number - first] for number in used.tolist()]


def vocabulary_beside(path: Path) -> Path | None:
    """The word list that goes with a file of counts, under the names that the usual tools give it."""
    name = path.name.removesuffix(".gz")
    stem = Path(name).stem
    names = [
        name.replace("docword", "vocab"),
        f"{name}.vocab",
        f"{stem}.vocab",
        f"{stem}.tokens",
        "vocab.txt",
    ]
    found = (path.with_name(each + ending) for each in names if each != name for ending in ("", ".gz"))
    return next((each for each in found if each.is_file()), None)
