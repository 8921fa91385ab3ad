"""From a draft to its recommendations: place the works, choose among them, and give the reasons."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from topicite import prose
from topicite.arrays import Floats
from topicite.corpus.weighting import row_sizes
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
from topicite.recommend.signals.own_text import OwnText
from topicite.recommend.training import Trained

_MOST_SUGGESTIONS, _LEAST_LIST = 30, 10
_LEAST_TOPIC_SHARE = 0.08
_CITATIONS_THAT_SHOW_SCOPE = 3


class Advisor:
    def __init__(self, catalogue: Catalogue, trained: Trained, encoder: Encoder) -> None:
        self._catalogue, self._trained, self._encoder = catalogue, trained, encoder
        self._scope_of_text = lru_cache(maxsize=8)(self._measure_scope)  # an editor asks of one draft often
        self._retracted = set(np.flatnonzero(catalogue.retracted).tolist())

    def recommend(self, draft: Draft, name: str, model: Model, top: int | None) -> Recommendations:
        if not draft.sentences:
            return Recommendations(draft, name, [], [], list(draft.warnings))
        row_of_key, text = self._catalogue.rows_cited_by(draft), whole_text(draft)
        placement, topics = self._placement(draft, draft.sentences, row_of_key), self._trained.topics
        if isinstance(model, Best):
            fits = placement.by_probability(model, self._scope(draft, placement))
            offered, top = selection.worthwhile(fits), top or _MOST_SUGGESTIONS
        else:
            top = top or self._usual_references
            fits = offered = placement.by_affinity(model, self._encoder.rows([Query(text)]), top)
        shares = topics.infer(self._encoder.count_paper(text).words)[0]
        topic_of = selection.topics_of(
            placement.cited | {fit.work for fit in offered}, topics.mixtures, shares
        )
        chosen = selection.covering(offered, topic_of, top)
        places = {
            here[0].sentence: self._suggestions(placement, here)
            for here in selection.places(fits, chosen, len(draft.sentences))
        }
        listed = [(topic_of[fit.work], places[fit.sentence][fit.work]) for fit in chosen]
        return Recommendations(
            draft,
            name,
            self._draft_topics(shares, listed, {row: topic_of[row] for row in sorted(placement.cited)}),
            [Place(draft.sentences[number], list(here.values())) for number, here in places.items()],
            draft.warnings + self._warnings(draft, row_of_key),
        )

    def suggest(self, sentence: Sentence, draft: Draft, top: int) -> list[Suggestion]:
        placement = self._placement(draft, [sentence], self._catalogue.rows_cited_by(draft))
        fits = placement.by_probability(self._trained.best, self._scope(draft, placement), top)[:top]
        return list(self._suggestions(placement, fits).values()) if fits else []

    @cached_property
    def _usual_references(self) -> int:
        """The paper's length of a list: the mean number of references."""
        links = self._catalogue.links
        return max(round(links.nnz / max(int(np.count_nonzero(row_sizes(links))), 1)), _LEAST_LIST)

    def _scope(self, draft: Draft, placement: Placement) -> float:
        """A draft that cites the library has shown that it belongs."""
        if len(placement.cited) >= _CITATIONS_THAT_SHOW_SCOPE:
            return 1
        return self._scope_of_text(whole_text(draft))

    def _measure_scope(self, text: str) -> float:
        cosines = self._trained.best.panel.get(OwnText).cosines(self._encoder.rows([Query(text)]))
        return self._trained.scope.of(self._encoder.count_paper(text), cosines)

    def _placement(
        self, draft: Draft, sentences: Sequence[Sentence], row_of_key: dict[str, int]
    ) -> Placement:
        keys, context = tuple(self._catalogue.ids[row] for row in row_of_key.values()), gist(draft)
        context = "" if len(draft.sentences) == 1 and not draft.title else context  # it is its own draft
        rows = self._encoder.rows([Query(sentence.text, "sentence", context, keys) for sentence in sentences])
        never = self._retracted | self._catalogue.rows_titled(draft.title)
        return Placement(
            sentences, rows, set(row_of_key.values()), barred_works(sentences, draft, row_of_key, never)
        )

    def _suggestions(self, placement: Placement, fits: list[Fit]) -> dict[int, Suggestion]:
        """By work, for fits at one sentence."""
        sentence = placement.sentences[fits[0].sentence]
        reasons = Reasons(
            self._catalogue, self._trained, sentence.text, placement.rows[np.array([fits[0].sentence])]
        )
        return {
            fit.work: Suggestion(
                self._catalogue.works[fit.work],
                sentence,
                fit.score,
                fit.probability,
                reasons.for_work(fit.work, fit.support),
            )
            for fit in fits
        }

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
                self._catalogue.ids[row] for row in row_of_key.values() if row in self._retracted
            ],
        }
        return [f"{problem}: {prose.listed(keys)}." for problem, keys in problems.items() if keys]
