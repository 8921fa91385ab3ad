"""`topicite topics infer`."""

from pathlib import Path
from typing import Any

import click

from topicite.cli.console import say
from topicite.cli.topics import options
from topicite.cli.topics.output import check_output, write_lines


@click.command("infer")
@options.saved_model
@options.sources
@click.option("--text", "texts", multiple=True, help="A document, in place of SOURCE; repeatable.")
@click.option("--perplexity", is_flag=True, help="Print only the model's perplexity on these documents.")
@click.option("--format", "format_", type=options.choice("text", "jsonl", "csv"), default="text")
@options.output
@options.reading
def command(
    model_path: Path,
    sources: tuple[Path, ...],
    texts: tuple[str, ...],
    perplexity: bool,
    format_: str,
    output: Path | None,
    **given: Any,
) -> None:
    """Find the topics of new documents, a row each.

    A SOURCE is anything that `topics fit` reads.
    """
    from topicite.corpus.collection import Collection
    from topicite.reports.topics import tables, text
    from topicite.topics.topic_model import TopicModel

    if bool(sources) == bool(texts):
        raise click.UsageError("Give either SOURCE or --text.")
    check_output(output, [model_path, *sources, given["vocabulary"]])
    model = TopicModel.load(model_path)
    if texts:
        collection = Collection.of(texts, names=[f"text {place + 1}" for place in range(len(texts))])
    else:
        collection = options.take_collection(sources, model.model, given)
    if perplexity:
        write_lines([f"{model.perplexity(collection):.1f}"], output)
        return
    mixtures = model.infer(collection)
    if format_ == "text":
        write_lines(text.mixtures_text(mixtures, model.names()), output)
    else:
        write_lines({"jsonl": tables.mixtures_jsonl, "csv": tables.mixtures_csv}[format_](mixtures), output)
    if unknown := int((mixtures.known_words == 0).sum()):
        say(
            f"The model knows no word of {unknown:,} of these {len(collection):,}; their rows have no shares."
        )
