"""`topicite demo`."""

from pathlib import Path

import click

from topicite import example
from topicite.cli import options
from topicite.cli.console import say
from topicite.cli.recommend import show
from topicite.errors import InputError


@click.command("demo")
@click.option("--copy-to", type=options.PATH, metavar="FOLDER", help="Copy the example's files here instead.")
@options.seed
def command(copy_to: Path | None, seed: int) -> None:
    """Recommend citations for an example draft, offline.

    Trains on the example's bibliography of real papers and on its notes, which are model-written.
    """
    if copy_to:
        _copy(copy_to)
        say(f"Copied the example. Now try: topicite recommend {copy_to / example.DRAFT.name}")
        return
    from topicite.drafts import parse_draft
    from topicite.recommend.library import Library

    say("Training on the example: a bibliography of well-known papers, and notes that cite them.")
    library = Library.build(example.SOURCES, seed=seed)
    show(library.recommend(parse_draft(example.DRAFT.read_bytes(), example.DRAFT.name)))
    say("\nTo get these files: topicite demo --copy-to example")
    say("For your own draft:  topicite recommend paper.tex --library refs.bib")


def _copy(folder: Path) -> None:
    from topicite.files.reading import read_bytes
    from topicite.files.writing import replacing

    contents = {folder / path.relative_to(example.FOLDER): path.read_bytes() for path in example.files()}
    for target, content in contents.items():
        if target.exists() and read_bytes(target) != content:
            raise InputError(f"{target}: exists and differs from the example's file. Choose an empty folder.")
    for target, content in contents.items():
        with replacing(target) as file:
            file.write(content)
