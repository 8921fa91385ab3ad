"""Drafts by id, so that a question about one, or a reload of the page, need not work it out again."""

import hashlib
import threading
from collections import OrderedDict
from typing import NamedTuple

from fastapi import HTTPException

from topicite.drafts import Draft, Sentence
from topicite.recommend.library import Library
from topicite.reports.citing import Habits
from topicite.reports.review import Review, keyed_sentences, review_of

_DRAFTS_KEPT = 32


class HeldDraft(NamedTuple):
    id: str
    draft: Draft
    sentences: dict[str, Sentence]
    habits: Habits
    review: Review


class RecentDrafts:
    def __init__(self) -> None:
        self._held: OrderedDict[str, HeldDraft] = OrderedDict()
        self._lock = threading.Lock()

    def review(self, draft: Draft, library: Library) -> HeldDraft:
        habits = Habits.of(draft)
        draft_id = _id_of(draft, habits)
        held = self._held.get(draft_id) or HeldDraft(
            draft_id, draft, keyed_sentences(draft), habits, review_of(library.recommend(draft))
        )
        for topic in held.review.topics:  # it may have been renamed since
            topic.name = library.topics.name(topic.number)
        with self._lock:
            self._held[draft_id] = held
            self._held.move_to_end(draft_id)
            if len(self._held) > _DRAFTS_KEPT:
                self._held.popitem(last=False)
        return held

    def __getitem__(self, draft_id: str) -> HeldDraft:
        if (held := self._held.get(draft_id)) is None:
            raise HTTPException(410, "That draft is no longer held. Send it to /api/recommend again.")
        return held


def _id_of(draft: Draft, habits: Habits) -> str:
    digest = hashlib.sha256(ascii([draft.name, draft.bibliographies, sorted(habits.listed_keys)]).encode())
    for original in draft.originals.values():
        digest.update(hashlib.sha256(original.data).digest())
    return digest.hexdigest()
