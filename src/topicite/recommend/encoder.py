"""Queries and drafts, from text to rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from topicite.arrays import Floats
from topicite.corpus import weighting
from topicite.drafts.draft import Draft
from topicite.recommend.catalogue import Catalogue
from topicite.recommend.embeddings import embedder
from topicite.recommend.lexicon import Lexicon
from topicite.recommend.queries import Query, Rows

_MOST_WORDS = 150  # the ranker learns from abstracts, so a whole draft is cut to its most telling words
_LEAST_ABSTRACT_WORDS = 40
_TITLE = re.compile(r".{1,200}?(?:\n|[.?!] )")


@dataclass(frozen=True)
class Encoder:
    lexicon: Lexicon
    idf: Floats
    catalogue: Catalogue
    embeddings: str | None

    def rows(self, queries: Sequence[Query]) -> Rows:
        """`queries` are all of one kind."""
        whole = queries[0].kind == "paper"
        rows = self._encode([query.text for query in queries], [query.cited for query in queries], whole)
        if whole:
            return rows
        number_of: dict[tuple[str, Sequence[str]], int] = {}
        # A sentence with no draft is its own.
        drafts = [(query.context or query.text, tuple(query.cited)) for query in queries]
        draft_of = np.array([number_of.setdefault(draft, len(number_of)) for draft in drafts])
        texts, cited = zip(*number_of, strict=True)
        return replace(rows, drafts=self._encode(texts, cited, whole=True), draft_of=draft_of)

    def _encode(self, texts: Sequence[str], cited: Sequence[Sequence[str]], whole: bool) -> Rows:
        words, phrases, strangers = self.lexicon.count(
            [_title_twice(text) for text in texts] if whole else texts
        )
        telling = weighting.keep_largest(weighting.scale_columns(words, self.idf), _MOST_WORDS)
        links = weighting.from_lists([self.catalogue.rows(keys) for keys in cited], len(self.catalogue.works))
        vectors = embedder(self.embeddings, download=False)(texts) if self.embeddings else None
        return Rows(words * weighting.binary(telling), phrases, strangers, links, vectors)


def _title_twice(text: str) -> str:
    """A work's title counts twice, and so does what opens a paper's text, if it is as short as a title."""
    title = _TITLE.match(text)
    return f"{title[0]} {text}" if title else text


def whole_text(draft: Draft) -> str:
    return "\n".join([draft.title, *(sentence.text for sentence in draft.sentences)])


def gist(draft: Draft) -> str:
    """What stands for the draft behind each of its sentences."""
    has_abstract = len(draft.abstract.split()) >= _LEAST_ABSTRACT_WORDS
    return f"{draft.title}\n{draft.abstract}" if has_abstract else whole_text(draft)
