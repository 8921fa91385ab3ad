"""Why a work was suggested: the kind of evidence that raised it most, in a form that can be checked."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property

import numpy as np

from topicite.arrays import Floats
from topicite.corpus.weighting import sublinear
from topicite.corpus.work import Work
from topicite.prose import counted
from topicite.recommend.catalogue import Catalogue
from topicite.recommend.priors import WEIGHTS
from topicite.recommend.queries import Rows
from topicite.recommend.results import Reason
from topicite.recommend.signals.citing_papers import SimilarPapers
from topicite.recommend.signals.citing_sentences import SimilarSentences
from topicite.recommend.signals.own_text import OwnText
from topicite.recommend.signals.spelling import abbreviations, spelt_alike
from topicite.recommend.training import Trained
from topicite.sources.linking.traits import title_of

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=。)\s*")
_MOST_PASSAGES, _WORDS_SHOWN, _PAPERS_SHOWN = 400, 5, 3
# These features pool a work's own text with its citing sentences, so they speak for whichever matches better.
_POOLED = [name for name in WEIGHTS["sentence"] if "mention" in name or "key " in name]
_FEATURES_OF = {
    "passage": (
        *("own words", "own cosine", "own phrases", "title", "body", "name", "byline", "as a citer"),
        *("fragments", "fragments of names"),
    ),
    "initials": ("initials",),
    "citing sentence": ("similar sentences",),
    "similar papers": ("similar papers", "citers' words", "citers' phrases", "draft: citers' words"),
    "co-citation": ("cited with the draft's",),
}


class Reasons:
    """For the works at one sentence."""

    def __init__(self, catalogue: Catalogue, trained: Trained, text: str, query: Rows) -> None:
        self._catalogue, self._trained, self._text, self._query = catalogue, trained, text, query
        self._vocabulary = trained.lexicon.vocabulary
        words = self._vocabulary.tokenizer.words(text)
        stems, column_of = self._vocabulary.tokenizer.stems(words), self._vocabulary.column_of
        idf = trained.best.panel.get(OwnText).idf
        self._asked = {
            stem: (word, float(idf[column_of[stem]]))
            for stem, word in zip(stems, words, strict=True)
            if stem in column_of
        }

    def for_work(self, row: int, support: Floats | None) -> Reason:
        """`support` is the work's row of `Judgement.support`; without it the better quotation wins."""
        work = self._catalogue.works[row]
        weight_of = {} if support is None else dict(zip(WEIGHTS["sentence"], support, strict=True))
        weights = {
            kind: sum(weight_of.get(name, 0) for name in names) for kind, names in _FEATURES_OF.items()
        }
        (own_match, passage), (cited_match, sentence) = self._passage(work), self._citing_sentence(row)
        better = "passage" if own_match >= cited_match else "citing sentence"
        weights[better] += sum(weight_of.get(name, 1) for name in _POOLED)
        finders: dict[str, Callable[[], Reason | None]] = {
            "passage": lambda: passage or self._fragments(work),
            "initials": lambda: self._initials(work),
            "citing sentence": lambda: sentence,
            "similar papers": lambda: self._similar_papers(row),
            "co-citation": lambda: self._co_citation(row),
        }
        found = (finders[kind]() for kind in sorted(weights, key=lambda kind: -weights[kind]))
        return next(filter(None, found), None) or self._topic(row)

    def _passage(self, work: Work) -> tuple[float, Reason | None]:
        passages = [("title shares", title_of(work)), ("keywords share", "; ".join(work.labels))]
        passages += [("abstract shares", part) for part in _SENTENCE_END.split(work.abstract)]
        passages += [
            ("text shares", part) for part in _SENTENCE_END.split(work.text, _MOST_PASSAGES)[:_MOST_PASSAGES]
        ]
        passages += [("authors share", "; ".join(work.authors))]
        matches = ((*self._shared(text), part, text) for part, text in passages)
        weight, words, part, text = max(matches, key=lambda match: match[0])
        reason = Reason("passage", f"Its {part}: {words}", "" if text == work.title else text)
        return weight, reason if weight else None

    def _initials(self, work: Work) -> Reason | None:
        found = abbreviations(self._text, title_of(work), self._vocabulary.tokenizer.language)
        return Reason("passage", f"Its title has the initials: {', '.join(found)}") if found else None

    def _fragments(self, work: Work) -> Reason | None:
        found = spelt_alike(self._vocabulary.tokenizer.words(self._text), title_of(work))[:_WORDS_SHOWN]
        return Reason("passage", f"Its title is spelt like: {', '.join(found)}") if found else None

    def _citing_sentence(self, row: int) -> tuple[float, Reason | None]:
        signal = self._trained.best.panel.find(SimilarSentences)
        if signal is None or not len(sentences := signal.citing(row)):
            return 0, None
        paper, context = self._catalogue.sentence(sentences[self._sentence_likeness[sentences].argmax()])
        weight, summary = self._shared(context.text)[0], f"Cited in a similar sentence of {_named(paper)}"
        return weight, Reason("citing sentence", summary, context.text, (paper.id,)) if weight else None

    def _similar_papers(self, row: int) -> Reason | None:
        if not len(citers := self._catalogue.citers(row)):
            return None
        alike = citers[np.argsort(-self._paper_likeness[citers], kind="stable")[:_PAPERS_SHOWN]]
        papers = [self._catalogue.works[citer] for citer in alike if self._paper_likeness[citer]]
        if not papers:
            return None
        summary = f"Cited by papers on this subject: {'; '.join(map(_named, papers))}"
        return Reason("similar papers", summary, works=tuple(paper.id for paper in papers))

    def _co_citation(self, row: int) -> Reason | None:
        beside = self._catalogue.links[self._catalogue.citers(row)].indices
        beside = beside[np.isin(beside, self._query.cited.indices) & (beside != row)]
        for other, papers in Counter(beside.tolist()).most_common(1):
            key = self._catalogue.ids[other]
            summary = f"Cited together with your reference {key} in {counted(papers, 'paper')}"
            return Reason("co-citation", summary, works=(key,))
        return None

    def _topic(self, row: int) -> Reason:
        topics = self._trained.topics
        words = topics.words(int(topics.mixtures[row].argmax()), _WORDS_SHOWN)
        return Reason("topic", f"No passage to show; its topic is: {', '.join(words)}")

    @cached_property
    def _sentence_likeness(self) -> Floats:
        return self._trained.best.panel.get(SimilarSentences).similarities(self._query)[0]

    @cached_property
    def _paper_likeness(self) -> Floats:
        words, context = self._query.words, self._query.context
        in_context = sublinear(words if context is None else words + 0.1 * context)
        return self._trained.best.panel.get(SimilarPapers).similarities(in_context)[0]

    def _shared(self, text: str) -> tuple[float, str]:
        """The weight of the words in common with the sentence, and the rarest of them."""
        idf = dict(
            self._asked[term] for term in self._vocabulary.tokenizer.terms(text) if term in self._asked
        )
        return sum(idf.values()), ", ".join(sorted(idf, key=lambda word: -idf[word])[:_WORDS_SHOWN])


def _named(work: Work) -> str:
    if not work.citable:
        return f"your “{work.title}”"
    return f"“{work.title}”" if work.title else work.id
