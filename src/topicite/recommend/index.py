"""A library as matrices, and the same library as it was before some of its papers were written."""

import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from topicite.arrays import Floats, Ints, Mask, Sparse
from topicite.corpus.tokens import Tokenizer
from topicite.corpus.vocabulary import Vocabulary, count_parts
from topicite.corpus.weighting import binary, column_sizes, from_lists, row_sizes, scale_columns, scale_rows
from topicite.corpus.work import Work
from topicite.errors import InputError
from topicite.recommend.lexicon import Lexicon
from topicite.sources.linking.traits import title_of
from topicite.sources.names import family_name

_OPENING_CHARACTERS = 1500  # of a full text, which stand in for a missing abstract
_NAMED_AUTHORS, _LINKED_AUTHORS = 3, 12
_KEY_WORD = re.compile(r"[^\W\d_]{3,}")


class Fields(NamedTuple):
    """Counts of words or of phrases, with a row for each work or for each citing sentence."""

    title: Sparse
    abstract: Sparse
    keywords: Sparse
    sentences: Sparse

    @property
    def as_query(self) -> Sparse:
        return 2 * self.title + self.abstract

    @property
    def own(self) -> Sparse:
        return self.as_query + self.keywords

    def only(self, works: Mask, sentences: Mask) -> "Fields":
        return Fields(*map(scale_rows, self, [works, works, works, sentences]))


@dataclass(frozen=True)
class Index:
    lexicon: Lexicon
    words: Fields
    phrases: Fields
    bodies: Sparse
    names: Sparse
    """The words of a title before its colon, which often name a method or a tool."""
    bylines: Sparse
    """The words of the first authors' family names and of the citation key."""
    headings: list[tuple[str, str]]
    """Each title and byline, as text."""
    sentences: list[str]
    authors: Sparse
    """Works x people."""
    links: Sparse
    sentence_links: Sparse
    sentence_paper: Ints
    years: Ints
    """The median stands for an unknown year."""
    order: Ints
    """The works from first to latest; a hash of the id orders those of one year."""
    citable: Mask
    in_library: Mask
    embeddings: Floats | None = None
    embed: Callable[[Sequence[str]], Floats] | None = None
    """Embeds citing sentences on demand, since training asks for only a few of them."""

    @classmethod
    def of(cls, works: Sequence[Work], tokenizer: Tokenizer) -> "Index":
        headings = [(title_of(work), _byline(work)) for work in works]
        sentences = [context.text for work in works for context in work.contexts]
        lexicon, words, phrases, (bodies, names, bylines) = _count_texts(
            works, headings, sentences, tokenizer
        )
        known_years = [work.year for work in works if work.year] or [0]
        usual_year = int(np.median(known_years))
        years = np.array([work.year or usual_year for work in works])
        return cls(
            lexicon,
            words,
            phrases,
            bodies,
            names,
            bylines,
            headings,
            sentences,
            authors=binary(count_parts(works, _people)[0]),
            links=links_of(works),
            sentence_links=_links(works, [(work, cites) for work in works for _, cites in work.contexts]),
            sentence_paper=np.repeat(np.arange(len(works)), [len(work.contexts) for work in works]),
            years=years,
            order=np.lexsort(
                [np.array([zlib.crc32(work.id.encode(errors="replace")) for work in works]), years]
            ),
            citable=np.array([work.citable for work in works]),
            in_library=np.array([work.in_library for work in works]),
        )

    @property
    def citing_papers(self) -> Ints:
        """The works that have references, from first to latest."""
        return self.order[row_sizes(self.links)[self.order] > 0]

    @property
    def now(self) -> int:
        """The latest year, not counting a few mistyped ones."""
        present = self.citable | (row_sizes(self.links) > 0)
        return int(np.quantile(self.years[present], 0.995, method="lower")) if present.any() else 0

    def visible_before(self, position: int) -> Mask:
        """The works that the library could have had before `citing_papers[position]` was written."""
        later = self.citing_papers[position:]
        visible = self.years <= self.years[later[0]]
        visible[later] = False
        # A work that is here only because papers cite it would give their references away by existing.
        # So it must have earned its place from the visible papers, by the rule that the library shows.
        bare = (row_sizes(self.words.abstract) == 0) & (row_sizes(self.links) == 0)
        entry_fee = np.quantile(column_sizes(self.links)[bare], 0.05, method="lower") if bare.any() else 0
        needed = np.maximum(bare * entry_fee, ~self.in_library)
        return visible & (column_sizes(self.links[visible]) >= needed)

    def only(self, visible: Mask) -> "Index":
        """Every other work keeps its row and its column, but both are empty."""
        sentences = visible[self.sentence_paper]
        return replace(
            self,
            words=self.words.only(visible, sentences),
            phrases=self.phrases.only(visible, sentences),
            bodies=scale_rows(self.bodies, visible),
            names=scale_rows(self.names, visible),
            bylines=scale_rows(self.bylines, visible),
            headings=[own if shown else ("", "") for own, shown in zip(self.headings, visible, strict=True)],
            authors=scale_rows(self.authors, visible),
            links=scale_columns(scale_rows(self.links, visible), visible),
            sentence_links=scale_columns(scale_rows(self.sentence_links, sentences), visible),
            citable=self.citable & visible,
            embeddings=None if self.embeddings is None else self.embeddings * visible[:, None],
        )


