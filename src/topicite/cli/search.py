"""`topicite search`."""

import sys
from pathlib import Path

import click

from topicite.cli import options
from topicite.cli.console import say
from topicite.cli.opening import open_library
from topicite.recommend import MODELS


@click.command("search")
@click.argument("words", metavar="[TEXT]", nargs=-1)
@options.library
@click.option(
    "--queries",
    "queries_path",
    type=options.PATH,
    metavar="FILE",
    help="One query a line, as JSON or plain text.",
)
@click.option(
    "--kind",
    type=click.Choice(["paper", "sentence"]),
    help="Rank what a paper should cite, or what belongs at a sentence.  [default: by the text's length]",
)
@click.option("--model", type=click.Choice(MODELS), default="best", help="What ranks the works.")
@click.option("--top", type=click.IntRange(1), default=10, metavar="N", help="Works for each query.")
@click.option("--format", "output_format", type=click.Choice(["text", "jsonl", "trec"]), default="text")
@options.seed
@options.language
def command(
    words: tuple[str, ...],
    library_paths: tuple[Path, ...],
    queries_path: Path | None,
    kind: str | None,
    model: str,
    top: int,
    output_format: str,
    seed: int,
    language: str,
) -> None:
    """Rank the library's works for a text, or for each line of a file. TEXT may be - for standard input."""
    if bool(words) == bool(queries_path):
        raise click.UsageError("Give either a TEXT or --queries FILE.")
    from topicite.recommend.query_files import query_of, read_queries
    from topicite.reports import hits

    if queries_path:
        queries = read_queries(queries_path, kind)
    else:
        from topicite.files.reading import MAX_FILE_BYTES, decode

        text = (
            decode(sys.stdin.buffer.read(MAX_FILE_BYTES), "stdin").text
            if words == ("-",)
            else " ".join(words)
        )
        queries = [("1", query_of(text, kind))]
    library = open_library(library_paths, language, seed)
    answers = library.search_many([query for _, query in queries], model=model, top=top)
    for (name, query), found in zip(queries, answers, strict=True):
        if output_format == "text":
            heading = f"{name}: {query.text}" if queries_path else ""
            click.echo(hits.as_text(found, heading), nl=False)
        else:
            click.echo(
                hits.as_json_line(name, found)
                if output_format == "jsonl"
                else hits.as_trec_run(name, found, model),
                nl=False,
            )
    if unanswered := sum(not found for found in answers):
        say(f"No word of {f'{unanswered} of the queries' if queries_path else 'the text'} is in the library.")
