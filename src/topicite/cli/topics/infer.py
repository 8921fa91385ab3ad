"""`topicite topics infer`."""

from pathlib import Path
from typing import Any

import click

from topicite.cli import flags
from topicite.cli.console import say
from topicite.cli.topics import options
from topicite.cli.topics.output import check_output, format_of, write_lines

_FORMATS = ("text", "jsonl", "csv")


@click.command("infer")
@options.saved_model
@options.sources
@click.option("--text", "texts", multiple=True, help="A document, in place of SOURCE; repeatable.")
@click.option("--perplexity", is_flag=True, help="Print only the model's perplexity on these documents.")
@click.option("--top", type=options.COUNT, default=3, help="labeled: the most tags for a document.")
@click.option("--shares", is_flag=True, help="labeled, slda: give topic shares, not tags or predictions.")
@options.output_format(_FORMATS)
@options.output
@options.reading
def command(
    model_path: Path,
    sources: tuple[Path, ...],
    texts: tuple[str, ...],
    perplexity: bool,
    top: int,
    shares: bool,
    format_: str | None,
    output: Path | None,
    **given: Any,
) -> None:
    """Find the topics of new documents, or their tags or predicted responses.

    A SOURCE is anything that `topics fit` reads.
    """
    from topicite.corpus.collection import Collection
    from topicite.reports.topics.answers import answers_for
    from topicite.topics.topic_model import TopicModel

    if bool(sources) == bool(texts):
        raise click.UsageError("Give either SOURCE or --text.")
    check_output(output, [model_path, *sources, given["vocabulary"]])
    model = TopicModel.load(model_path)
    if model.model != "labeled" or shares or perplexity:
        flags.refuse({"top"}, "Only suggested tags are limited in number.")
    if texts:
        collection = Collection.of(texts, names=[f"text {place + 1}" for place in range(len(texts))])
    else:
        given["n_loci"] = given["n_loci"] or model.reading.n_loci
        collection = options.take_collection(sources, model.model, given)
    if perplexity:
        write_lines([f"{model.perplexity(collection):.1f}"], output)
        return
    answers = answers_for(model, collection, top, shares)
    write_lines(getattr(answers, format_ or format_of(output, _FORMATS))(), output)
    if answers.n_unknown:
        say(f"The model knows nothing of {answers.n_unknown:,} of these {len(collection):,}.")
