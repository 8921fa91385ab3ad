"""What one run of the server holds."""

import threading
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from topicite.recommend.library import Library
from topicite.web.building import Build
from topicite.web.finder import Finder
from topicite.web.named_topics import NamedTopics
from topicite.web.recent_drafts import RecentDrafts
from topicite.web.served_draft import ServedDraft


@dataclass
class Workspace:
    """A library, a topic model, or as yet nothing."""

    name: str = ""
    library: Library | None = None
    served: ServedDraft | None = None
    topics: NamedTopics | None = None
    """Those of the library, unless a model is given."""
    folder: Path = field(default_factory=Path.cwd)
    """Where a library that is built on the page is saved."""
    language: str = "english"
    seed: int = 0

    def __post_init__(self) -> None:
        self.drafts = RecentDrafts()
        self.build: Build | None = None
        self.starting_build = threading.Lock()
        if self.library is not None:
            self.open(self.library, self.name)

    def open(self, library: Library, name: str) -> None:
        self.topics = NamedTopics.of_library(library, name)
        self.name, self.library = name, library

    def need_library(self) -> Library:
        if self.library is None:
            raise HTTPException(
                409, "No library is open. Build one on the page, or serve one with --library."
            )
        return self.library

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.need_library())

    def warm_up(self) -> None:
        """Do what is done on first use, while the user is still looking for the browser."""
        if self.library is not None and self.library.works:
            title = max((work.title for work in self.library.works[:100]), key=len)
            self.library.suggest(title)
            self.finder.find(title, 1)


def _workspace(request: Request) -> Workspace:
    return request.app.state.workspace


Here = Annotated[Workspace, Depends(_workspace)]
