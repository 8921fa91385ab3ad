"""Tags for untagged documents, by Labeled LDA."""

import re
from collections import Counter
from typing import Any, NamedTuple

from topicite.arrays import Sparse
from topicite.corpus.collection import Collection
from topicite.corpus.spelling import quoted_items, usual_spellings
from topicite.topics.targets import items_in
from topicite.topics.topic_model import TopicModel


class SuggestedTag(NamedTuple):
    tag: str
    share: float
    """The part of the document that the tag explains."""
    words: list[str]
    """Those that earned it, best first."""


class Tagged(NamedTuple):
    name: str
    tags: list[SuggestedTag]
    """Empty if the model knows no word of the document."""


class Tagger(TopicModel):
    target_columns = ("labels", "label", "tags", "keywords", "author keywords", "manual tags", "category")

    def suggest(self, documents: Any = None, top: int = 3) -> list[Tagged]:
        """For new documents; by default, for the training documents that have none of the model's tags."""
        if documents is not None:
            return self._suggest(*self._count(documents), top)
        rows = self.estimator.untagged_
        return self._suggest([self.document_names[row] for row in rows], self.counts[rows], top)

    def _suggest(self, names: list[str], counts: Sparse, top: int) -> list[Tagged]:
        found = self.estimator.suggest(counts, top) if names else []
        return [
            Tagged(
                name, [SuggestedTag(tag, share, [self.words[i] for i in words]) for tag, share, words in tags]
            )
            for name, tags in zip(names, found, strict=True)
        ]

    def _take_from(self, collection: Collection, settings: dict[str, Any]) -> None:
        lists = tag_lists(collection.columns["target"])
        self.fit_arguments = {"y": lists}
        if "min_label_count" not in settings:  # authors' keywords are mostly used once, and teach nothing
            self.estimator.min_label_count = min(5, 1 + sum(map(bool, lists)) // 200)
        least, uses = self.estimator.min_label_count, Counter(tag for tags in lists for tag in tags)
        if rare := sum(count < least for count in uses.values()):
            self.notes.append(
                f"Left out {rare:,} of {len(uses):,} tags, which fewer than {least} documents have."
            )

    def _own_names(self) -> list[str]:
        labels = self.estimator.labels_
        return [*labels, *super()._own_names()[len(labels) :]]


def tag_lists(cells: list[Any]) -> list[list[str]]:
    """A cell is a list of tags, or a text with semicolons, bars or, failing those, commas between them."""
    has_marks = any(isinstance(cell, str) and re.search("[;|]", cell) for cell in cells)
    lists = [_tags_in(cell, "[;|]" if has_marks else ",") for cell in cells]
    usual = usual_spellings(tag for tags in lists for tag in tags)
    return [sorted({usual[tag] for tag in tags} - {""}) for tags in lists]


def _tags_in(cell: Any, separator: str) -> list[str]:
    if not isinstance(cell, str):
        return list(map(str, items_in(cell)))
    if cell.startswith("[") and cell.endswith("]"):
        return quoted_items(cell) or cell[1:-1].split(",")
    return re.split(separator, cell)
