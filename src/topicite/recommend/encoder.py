"""Queries and drafts, from text to rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from topicite.arrays import Floats
from topicite.corpus import weighting
from topicite.drafts.draft import Draft
from topicite.recommend.catalogue import Catalogue
from topicite.recommend.embeddings import embedder
from topicite.recommend.lexicon import Counts, Lexicon
from topicite.recommend.queries import Kind, Query, Rows

_MOST_WORDS = 150  # the ranker learns from abstracts, so a whole draft is cut to its most telling words
_LEAST_ABSTRACT_WORDS = 40
_TITLE = re.compile(r".{1,200}?(?:\n|[.?!] )")


class Encoder:
    def __init__(self, lexicon: Lexicon, idf: Floats, catalogue: Catalogue, embeddings: str | None) -> None:
        self.lexicon, self._idf, self._catalogue, self._embeddings = lexicon, idf, catalogue, embeddings
        # An editor asks of one draft often.
        self.count_paper = lru_cache(maxsize=4)(self._count_paper)
        self._encode_draft = lru_cache(maxsize=4)(lambda text, cited: self._encode("paper", [text], [cited]))

    def rows(self, queries: Sequence[Query]) -> Rows:
        """`queries` are all of one `Query.form`."""
        kind, has_draft = queries[0].form
        rows = self._encode(kind, [query.text for query in queries], [query.cited for query in queries])
        if not has_draft:
            return rows
        number_of: dict[tuple[str, Sequence[str]], int] = {}
        drafts = [(query.context, tuple(query.cited)) for query in queries]
        draft_of = np.array([number_of.setdefault(draft, len(number_of)) for draft in drafts])
        if len(number_of) == 1:
            return replace(rows, drafts=self._encode_draft(*drafts[0]), draft_of=draft_of)
        return replace(rows, drafts=self._encode("paper", *zip(*number_of, strict=True)), draft_of=draft_of)

    def _count_paper(self, text: str) -> Counts:
        return self.lexicon.count([_title_twice(text)])

    def _encode(self, kind: Kind, texts: Sequence[str], cited: Sequence[Sequence[str]]) -> Rows:
        if kind == "paper" and len(texts) == 1:
            words, phrases, strangers = self.count_paper(texts[0])
        else:
            counted = [_title_twice(text) for text in texts] if kind == "paper" else texts
            words, phrases, strangers = self.lexicon.count(counted)
        if weighting.row_sizes(words).max() > _MOST_WORDS:
            telling = weighting.keep_largest(weighting.scale_columns(words, self._idf), _MOST_WORDS)
            words = words * weighting.binary(telling)
        links = weighting.from_lists(list(map(self._catalogue.rows, cited)), len(self._catalogue.works))
        vectors = embedder(self._embeddings, download=False)(texts) if self._embeddings else None
        return Rows(kind, words, phrases, strangers, links, vectors, texts if kind == "sentence" else None)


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
