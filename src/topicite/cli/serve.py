"""`topicite serve`."""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from topicite import progress
from topicite.cli import options
from topicite.cli.console import say
from topicite.cli.opening import open_library

if TYPE_CHECKING:
    from topicite.web.workspace import Workspace

_NEVER_A_DRAFT = {".bib", ".ris", ".nbib", ".enw", ".ciw", ".csv", ".tsv", ".json", ".jsonl", ".xml"}


@click.command("serve")
@click.argument("path", metavar="[DRAFT | MODEL]", type=options.PATH, required=False)
@options.library
@click.option("--host", default="127.0.0.1", help="Any address but loopback needs a token, which is printed.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="By default 8765, or the next free one."
)
@click.option(
    "--token", envvar="TOPICITE_TOKEN", show_envvar=True, help="Require this token of every request."
)
@click.option(
    "--open/--no-open", "opens", default=None, help="Open a browser; by default, if run in a terminal."
)
@options.seed
@options.language
def command(
    path: Path | None,
    library_paths: tuple[Path, ...],
    host: str,
    port: int | None,
    token: str | None,
    opens: bool | None,
    seed: int,
    language: str,
) -> None:
    """Write with your library, and explore its topics, on a local web page.

    A DRAFT is read again whenever you save it; one that names its bibliography needs no --library. A MODEL
    comes from `topicite topics fit`. With nothing given, the page builds a library from dropped files.
    """
    import webbrowser

    from topicite.web.server import Server

    if token is not None and not (
        len(token) >= 12 and token.isascii() and token.replace("-", "").replace("_", "").isalnum()
    ):
        raise click.BadParameter("give at least 12 letters, digits, - or _.", param_hint="--token")
    server = Server(_workspace(path, list(library_paths), language, seed), host, port, token)
    address = server.url + (f"?token={server.token}" if server.token else "")
    click.echo(address)
    say("Open that address in a browser. Ctrl-C stops the server.")
    if sys.stdout.isatty() if opens is None else opens:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt), progress.reporting_to(None):  # no bars for requests
        server.run()


def _workspace(path: Path | None, sources: list[Path], language: str, seed: int) -> "Workspace":
    from topicite import storage
    from topicite.files.finding import suffix_of
    from topicite.topics import topic_model
    from topicite.web.named_topics import NamedTopics
    from topicite.web.served_draft import ServedDraft
    from topicite.web.workspace import Workspace

    if path and (storage.is_saved(path) or path.is_dir() or suffix_of(path) in _NEVER_A_DRAFT):
        sources, path = [path, *sources], None
    if models := [
        each for each in sources if storage.is_saved(each) and storage.kind_of(each) == topic_model.KIND
    ]:
        if path or len(sources) > 1:
            raise click.UsageError(
                f"{models[0]} is a topic model, which is served by itself. Leave out the rest."
            )
        return Workspace(
            models[0].name, topics=NamedTopics.of_model(topic_model.TopicModel.load(models[0]), models[0])
        )
    served = ServedDraft(path) if path else None
    if served:
        bibliographies = served.read().bibliographies  # a draft that cannot be read fails here, at once
        sources = sources or bibliographies
    library = open_library(sources, language, seed) if sources else None
    return Workspace(", ".join(each.name for each in sources), library, served, language=language, seed=seed)
