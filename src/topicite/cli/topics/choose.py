"""`topicite topics choose`."""

import re
from functools import partial
from pathlib import Path
from typing import Any

import click

from topicite.cli import flags
from topicite.cli.options import PATH
from topicite.cli.topics import options
from topicite.cli.topics.output import check_output, write_lines
from topicite.topics import catalog


def _topic_counts(context: click.Context, parameter: click.Parameter, value: str) -> list[int]:
    return [options.COUNT(each, parameter, context) for each in re.split(r"[\s,;]+", value.strip(" ,"))]


@click.command("choose")
@options.sources
@click.option(
    "-k",
    "--topics",
    default="5,10,20,40,80",
    callback=_topic_counts,
    metavar="N,N,...",
    help="Counts to try.",
)
@click.option(
    "--held-out",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    default=0.1,
    help="Share of the documents that is kept for scoring.",
)
@click.option("--plot", type=PATH, metavar="FILE.svg", help="Draw the scores too.")
@click.option("--format", "format_", type=options.choice("text", "json", "csv"), default="text")
@click.option("--model", type=options.choice("lda", "mixture", "structure"), default="lda")
@options.reading
@options.counting
@options.sampling
def command(
    sources: tuple[Path, ...],
    topics: list[int],
    held_out: float,
    plot: Path | None,
    format_: str,
    model: str,
    **given: Any,
) -> None:
    """Compare numbers of topics by held-out perplexity, coherence and exclusivity."""
    from topicite.reports.topics import plots, tables, text
    from topicite.topics.choose import compare_topic_counts
    from topicite.topics.topic_model import TopicModel

    if plot and plot.suffix.lower() != ".svg":
        raise click.UsageError(f"The plot is an SVG file. Name it {plot.stem}.svg.")
    check_output(plot, sources)
    counting, collection = options.take_counting(given), options.take_collection(sources, model, given)
    settings, seed = options.settings_for(model, "estimator", given), given["random_state"] or 0
    data = TopicModel.prepare(collection, model, counting, settings)
    estimator = partial(catalog.part(model, "estimator"), **settings)
    with flags.naming_options():
        trials = compare_topic_counts(data.counts, topics, estimator, held_out, seed, **data.fit_arguments)
    write_lines(
        {"text": text.trials_text, "json": tables.trials_json, "csv": tables.trials_csv}[format_](trials)
    )
    if plot:
        write_lines(plots.trials_svg(trials), plot)
