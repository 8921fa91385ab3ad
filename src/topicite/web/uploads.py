"""From uploaded files to a saved and opened library."""

import os
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from topicite.errors import InputError, TopiciteError
from topicite.files.reading import confined_to
from topicite.recommend.library import Library
from topicite.sources import source_files
from topicite.web.workspace import Workspace


def save_uploads(uploads: Iterable[tuple[str, BinaryIO]], folder: Path) -> None:
    """Under their own names, so that a draft finds its chapters and an entry its PDF."""
    for name, content in uploads:
        path = folder / name
        try:
            if not path.resolve().is_relative_to(folder):
                raise ValueError("it leads out of its folder")
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                shutil.copyfileobj(content, file)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise InputError(f"{name}: could not be stored ({cause}). Rename the file.") from error


def build_uploads(uploads: TemporaryDirectory[str], here: Workspace) -> tuple[dict[str, Any], str]:
    folder = Path(uploads.name).resolve()

    def as_given(text: str) -> str:
        return (
            text.replace(f"{folder}{os.sep}", "").replace(f"{folder}, ", "").replace(str(folder), "The files")
        )

    # A folder's files of unknown suffixes are passed over in silence, which one chosen by hand must not be.
    known = set(source_files([folder]))
    unknown = [path for path in sorted(folder.iterdir()) if path.is_file() and path not in known]
    try:
        with uploads, confined_to(folder):
            library = Library.build([folder, *unknown], language=here.language, seed=here.seed)
    except TopiciteError as error:
        raise InputError(as_given(str(error))) from error
    problems = library.summary.problems
    problems[:] = [
        problem._replace(file=as_given(problem.file), reason=as_given(problem.reason)) for problem in problems
    ]
    path = _unused_path(here.folder)
    try:
        library.save(path)
        message = f"Saved as {path}. Next time, run: topicite serve --library {path.name}"
    except TopiciteError as error:
        message = f"{error} The library lasts until the server stops."
    here.open(library, path.name)
    return library.summary.to_dict(), message


def _unused_path(folder: Path) -> Path:
    paths = (folder / f"papers{f'-{number}' if number > 1 else ''}.library" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
