"""Whether a draft is in the library's field at all."""

from dataclasses import dataclass

from topicite.recommend.index import Index
from topicite.recommend.queries import Rows


@dataclass(frozen=True)
class Scope:
    @classmethod
    def learn(cls, index: Index) -> "Scope":
        return cls()

    def of(self, draft: Rows) -> float:
        return 1.0
