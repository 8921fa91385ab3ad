"""The one tokenizer: text to words, and words to the terms that are counted."""

import unicodedata
from dataclasses import dataclass
from itertools import pairwise

import regex
import Stemmer

from topicite.corpus.stop_words import LANGUAGE_CODES, stop_words
from topicite.errors import InputError
from topicite.files.reading import mended

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_WORD = regex.compile(rf"({_UNSPACED}+)|([[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]{{2,}})", regex.VERSION1)
_CHARACTER = regex.compile(r"\X")
_FOLD_ASCII = bytes(code if code > 127 or chr(code).isalnum() else ord(" ") for code in range(256)).lower()
_LONGEST_WORD = 60  # longer runs are hashes and encoded data
_STEMMED_LANGUAGES = frozenset(Stemmer.algorithms())


@dataclass(frozen=True)
class Tokenizer:
    """Lower-case runs of two or more letters or digits, less stop words.

    Scripts written without spaces are cut into overlapping pairs of characters. No word spans two
    `chunks`, which lets `Vocabulary` tokenize each distinct chunk only once.
    """

    language: str = "english"
    """Chooses the stop words and the stemmer; "none" has neither."""
    stem: bool = True
    numbers: bool = False
    """Whether words of digits alone count. They find "PEP 484", but make poor topics."""

    def __post_init__(self) -> None:
        if self.language not in LANGUAGE_CODES:
            raise InputError(f"Unknown language {self.language!r}. Choose from: {', '.join(LANGUAGE_CODES)}.")

    def words(self, text: str) -> list[str]:
        if text.isascii():
            return self._counted(list(map(bytes.decode, chunks(text))))
        return [word for chunk in chunks(text) for word in self.words_of_chunk(chunk)]

    def words_of_chunk(self, chunk: bytes) -> list[str]:
        if chunk.isascii():
            return self._counted([chunk.decode()])
        common, found = stop_words(self.language), []
        for unspaced, word in _WORD.findall(_normalized(chunk.decode())):
            if unspaced:
                found += [pair for pair in _character_pairs(unspaced) if pair not in common]
            else:
                found += self._counted([word])
        return found

    def _counted(self, words: list[str]) -> list[str]:
        common = stop_words(self.language)
        return [
            word
            for word in words
            if word not in common and 2 <= len(word) <= _LONGEST_WORD and (self.numbers or not word.isdigit())
        ]

    def stems(self, words: list[str]) -> list[str]:
        if not self.stem or self.language not in _STEMMED_LANGUAGES:
            return words
        return Stemmer.Stemmer(self.language, 0).stemWords(words)  # one each time: they are not thread-safe

    def terms(self, text: str) -> list[str]:
        return self.stems(self.words(text))


def chunks(text: str) -> list[bytes]:
    """The text cut at ASCII spaces and punctuation, many times faster than a regular expression could."""
    return text.encode(errors="replace").translate(_FOLD_ASCII).split()


def _normalized(text: str) -> str:
    return unicodedata.normalize("NFKC", mended(text)).lower().replace("\xad", "")


def _character_pairs(run: str) -> list[str]:
    characters = _CHARACTER.findall(run)
    return [first + second for first, second in pairwise(characters)] or characters
