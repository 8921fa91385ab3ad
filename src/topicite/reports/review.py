"""Recommendations as the page and the HTML report take them: the whole draft, and what to cite where."""

import hashlib
from collections import Counter
from dataclasses import dataclass

from topicite.corpus.work import Work
from topicite.drafts import Draft, Sentence
from topicite.prose import shortened
from topicite.recommend.results import DraftTopic, Reason, Recommendations, Suggestion
from topicite.reports.citing import Habits
from topicite.reports.data import all_warnings
from topicite.reports.wording import authors


@dataclass
class WorkData:
    id: str
    title: str
    byline: str
    year: int | None = None
    venue: str = ""
    doi: str = ""
    retracted: bool = False
    in_library: bool = True

    @classmethod
    def of(cls, work: Work) -> "WorkData":
        title, venue = shortened(work.title), shortened(work.venue, 60)
        return cls(work.id, title, authors(work), work.year, venue, work.doi, work.retracted, work.in_library)


@dataclass
class SentenceData:
    key: str
    text: str
    where: str
    section: str
    paragraph: int
    cites: list[str]


@dataclass
class SuggestionData:
    work: WorkData
    sentence: str
    """The sentence's key."""
    citation: str
    """What to paste into the draft."""
    probability: float | None
    reason: Reason

    @classmethod
    def of(cls, found: Suggestion, sentence_key: str, habits: Habits) -> "SuggestionData":
        chance = None if found.probability is None else round(float(found.probability), 4)
        return cls(WorkData.of(found.work), sentence_key, habits.citation([found.work]), chance, found.reason)


@dataclass
class PlaceData:
    sentence: str
    suggestions: list[SuggestionData]


@dataclass
class DraftTopicData:
    number: int
    name: str
    words: list[str]
    share: float
    undercited: bool
    cited: list[WorkData]
    suggestions: list[SuggestionData]


@dataclass
class Review:
    name: str
    title: str
    format: str
    sentences: list[SentenceData]
    places: list[PlaceData]
    topics: list[DraftTopicData]
    warnings: list[str]


def review_of(recommendations: Recommendations) -> Review:
    draft = recommendations.draft
    habits, by_key = Habits.of(draft), keyed_sentences(draft)
    key_of = {sentence: key for key, sentence in by_key.items()}

    def described(suggestions: list[Suggestion]) -> list[SuggestionData]:
        return [SuggestionData.of(found, key_of[found.sentence], habits) for found in suggestions]

    def topic_data(topic: DraftTopic) -> DraftTopicData:
        return DraftTopicData(
            int(topic.number), topic.name, topic.words, float(topic.share), bool(topic.undercited),
            list(map(WorkData.of, topic.cited)), described(topic.suggestions),
        )  # fmt: skip

    return Review(
        _file_name(draft.name),
        draft.title,
        draft.format,
        [_sentence_data(key, sentence, draft) for key, sentence in by_key.items()],
        [PlaceData(key_of[place.sentence], described(place.suggestions)) for place in recommendations.places],
        list(map(topic_data, recommendations.topics)),
        all_warnings(recommendations),
    )


def keyed_sentences(draft: Draft) -> dict[str, Sentence]:
    """A key depends on the sentence's words alone, so that it outlives edits elsewhere in the draft."""
    seen: Counter[str] = Counter()
    keyed = {}
    for sentence in draft.sentences:
        digest = hashlib.blake2s(sentence.text.encode(errors="replace"), digest_size=6).hexdigest()
        keyed[f"{digest}-{seen[digest]}"] = sentence
        seen[digest] += 1
    return keyed


def _sentence_data(key: str, sentence: Sentence, draft: Draft) -> SentenceData:
    cites: list[str] = []
    for citation in sentence.citations:
        # Elsewhere the keys are our own, such as "field-3", and the marker is what the author knows.
        has_own_keys = citation.style == "pandoc" or citation.style.startswith("\\")
        marker = draft.files[sentence.file][citation.start : citation.end]
        cites += citation.keys if has_own_keys else [shortened(marker.strip("()"), 60)]
    where = _file_name(draft.locate(sentence))
    return SentenceData(key, sentence.text, where, sentence.section, sentence.paragraph, cites)


def _file_name(path: str) -> str:
    """A report is passed on, and should not tell how its author's folders are named."""
    return path.rpartition("/")[2]
