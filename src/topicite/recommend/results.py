"""What a library answers with."""

from dataclasses import dataclass, field
from typing import Literal

from topicite.corpus.work import Work
from topicite.drafts.draft import Draft, Sentence


@dataclass(frozen=True, slots=True)
class Reason:
    """Evidence that a person can check."""

    kind: Literal["passage", "citing sentence", "similar papers", "co-citation", "topic"]
    summary: str
    """Such as "Its abstract shares: gibbs, sampling" or "Cited in a similar sentence of Blei 2003"."""
    quote: str = ""
    works: tuple[str, ...] = ()
    """Ids of the other works that the summary names."""


@dataclass(frozen=True, slots=True)
class Hit:
    work: Work
    score: float


@dataclass(frozen=True, slots=True)
class Suggestion:
    work: Work
    sentence: Sentence
    score: float
    probability: float | None
    """The chance that this work is cited here, if anything is. Only the model "best" gives one."""
    reason: Reason


@dataclass(frozen=True, slots=True)
class Place:
    """A sentence that needs a citation, and the works that fit it, best first."""

    sentence: Sentence
    suggestions: list[Suggestion]


@dataclass(frozen=True, slots=True)
class DraftTopic:
    number: int
    """The library's number for the topic, from 0, the same everywhere."""
    name: str
    """The name that the user gave it, or else its first words."""
    words: list[str]
    share: float
    suggestions: list[Suggestion]
    """Each work once in the whole result, at the sentence that it fits best."""
    cited: list[Work]
    """Works of this topic that the draft already cites."""
    undercited: bool


@dataclass(frozen=True, slots=True)
class Recommendations:
    draft: Draft
    model: str
    topics: list[DraftTopic]
    places: list[Place]
    """In the draft's order. Empty when nothing in the library fits."""
    warnings: list[str] = field(default_factory=list)

    @property
    def suggestions(self) -> list[Suggestion]:
        return [suggestion for topic in self.topics for suggestion in topic.suggestions]
