"""`Library`: works, and the models that recommend them."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict
from importlib.metadata import version
from itertools import compress
from pathlib import Path
from threading import Lock
from typing import Any, TypeAlias

from topicite import progress, storage
from topicite.corpus.work import Work
from topicite.drafts import Draft, Sentence, parse_draft, read_draft
from topicite.errors import InputError, TopiciteError
from topicite.files.finding import stamps
from topicite.recommend import MODELS, cache
from topicite.recommend.advisor import Advisor
from topicite.recommend.best import Best
from topicite.recommend.catalogue import Catalogue
from topicite.recommend.encoder import Encoder
from topicite.recommend.models import TRAINED_ON_FIRST_USE, Model, RbmCs, TopicMatch
from topicite.recommend.queries import Kind, Query
from topicite.recommend.results import Hit, Recommendations, Suggestion
from topicite.recommend.signals.latent import RbmTopics
from topicite.recommend.signals.own_text import OwnText
from topicite.recommend.training import Settings, Trained, index_of, train
from topicite.sources import read_sources, source_files
from topicite.sources.record import Problem
from topicite.sources.summary import Summary

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class Library:
    """Make one with `build`, `from_works`, `load` or `open`. Any number of threads may ask it at once."""

    kind = "library"

    def __init__(self, catalogue: Catalogue, settings: Settings, trained: Trained) -> None:
        self.catalogue, self.settings, self.topics = catalogue, settings, trained.topics
        self.works, panel = catalogue.works, trained.best.panel
        self.summary = Summary(records=len(self.works), works=len(self.works))
        self.path: Path | None = None
        """Where it was loaded from or last saved to."""
        self.encoder = Encoder(trained.lexicon, panel.get(OwnText).idf, self.catalogue, settings.embeddings)
        self.rbm_cs = panel.get(RbmTopics).model
        self._trained, self._advisor = trained, Advisor(self.catalogue, trained, self.encoder)
        self._sources: dict[str, Any] = {}
        self._training = Lock()
        self._models: dict[str, Model] = {
            "best": trained.best,
            "rbm-cs": RbmCs(panel.citable, self.rbm_cs),
            "lda": TopicMatch(panel.citable, trained.topics),
        }

    @classmethod
    def build(
        cls,
        sources: Paths,
        *,
        language: str = "english",
        seed: int = 0,
        embeddings: str | Path | None = None,
        previous: "Library | None" = None,
    ) -> "Library":
        """Read files and folders of any known format, and train on them as `from_works` does."""
        paths = _as_paths(sources)
        if saved := [path for path in paths if storage.is_saved(path)]:
            raise InputError(f"{saved[0]}: is already built. Name the sources that it was built from.")
        before_reading = stamps(source_files(paths))
        imported = read_sources(paths)
        as_read = stamps(imported.files) | before_reading
        library = cls.from_works(
            imported.works, language=language, seed=seed, embeddings=embeddings, previous=previous
        )
        library.summary = imported.summary
        library._sources = {
            "named": list(before_reading),
            "stamps": as_read,
            "missing": [str(path.absolute()) for path in imported.missing],
            "release": version("topicite"),
        }
        return library

    @classmethod
    def from_works(
        cls,
        works: Iterable[Work],
        *,
        language: str = "english",
        seed: int = 0,
        embeddings: str | Path | None = None,
        previous: "Library | None" = None,
    ) -> "Library":
        """`embeddings` is a Hugging Face model's name or a folder.

        Named topics are kept from a `previous` library. So is all its training, if it is large, has the same
        options and little has changed.
        """
        works, settings = list(works), Settings.of(language, seed, embeddings)
        if len({work.id for work in works}) < len(works):
            raise InputError("Two works have the same id. Give each its own.")
        # Under other options every work counts as changed.
        comparable = previous.works if previous and previous.settings == settings else []
        earlier = (comparable, previous._trained) if previous else None
        return cls(Catalogue.of(works), settings, train(works, settings, earlier))

    @classmethod
    def open(cls, paths: Paths, *, language: str = "english", seed: int = 0) -> "Library":
        """One saved library, or sources, which are built once and cached until they change."""
        paths = _as_paths(paths)
        if saved := [path for path in paths if storage.is_saved(path)]:
            if len(paths) > 1:
                raise InputError(
                    f"{saved[0]}: a built library cannot be mixed with other sources. Build one from all."
                )
            return cls.load(saved[0])
        cached, previous = cache.path_for(sorted(map(os.path.realpath, paths)), language, seed), None
        with suppress(TopiciteError):
            previous = cls.load(cached)
            if previous._is_built_from(source_files(paths)):
                return previous
        library = cls.build(paths, language=language, seed=seed, previous=previous)
        with suppress(TopiciteError):  # a full disk only costs the next run its time
            library.save(cached)
        return library

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Library":
        with progress.step("Loading the library"):
            state = storage.load(Path(path), cls.kind)
            try:
                catalogue, settings = Catalogue.from_state(state["catalogue"]), Settings(**state["settings"])
                library = cls(catalogue, settings, Trained.from_state(state["trained"]))
            except (KeyError, TypeError) as error:
                raise storage.damaged(Path(path), error) from error
        problems = [Problem(**problem) for problem in state["summary"]["problems"]]
        library.summary = Summary(**state["summary"] | {"problems": problems})
        library.path, library._sources = Path(path), state["sources"]
        return library

    def save(self, path: str | os.PathLike[str]) -> None:
        state = {
            "catalogue": self.catalogue.state(),
            "settings": asdict(self.settings),
            "summary": self.summary.to_dict(),
            "sources": self._sources,
            "trained": self._trained.state(),
        }
        with progress.step("Saving the library"):
            storage.save(Path(path), self.kind, state)
        self.path = Path(path)

    @property
    def source_files(self) -> list[Path]:
        """Every file that was read to build it."""
        return [Path(file) for file in self._sources.get("stamps", ())]

    def recommend(
        self, draft: Draft | os.PathLike[str] | str, *, model: str = "best", top: int | None = None
    ) -> Recommendations:
        """The works that a draft lacks, by topic and at their sentences. A `str` is the text itself."""
        if isinstance(draft, str):
            draft = parse_draft(draft)
        elif not isinstance(draft, Draft):
            draft = read_draft(Path(draft))
        return self._advisor.recommend(
            draft, model, self.model(model), None if top is None else _checked(top)
        )

    def suggest(self, sentence: Sentence | str, draft: Draft | None = None, top: int = 5) -> list[Suggestion]:
        """The works for one sentence, with reasons, whether or not it seems to need a citation."""
        sentence = Sentence(sentence) if isinstance(sentence, str) else sentence
        return self._advisor.suggest(sentence, draft or Draft("sentence", "text", [sentence]), _checked(top))

    def search(self, text: str, *, kind: Kind = "paper", model: str = "best", top: int = 10) -> list[Hit]:
        return self.search_many([Query(text, kind)], model=model, top=top)[0]

    def search_many(self, queries: Sequence[Query], *, model: str = "best", top: int = 10) -> list[list[Hit]]:
        """A query with no word or acronym that the library knows gets no hits."""
        ranker, hits = self.model(model), [list[Hit]() for _ in queries]
        for form in dict.fromkeys(query.form for query in queries):
            numbers = [number for number, query in enumerate(queries) if query.form == form]
            rows = self.encoder.rows([queries[number] for number in numbers])
            answers = zip(numbers, ranker.rank(rows, _checked(top)), strict=True)
            answerable = ranker.answerable(rows) if isinstance(ranker, Best) else rows.answerable
            for number, (works, scores) in compress(answers, answerable):
                hits[number] = list(map(Hit, map(self.works.__getitem__, works.tolist()), scores.tolist()))
        return hits

    def work(self, key: str) -> Work | None:
        row = self.catalogue.row(key)
        return None if row is None else self.works[row]

    def cited_by(self, key: str) -> list[Work]:
        row = self.catalogue.row(key)
        return [] if row is None else [self.works[citer] for citer in self.catalogue.citers(row)]

    def model(self, name: str) -> Model:
        """One that was not trained with the library is trained now, and cached if the library is saved."""
        if name not in MODELS:
            raise InputError(f"Unknown model {name!r}. Choose from: {', '.join(MODELS)}.")
        if name not in self._models:
            with self._training:
                self._models[name] = self._models.get(name) or self._train(name)
        return self._models[name]

    def __repr__(self) -> str:
        return f"<Library of {len(self.works):,} works in {len(self.topics)} topics>"

    def _train(self, name: str) -> Model:
        kind = TRAINED_ON_FIRST_USE[name]

        def learn() -> Any:
            return kind.learn(index_of(self.works, self.settings), self.settings.seed)

        if self.path is None:
            return learn()
        cached = cache.path_for(self.path.resolve(), name)
        content = cache.digest([self.settings, *self.works])
        with suppress(TopiciteError):
            if (state := storage.load(cached, "model"))["content"] == content:
                return kind.from_state(state["model"])
        model = learn()
        with suppress(TopiciteError):
            storage.save(cached, "model", {"content": content, "model": model.state()})
        return model

    def _is_built_from(self, files: list[Path]) -> bool:
        named, as_read, missing = (self._sources[part] for part in ("named", "stamps", "missing"))
        return (
            self._sources["release"] == version("topicite")  # a later one may read them better
            and named == list(stamps(files))
            and as_read == stamps(map(Path, as_read))
            and not any(map(os.path.isfile, missing))
        )


def _as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def _checked(top: int) -> int:
    if top < 1:
        raise InputError(f"top must be at least 1, not {top}.")
    return top
