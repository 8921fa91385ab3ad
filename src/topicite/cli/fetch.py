"""`topicite fetch`."""

import os
from contextlib import closing
from pathlib import Path

import click

from topicite.cli import options
from topicite.cli.console import say
from topicite.cli.import_ import output_option


def _dois(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> list[str]:
    from topicite.sources.cleaning import find_doi

    for value in values:
        if not find_doi(value):
            raise click.BadParameter(f"{value!r} is not a DOI, such as 10.1038/nature14539.")
    return list(map(find_doi, values))


@click.command("fetch")
@click.argument("sources", nargs=-1, type=options.PATH, metavar="[SOURCE]...")
@output_option(required=True)
@click.option("--search", metavar="WORDS", help="Add the works that a search finds.")
@click.option("--filter", "filters", metavar="FILTER", help="An OpenAlex filter for the search.")
@click.option(
    "--doi",
    "dois",
    multiple=True,
    callback=_dois,
    metavar="DOI",
    help="Add a seed work, its references and works that cite it. Repeatable.",
)
@click.option(
    "--limit", type=click.IntRange(0), default=1000, help="Most works from a search, or citing the seeds."
)
@click.option("--cited", type=click.IntRange(0), default=1000, help="Most often-cited works to add.")
@click.option(
    "--min-citations",
    type=click.IntRange(1),
    default=2,
    help="Fewest citations that make a work often cited.",
)
@click.option("--titles/--no-titles", default=True, help="Search by title for entries that no id finds.")
@click.option("--refresh", is_flag=True, help="Ask again for answers that are in the cache.")
def command(
    sources: tuple[Path, ...],
    output: Path,
    search: str | None,
    filters: str | None,
    dois: list[str],
    limit: int,
    cited: int,
    min_citations: int,
    titles: bool,
    refresh: bool,
) -> None:
    """Get abstracts, references and works from OpenAlex.

    Fills in the entries of each SOURCE and adds the works that they often cite, or builds a corpus from
    --search or --doi. It sends ids, titles of published entries and your query; never a draft. A key is
    optional, and is read from OPENALEX_API_KEY.

    \b
      topicite fetch refs.bib -o papers.jsonl
      topicite fetch --search "topic models" -o papers.jsonl
    """
    from topicite.files.writing import refuse_to_overwrite
    from topicite.sources import read_sources
    from topicite.sources.openalex.catalogue import Catalogue
    from topicite.sources.openalex.connection import BudgetSpentError, Connection
    from topicite.sources.openalex.fetching import Fetch, Wishes
    from topicite.sources.papers import write_papers

    query = {name: value for name, value in (("search", search), ("filter", filters)) if value}
    if not (sources or query or dois):
        raise click.UsageError("Give a SOURCE, --search or --doi.")
    works = []
    if sources:
        imported = read_sources(sources)
        refuse_to_overwrite(output, imported.files)
        say(str(imported.summary))
        works = imported.works
    address = os.environ.get("TOPICITE_OPENALEX_URL") or "https://api.openalex.org"
    with closing(Connection(address, os.environ.get("OPENALEX_API_KEY", "").strip())) as connection:
        fetch = Fetch(Catalogue(connection, refresh), works)
        try:
            fetch.run(Wishes(query, dois, limit, cited, min_citations, titles))
        except BudgetSpentError:
            if fetch.works and not output.exists():  # Part of a result must not replace a whole one.
                write_papers(fetch.works, output)
                say(f"{fetch.report()}\nWrote what there is so far to {output}.")
            raise
    click.echo(fetch.report())
    if not fetch.works:
        raise click.ClickException("OpenAlex found nothing, so nothing was written. Try a wider search.")
    write_papers(fetch.works, output)
    say(f"Wrote {output}. Next: topicite recommend DRAFT --library {output}")
