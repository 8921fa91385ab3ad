"""Opening what `--library` names."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from topicite.cli.console import say

if TYPE_CHECKING:
    from topicite.recommend.library import Library


def open_library(paths: Sequence[Path], language: str, seed: int) -> "Library":
    if not paths:
        raise click.UsageError("Name a library or its sources, such as --library refs.bib.")
    from topicite.recommend.library import Library

    library = Library.open(paths, language=language, seed=seed)
    if library.summary.problems and library.path not in paths:  # `build` has told of a saved library's
        say(str(library.summary))
    return library
