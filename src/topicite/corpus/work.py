"""A work: anything that cites or can be cited."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple


class Context(NamedTuple):
    """A sentence of a work, without its citation markers, and the ids that it cites."""

    text: str
    cites: list[str]


@dataclass(slots=True)
class Work:
    id: str
    title: str = ""
    abstract: str = ""
    text: str = ""
    year: int | None = None
    authors: list[str] = field(default_factory=list)
    venue: str = ""
    doi: str = ""
    labels: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    contexts: list[Context] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    """The other citation keys of entries that were merged into this one."""
    in_library: bool = True
    """False for a work known only from other works' reference lists."""
    citable: bool = True
    """False for the user's own notes, which teach links but are never recommended."""
    retracted: bool = False
    extra: dict[str, Any] = field(default_factory=dict)
    """Every other key of its papers.jsonl line, such as `volume`, `pages` or `bibtex`."""

    def to_record(self) -> dict[str, Any]:
        """Its papers.jsonl line, without the fields that have their default."""
        record = {name: value for name in _FIELDS if (value := getattr(self, name)) != getattr(_BLANK, name)}
        if self.contexts:
            record["contexts"] = [context._asdict() for context in self.contexts]
        return record | self.extra


_FIELDS = [attribute.name for attribute in fields(Work) if attribute.name != "extra"]
_BLANK = Work(id="")


@contextmanager
def without_cycle_collection() -> Iterator[None]:
    """Reading works makes millions of small objects and no cycles; searching them would double its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
