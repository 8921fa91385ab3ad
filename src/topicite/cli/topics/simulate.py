"""`topicite topics simulate`."""

import json
from pathlib import Path
from typing import Any

import click

from topicite.cli import flags
from topicite.cli.options import PATH
from topicite.cli.topics import options
from topicite.cli.topics.output import check_output, write_lines
from topicite.topics import catalog


@click.command("simulate")
@click.option("-o", "--output", type=PATH, help="A .txt, .jsonl or .csv file; by default, standard output.")
@click.option("--truth", type=PATH, metavar="FILE.json", help="Save the true topics and mixtures too.")
@options.model
@options.topics
@click.option(
    "--documents",
    "n_documents",
    type=options.COUNT,
    metavar="N",
    help="Documents (500), nodes or individuals.",
)
@click.option("--words", "n_words", type=options.COUNT, metavar="N", help="Size of the vocabulary (1000).")
@click.option(
    "--length", "mean_length", type=options.POSITIVE, help="Mean words in a document, or links from a node."
)
@click.option("--loci", "n_loci", type=options.COUNT, metavar="N", help="structure: number of loci (30).")
@options.priors
@click.option("--shared-mixture", is_flag=True, default=None, help="Give all documents the same mixture.")
@options.generative
@options.seed
def command(output: Path | None, truth: Path | None, model: str, **given: Any) -> None:
    """Draw a collection from the model, to see whether a fit finds the truth."""
    from topicite.reports.topics.tables import simulation_lines

    if output and truth and output.resolve() == truth.resolve():
        raise click.UsageError("--output and --truth name the same file. Give each its own.")
    for path in (output, truth):
        check_output(path, [])
    with flags.naming_options():
        simulation = catalog.part(model, "simulator")(**options.settings_for(model, "simulator", given))
    write_lines(simulation_lines(simulation, output.name if output else ""), output)
    if truth:
        write_lines([json.dumps(simulation.truth())], truth)
