"""`topicite build`."""

from contextlib import suppress
from pathlib import Path

import click

from topicite.cli import options
from topicite.cli.console import say
from topicite.errors import StorageError


@click.command("build")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=options.PATH)
@click.option("-o", "--output", type=options.PATH, metavar="LIBRARY", required=True, help="The file to save.")
@click.option(
    "--embeddings",
    metavar="MODEL",
    help="Also rank by sentence embeddings: a folder, or a Hugging Face model to download, "
    "such as Xenova/all-MiniLM-L6-v2.",
)
@click.option("--retrain", is_flag=True, help="Start afresh, even if LIBRARY exists and little has changed.")
@options.seed
@options.language
def command(
    sources: tuple[Path, ...], output: Path, embeddings: str | None, retrain: bool, seed: int, language: str
) -> None:
    """Read sources, train on them, and save a library.

    A SOURCE is a bibliography, a database export, a paper, your own earlier writing, or a folder of these.
    Building over an existing library keeps the topics that you have named.
    """
    from topicite import storage
    from topicite.recommend.library import Library

    storage.check_replaceable(output, Library.kind)
    previous = None
    if output.exists() and not retrain:
        with suppress(StorageError):
            previous = Library.load(output)
    library = Library.build(sources, language=language, seed=seed, embeddings=embeddings, previous=previous)
    library.save(output)
    say(str(library.summary))
    if any(library.topics.given_names.values()):
        say("Kept the earlier topics, as you named some. For another field or language, add --retrain.")
    say(f"Saved {output}. Next: topicite recommend DRAFT --library {output}")
