"""Why a work was suggested: the kind of evidence that raised it most, in a form that can be checked."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from topicite.arrays import Floats
from topicite.corpus.work import Work
from topicite.recommend.candidates import Panel
from topicite.recommend.catalogue import Catalogue
from topicite.recommend.index import references_of
from topicite.recommend.lexicon import Lexicon
from topicite.recommend.priors import WEIGHTS
from topicite.recommend.queries import Rows
from topicite.recommend.results import Reason
from topicite.recommend.signals.citing_papers import SimilarPapers
from topicite.recommend.signals.citing_sentences import SimilarSentences
from topicite.recommend.signals.own_text import OwnText
from topicite.recommend.topics import Topics
from topicite.sources.summary import counted

_SENTENCE_END = re.compile(r"(?<=[.!?。])\s+")
_MOST_PASSAGES, _WORDS_SHOWN, _PAPERS_SHOWN = 400, 5, 3
# These features pool a work's own text with its citing sentences, so they speak for whichever matches better.
_POOLED = ("mentions", "mention strength", "key words", "best key word", "key phrases")
_FEATURES_OF = {
    "passage": ("own words", "own cosine", "own phrases", "title", "body", "name", "byline"),
    "citing sentence": ("similar sentences",),
    "similar papers": ("similar papers", "citers' words", "citers' phrases", "draft: similar papers"),
    "co-citation": ("cited with the draft's",),
}


@dataclass(frozen=True)
class Case:
    """A work at a sentence."""

    row: int
    work: Work
    text: str
    query: Rows


class Reasons:
    def __init__(self, catalogue: Catalogue, lexicon: Lexicon, panel: Panel, topics: Topics) -> None:
        self._catalogue, self._panel, self._topics = catalogue, panel, topics
        self._vocabulary, self._idf = lexicon.vocabulary, panel.get(OwnText).idf

    def explain(self, row: int, text: str, query: Rows, support: Floats | None = None) -> Reason:
        """`support` is the work's row of `Judgement.support`; without it the better quotation wins."""
        case = Case(row, self._catalogue.works[row], text, query)
        weight_of = {} if support is None else dict(zip(WEIGHTS["sentence"], support, strict=True))
        weights = {
            kind: sum(weight_of.get(name, 0) for name in names) for kind, names in _FEATURES_OF.items()
        }
        (own_match, passage), (cited_match, sentence) = self._passage(case), self._citing_sentence(case)
        weights["passage" if own_match >= cited_match else "citing sentence"] += sum(
            weight_of.get(name, 1) for name in _POOLED
        )
        finders: dict[str, Callable[[], Reason | None]] = {
            "passage": lambda: passage,
            "citing sentence": lambda: sentence,
            "similar papers": lambda: self._similar_papers(case),
            "co-citation": lambda: self._co_citation(case),
        }
        found = (finders[kind]() for kind in sorted(weights, key=lambda kind: -weights[kind]))
        return next(filter(None, found), None) or self._topic(case)

    def _passage(self, case: Case) -> tuple[float, Reason | None]:
        work = case.work
        passages = [("title", work.title), ("keywords", "; ".join(work.labels))]
        passages += [("abstract", part) for part in _SENTENCE_END.split(work.abstract)]
        passages += [
            ("text", part) for part in _SENTENCE_END.split(work.text, _MOST_PASSAGES)[:_MOST_PASSAGES]
        ]
        passages += [("authors", "; ".join(work.authors))]
        asked = self._word_of_term(case.text)
        (weight, words), (part, quote) = max(
            ((self._shared(asked, text), (part, text)) for part, text in passages),
            key=lambda match: match[0][0],
        )
        verb = "share" if part in ("keywords", "authors") else "shares"
        return weight, Reason(
            "passage", f"Its {part} {verb}: {words}", "" if part == "title" else quote
        ) if weight else None

    def _citing_sentence(self, case: Case) -> tuple[float, Reason | None]:
        signal = self._panel.find(SimilarSentences)
        if signal is None or not len(sentences := signal.citing(case.row)):
            return 0, None
        paper, context = self._catalogue.sentences[
            sentences[signal.similarities(case.query.words)[0, sentences].argmax()]
        ]
        weight, _ = self._shared(self._word_of_term(case.text), context.text)
        summary = f"Cited in a similar sentence of {_named(paper)}"
        return weight, Reason("citing sentence", summary, context.text, (paper.id,)) if weight else None

    def _similar_papers(self, case: Case) -> Reason | None:
        signal, citers = self._panel.find(SimilarPapers), self._catalogue.citers.get(case.work.id)
        if signal is None or not citers:
            return None
        similarity = np.zeros(len(self._catalogue.works))
        similarity[signal.papers] = signal.similarities(case.query.words + 0.1 * case.query.context)[0]
        rows = [row for row in self._catalogue.rows(paper.id for paper in citers) if similarity[row]]
        papers = [
            self._catalogue.works[row]
            for row in sorted(rows, key=lambda row: -similarity[row])[:_PAPERS_SHOWN]
        ]
        summary = f"Cited by papers on this subject: {'; '.join(map(_named, papers))}"
        return (
            Reason("similar papers", summary, works=tuple(paper.id for paper in papers)) if papers else None
        )

    def _co_citation(self, case: Case) -> Reason | None:
        already = {self._catalogue.works[row].id for row in case.query.cited.indices} - {case.work.id}
        citers = self._catalogue.citers.get(case.work.id, [])
        together = Counter(cited for paper in citers for cited in references_of(paper) if cited in already)
        for cited, papers in together.most_common(1):
            summary = f"Cited together with your reference {cited} in {counted(papers, 'paper')}"
            return Reason("co-citation", summary, works=(cited,))
        return None

    def _topic(self, case: Case) -> Reason:
        topic = int(self._topics.mixtures[case.row].argmax())
        return Reason(
            "topic", f"No words in common; its topic is: {', '.join(self._topics.words(topic, _WORDS_SHOWN))}"
        )

    def _word_of_term(self, text: str) -> dict[str, str]:
        tokenizer = self._vocabulary.tokenizer
        words = tokenizer.words(text)
        return dict(zip(tokenizer.stems(words), words, strict=True))

    def _shared(self, asked: dict[str, str], text: str) -> tuple[float, str]:
        """The weight of the words in common, and the rarest of them."""
        column_of = self._vocabulary.column_of
        idf = {
            asked[term]: self._idf[column_of[term]]
            for term in self._vocabulary.tokenizer.terms(text)
            if term in asked and term in column_of
        }
        return float(sum(idf.values())), ", ".join(sorted(idf, key=lambda word: -idf[word])[:_WORDS_SHOWN])


def _named(work: Work) -> str:
    if not work.citable:
        return f"your “{work.title}”"
    return f"“{work.title}”" if work.title else work.id
