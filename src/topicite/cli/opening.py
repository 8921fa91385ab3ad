"""Opening what `--library` names."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from topicite.cli import flags
from topicite.cli.console import say

if TYPE_CHECKING:
    from topicite.drafts import Draft
    from topicite.recommend.library import Library


def open_library(paths: Sequence[Path], language: str, seed: int) -> "Library":
    if not paths:
        raise click.UsageError("Name a library or its sources, such as --library refs.bib.")
    from topicite.recommend.library import Library

    library = Library.open(paths, language=language, seed=seed)
    if library.summary.problems and library.path not in paths:  # `build` has told of a saved library's
        say(str(library.summary))
    for name, asked in (("language", language), ("seed", seed)):
        if name in flags.typed() and asked != (built := getattr(library.settings, name)):
            say(f"Warning: {paths[0]} keeps the --{name} that it was built with, {built}.")
    return library


def library_for(draft: "Draft", paths: Sequence[Path], language: str, seed: int) -> "Library":
    """What `paths` name, or else the draft's own bibliography."""
    if paths or draft.bibliographies:
        return open_library(paths or draft.bibliographies, language, seed)
    if draft.format == "word" and draft.embedded and draft.name != "stdin":
        from topicite.recommend.library import Library

        # Not cached, since this library holds the draft's text.
        return Library.build(draft.name, language=language, seed=seed)
    raise click.UsageError(f"{draft.name} names no bibliography that can be read. Add --library refs.bib.")
