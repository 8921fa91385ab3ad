"""`topicite import`."""

import json
from functools import partial
from pathlib import Path

import click

from topicite.cli import options
from topicite.cli.console import say


def _papers_file(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    if path and not path.name.lower().endswith((".jsonl", ".jsonl.gz")):
        raise click.BadParameter("the name must end in .jsonl or .jsonl.gz, as that is what is written.")
    return path


output_option = partial(
    click.option,
    "-o",
    "--output",
    type=options.PATH,
    callback=_papers_file,
    help="The papers.jsonl to write.",
)


@click.command("import")
@click.argument("sources", nargs=-1, required=True, type=options.PATH, metavar="SOURCE...")
@output_option()
@click.option("--json", "as_json", is_flag=True, help="Print the summary, with every problem, as JSON.")
def command(sources: tuple[Path, ...], output: Path | None, as_json: bool) -> None:
    """Read, link and merge sources, without training.

    A SOURCE is a file or a folder: BibTeX, RIS, CSL-JSON, EndNote, PubMed, Web of Science, Scopus,
    OpenAlex, CSV, JATS, GROBID TEI, PDF, papers.jsonl, or your own earlier writing. Without --output,
    the sources are only checked.
    """
    from topicite.files.writing import refuse_to_overwrite
    from topicite.prose import counted
    from topicite.sources import read_sources
    from topicite.sources.papers import write_papers

    imported = read_sources(sources)
    if output:
        refuse_to_overwrite(output, imported.files)
        write_papers(imported.works, output)
    click.echo(json.dumps(imported.summary.to_dict()) if as_json else str(imported.summary))
    if output:
        say(f"Wrote {counted(len(imported.works), 'work')} to {output}.")
