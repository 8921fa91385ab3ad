"""The topics that the page explores, and keeping the names that the user gives them."""

import threading
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from topicite.errors import InputError
from topicite.files.finding import stamps
from topicite.recommend.library import Library
from topicite.reports.topics.atlas import Atlas, library_atlas, model_atlas

if TYPE_CHECKING:
    from topicite.topics.topic_model import TopicModel


class NamedTopics:
    def __init__(
        self,
        draw: Callable[[], Atlas],
        rename: Callable[[int, str], None],
        name_of: Callable[[int], str],
        save: Callable[[Path], None],
        path: Path | None,
    ) -> None:
        self._draw, self._rename, self._name_of, self._save = draw, rename, name_of, save
        self._paths = [path] if path else []
        self._as_loaded = stamps(self._paths)
        self._saving = threading.Lock()

    @classmethod
    def of_library(cls, library: Library, name: str) -> "NamedTopics":
        draw, topics = partial(library_atlas, library, name), library.topics
        return cls(draw, topics.rename, topics.name, library.save, library.path)

    @classmethod
    def of_model(cls, model: "TopicModel", path: Path) -> "NamedTopics":
        draw = partial(model_atlas, model, path.name)
        return cls(draw, model.rename, lambda number: model.names()[number], model.save, path)

    @cached_property
    def atlas(self) -> Atlas:
        return self._draw()

    def rename(self, number: int, name: str) -> str:
        """Name a topic and save the file. Returns its name now: its first words, if `name` is empty."""
        with self._saving:
            if stamps(self._paths) != self._as_loaded:  # saving would put the old one back
                raise InputError(
                    f"{self._paths[0]} has changed since it was opened. Start `topicite serve` again."
                )
            self._rename(number, name)
            topic = self.atlas.topics[number]
            topic.name = self._name_of(number)
            for path in self._paths:
                self._save(path)
            self._as_loaded = stamps(self._paths)
            return topic.name
