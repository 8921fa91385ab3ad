"""Works as they are saved. A query needs a handful of them, so each is parsed only when it is asked for."""

import json
from collections.abc import Sequence
from dataclasses import fields
from typing import Any, overload

import numpy as np

from topicite.arrays import Ints
from topicite.corpus.work import Context, Work

_FIELDS = [attribute.name for attribute in fields(Work)]


class PackedWorks(Sequence[Work]):
    def __init__(self, text: Ints, ends: Ints) -> None:
        """Work i is the JSON object in the bytes `text[ends[i] : ends[i + 1]]`."""
        self.text, self.ends = text, ends
        self._parsed: dict[int, Work] = {}

    @classmethod
    def of(cls, works: Sequence[Work]) -> "PackedWorks":
        if isinstance(works, cls):
            return works
        lines = [json.dumps({name: getattr(work, name) for name in _FIELDS}).encode() for work in works]
        return cls(np.frombuffer(b"".join(lines), np.uint8), np.cumsum([0, *map(len, lines)]))

    def state(self) -> dict[str, Any]:
        return {"text": self.text, "ends": self.ends}

    def __len__(self) -> int:
        return len(self.ends) - 1

    @overload
    def __getitem__(self, place: int) -> Work: ...

    @overload
    def __getitem__(self, place: slice) -> list[Work]: ...

    def __getitem__(self, place: int | slice) -> Work | list[Work]:
        rows = range(len(self))[place]
        return list(map(self._work, rows)) if isinstance(rows, range) else self._work(rows)

    def _work(self, row: int) -> Work:
        if row not in self._parsed:
            values = json.loads(self.text[self.ends[row] : self.ends[row + 1]].tobytes())
            self._parsed[row] = Work(**values | {"contexts": list(map(Context._make, values["contexts"]))})
        return self._parsed[row]