def summary_of(work: Work) -> str:
    return work.abstract or work.text[:_OPENING_CHARACTERS]


def references_of(work: Work) -> list[str]:
    return list(
        dict.fromkeys(work.references + [cited for context in work.contexts for cited in context.cites])
    )


def links_of(works: Sequence[Work]) -> Sparse:
    """Works x the works that they cite."""
    return _links(works, [(work, references_of(work)) for work in works])


def _links(works: Sequence[Work], citations: list[tuple[Work, list[str]]]) -> Sparse:
    row_of = {work.id: row for row, work in enumerate(works)}
    rows = [[row_of[key] for key in keys if key in row_of and key != work.id] for work, keys in citations]
    return from_lists(rows, len(works))


def _count_texts(
    works: Sequence[Work], headings: list[tuple[str, str]], sentences: list[str], tokenizer: Tokenizer
) -> tuple[Lexicon, Fields, Fields, list[Sparse]]:
    titles = [title for title, _ in headings]
    phrased = titles + [summary_of(work) for work in works]
    phrased += ["; ".join(work.labels) for work in works] + sentences
    plain = [work.text for work in works] + [title.partition(":")[0] * (":" in title) for title in titles]
    plain += [byline for _, byline in headings]
    vocabulary, counts = Vocabulary.learn(plain + phrased, tokenizer)
    lexicon, (words, phrases, _) = Lexicon.learn(phrased, vocabulary)
    if not words.nnz:
        raise InputError("No work has a title, an abstract or a text with words in it. Check the sources.")
    size = len(works)

    def by_field(matrix: Sparse) -> list[Sparse]:
        return [matrix[start : start + size].astype(np.float32) for start in range(0, 3 * size, size)]

    return (
        lexicon,
        Fields._make([*by_field(words), words[3 * size :]]),
        Fields._make([*by_field(phrases), phrases[3 * size :]]),
        by_field(counts),
    )


def _byline(work: Work) -> str:
    users_key = work.id if work.in_library else ""
    return " ".join([*map(family_name, work.authors[:_NAMED_AUTHORS]), *_KEY_WORD.findall(users_key)])


def _people(work: Work) -> list[str]:
    """Each author as family name and first initial, so that spellings of one person mostly meet."""
    named = [(family_name(name), name) for name in work.authors[:_LINKED_AUTHORS]]
    return [f"{family} {name.replace(family, '').strip(' ,')[:1]}".lower() for family, name in named]
