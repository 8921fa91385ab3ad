"""Which words of a collection a topic model counts."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from topicite.arrays import Ints, Sparse
from topicite.corpus.collection import Bags, Collection
from topicite.corpus.tokens import Tokenizer
from topicite.corpus.vocabulary import Vocabulary
from topicite.errors import InputError

_AS_GIVEN = Tokenizer("none", stem=False, numbers=True)


@dataclass(frozen=True)
class Counting:
    language: str = "english"
    stem: bool = True
    stop_words: Iterable[str] = ()
    """Left out, in all their forms, besides the language's own. One text is split at its spaces."""
    min_documents: int | None = None
    """Rarer words are left out. By default 1 for counted documents; for texts 1 more a hundred, up to 5."""
    max_share: float = 1.0
    """Words in a larger share of the documents are left out."""
    max_words: int | None = None
    """Only this many of the commonest words are kept."""

    def __post_init__(self) -> None:
        words = self.stop_words.split() if isinstance(self.stop_words, str) else self.stop_words
        object.__setattr__(self, "stop_words", tuple(words))  # an iterator would serve only one fit
        for name in ("min_documents", "max_words"):
            if (value := getattr(self, name)) is not None and not (
                isinstance(value, Integral) and int(value) > 0
            ):
                raise InputError(f"{name} is {value!r}. Give a whole number from 1.")
        if not 0 < self.max_share <= 1:
            raise InputError(f"max_share is {self.max_share!r}. Give a share above 0 and up to 1.")

    def learn(self, collection: Collection) -> tuple[Vocabulary, Sparse]:
        """The vocabulary, and documents x its words. Every document keeps its row."""
        if isinstance(collection.content, Bags):
            counts, words = collection.content
            vocabulary, least = Vocabulary(_AS_GIVEN, words, words), self.min_documents or 1
        else:
            vocabulary, counts = Vocabulary.learn(collection.content, Tokenizer(self.language, self.stem))
            least = self.least_documents(len(collection))
        spread = np.bincount(counts.indices, minlength=len(vocabulary))
        kept = self.kept_columns(vocabulary, spread, counts.sum(axis=0), len(collection), least)
        return vocabulary.select(kept), counts[:, kept]

    def least_documents(self, n_texts: int) -> int:
        return self.min_documents or min(5, 1 + n_texts // 100)

    def kept_columns(
        self, vocabulary: Vocabulary, spread: Ints, totals: Ints, n_documents: int, least: int
    ) -> Ints:
        """`spread` has each term's number of documents, and `totals` its number of tokens."""
        wanted = (spread >= least) & (spread <= self.max_share * n_documents)
        wanted[vocabulary.columns_of_words(list(self.stop_words)).indices] = False
        kept = np.flatnonzero(wanted)
        if not len(kept):
            raise InputError(
                f"No word is left in these {n_documents:,} documents, of {len(vocabulary):,} that "
                f"are not stop words: a word must be in at least {least} and at most "
                f"{100 * self.max_share:g}% of them. "
                "Check the input and the language, or loosen these limits."
            )
        commonest_first = np.argsort(-totals[kept], kind="stable")
        return np.sort(kept[commonest_first[: self.max_words]])


def count_known_words(collection: Collection, vocabulary: Vocabulary) -> Sparse:
    """Documents x the vocabulary's words, whichever form the two came in."""
    if isinstance(collection.content, Bags):
        counts, words = collection.content
    elif vocabulary.tokenizer == _AS_GIVEN:
        counts, words = Bags.of_tokens(map(str.split, collection.content))
    else:
        return vocabulary.count(collection.content)
    return counts @ vocabulary.columns_of_words(words)
