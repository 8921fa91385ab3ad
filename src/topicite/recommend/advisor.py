"""From a draft to its recommendations: place the works, choose among them, and give the reasons."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from topicite.arrays import Floats
from topicite.drafts.draft import Draft, Sentence
from topicite.recommend import selection
from topicite.recommend.best import Best
from topicite.recommend.catalogue import Catalogue
from topicite.recommend.encoder import Encoder, gist, whole_text
from topicite.recommend.models import Model
from topicite.recommend.placement import Fit, Placement, barred_works
from topicite.recommend.queries import Query
from topicite.recommend.reasons import Reasons
from topicite.recommend.results import DraftTopic, Place, Recommendations, Suggestion
from topicite.recommend.training import Trained

_MOST_SUGGESTIONS, _LEAST_LIST = 30, 10
_LEAST_TOPIC_SHARE = 0.08
_KEYS_SHOWN = 8


class Advisor:
    def __init__(self, catalogue: Catalogue, trained: Trained, encoder: Encoder) -> None:
        self._catalogue, self._trained, self._encoder = catalogue, trained, encoder
        self._reasons = Reasons(catalogue, trained.lexicon, trained.best.panel, trained.topics)
        self._retracted = {row for row, work in enumerate(catalogue.works) if work.retracted}

    def recommend(self, draft: Draft, name: str, model: Model, top: int | None) -> Recommendations:
        if not draft.sentences:
            return Recommendations(draft, name, [], [], list(draft.warnings))
        row_of_key = self._catalogue.rows_cited_by(draft)
        placement, cited = self._placement(draft, draft.sentences, row_of_key), set(row_of_key.values())
        if isinstance(model, Best):
            fits = placement.by_probability(model, self._trained.scope.of(placement.whole))
            offered = [fit for fit in fits if fit.work not in cited and fit.worth >= selection.LEAST_WORTH]
        else:
            fits = offered = placement.by_affinity(model, top or self._usual_references)
        shares = self._trained.topics.infer(self._trained.lexicon.count([whole_text(draft)]).words)[0]
        topic_of = selection.topics_of(
            cited.union(fit.work for fit in offered), self._trained.topics.mixtures, shares
        )
        chosen = selection.covering(
            offered, topic_of, top or (_MOST_SUGGESTIONS if isinstance(model, Best) else len(fits))
        )
        places = selection.places(fits, chosen)
        suggestions = {fit[:2]: self._suggestion(placement, fit) for here in places for fit in here}
        by_topic = [(topic_of[fit.work], suggestions[fit[:2]]) for fit in chosen]
        return Recommendations(
            draft,
            name,
            self._draft_topics(shares, by_topic, {row: topic_of[row] for row in sorted(cited)}),
            [
                Place(draft.sentences[here[0].sentence], [suggestions[fit[:2]] for fit in here])
                for here in places
            ],
            draft.warnings + self._warnings(draft, row_of_key),
        )

    def suggest(self, sentence: Sentence, draft: Draft, top: int) -> list[Suggestion]:
        placement = self._placement(draft, [sentence], self._catalogue.rows_cited_by(draft))
        if not placement.rows.words.nnz:
            return []
        fits = placement.by_probability(self._trained.best, self._trained.scope.of(placement.whole), top)
        return [self._suggestion(placement, fit) for fit in fits[:top]]

    @cached_property
    def _usual_references(self) -> int:
        """The paper's length of a list: the mean number of references."""
        counts = [len(work.references) for work in self._catalogue.works if work.references]
        return max(round(np.mean(counts or [0])), _LEAST_LIST)

    def _placement(
        self, draft: Draft, sentences: Sequence[Sentence], row_of_key: dict[str, int]
    ) -> Placement:
        cited, context = tuple(self._catalogue.works[row].id for row in row_of_key.values()), gist(draft)
        return Placement(
            sentences,
            self._encoder.rows([Query(whole_text(draft), cited=cited)]),
            self._encoder.rows([Query(sentence.text, "sentence", context, cited) for sentence in sentences]),
            barred_works(sentences, draft, row_of_key, self._retracted),
        )

    def _suggestion(self, placement: Placement, fit: Fit) -> Suggestion:
        sentence, query = placement.sentences[fit.sentence], placement.rows[np.array([fit.sentence])]
        reason = self._reasons.explain(fit.work, sentence.text, query, fit.support)
        return Suggestion(self._catalogue.works[fit.work], sentence, fit.score, fit.probability, reason)

    def _draft_topics(
        self, shares: Floats, suggestions: list[tuple[int, Suggestion]], cited: dict[int, int]
    ) -> list[DraftTopic]:
        topics, found = self._trained.topics, []
        for number in np.argsort(-shares, kind="stable").tolist():
            offered = [suggestion for topic, suggestion in suggestions if topic == number]
            already = [self._catalogue.works[row] for row, topic in cited.items() if topic == number]
            share = float(shares[number])
            if offered or already or share >= _LEAST_TOPIC_SHARE:
                # Under-cited: it has less than half of the references that its share would give it.
                undercited = (
                    bool(offered) and share >= _LEAST_TOPIC_SHARE and len(already) < share * len(cited) / 2
                )
                offered.sort(key=lambda suggestion: -(suggestion.probability or suggestion.score))
                found.append(
                    DraftTopic(
                        number, topics.name(number), topics.words(number), share, offered, already, undercited
                    )
                )
        return found

    def _warnings(self, draft: Draft, row_of_key: dict[str, int]) -> list[str]:
        described = {work.id for work in draft.embedded}
        problems = {
            "The draft cites keys that the library lacks": [
                key for key in draft.cites if key not in row_of_key and key not in described
            ],
            "The draft cites retracted works": [
                self._catalogue.works[row].id for row in row_of_key.values() if row in self._retracted
            ],
        }
        return [f"{problem}: {_listed(keys)}." for problem, keys in problems.items() if keys]


def _listed(keys: list[str]) -> str:
    more = len(keys) - _KEYS_SHOWN
    return ", ".join(keys[:_KEYS_SHOWN]) + (f" and {more} more" if more > 0 else "")
