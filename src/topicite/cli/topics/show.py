"""`topicite topics show`."""

from pathlib import Path
from typing import Any

import click

from topicite.cli import flags
from topicite.cli.topics import options
from topicite.cli.topics.output import check_output, format_of, write_lines

_FORMATS = ("text", "json", "csv", "html")


@click.command("show")
@options.saved_model
@click.option(
    "--topic", "numbers", type=click.IntRange(min=0), multiple=True, help="Only this one; repeatable."
)
@click.option("--words", type=options.COUNT, default=10, help="Words of each topic.")
@click.option("--documents", type=click.IntRange(min=0), default=3, help="Top documents of each topic.")
@click.option(
    "--relevance",
    type=click.FloatRange(0, 1),
    default=0.6,
    help="1 ranks a topic's words by probability, 0 by how particular they are to it.",
)
@click.option(
    "--model", "kind", type=options.choice("lda", "rbm-cs"), help="Which topics of a library (lda)."
)
@options.output_format(_FORMATS)
@options.output
def command(
    model_path: Path,
    numbers: tuple[int, ...],
    words: int,
    documents: int,
    relevance: float,
    kind: str | None,
    format_: str | None,
    output: Path | None,
) -> None:
    """Show each topic's words, top documents, coherence and exclusivity.

    MODEL is one from `topics fit`, or a built library. The HTML report is one file with a map of all the
    topics, and a slider for relevance.
    """
    from topicite import storage

    check_output(output, [model_path])
    format_ = format_ or format_of(output, _FORMATS)
    is_library = storage.kind_of(model_path) == "library"
    if kind and not is_library:
        raise click.UsageError(f"--model is for a library, and {model_path} holds one model. Leave it out.")
    if format_ == "html" and kind == "rbm-cs":
        raise click.UsageError("RBM-CS topics have no map. Choose --format text, json or csv.")
    if kind == "rbm-cs":
        flags.refuse({"relevance"}, "RBM-CS ranks a topic's words by their weights.")
    if format_ == "html":
        flags.refuse(
            {"numbers", "words", "documents", "relevance"},
            "The HTML report has every topic, lists of a fixed length, and a slider for relevance.",
        )
        write_lines([_page(model_path, is_library)], output)
    elif is_library:
        from topicite.recommend.library import Library
        from topicite.reports.topics import library as reports

        library = Library.load(model_path)
        found = (
            reports.rbm_cs_topics(library, words, documents)
            if kind == "rbm-cs"
            else reports.lda_topics(library, words, documents, relevance)
        )
        write_lines(reports.FORMATS[format_](_chosen(found, numbers, model_path)), output)
    else:
        from topicite.reports.topics import tables, text
        from topicite.topics.topic_model import TopicModel

        model = TopicModel.load(model_path)
        report = {"text": text.topics_text, "json": tables.topics_json, "csv": tables.topics_csv}[format_]
        write_lines(
            report(model, _chosen(model.topics(words, documents, relevance), numbers, model_path)), output
        )


def _page(path: Path, is_library: bool) -> str:
    from topicite.reports.html import topics_html
    from topicite.reports.topics.atlas import library_atlas, model_atlas

    if is_library:
        from topicite.recommend.library import Library

        return topics_html(library_atlas(Library.load(path), path.name))
    from topicite.topics.topic_model import TopicModel

    return topics_html(model_atlas(TopicModel.load(path), path.name))


def _chosen(topics: list[Any], numbers: tuple[int, ...], path: Path) -> list[Any]:
    if numbers and max(numbers) >= len(topics):
        raise click.UsageError(f"{path} has topics 0 to {len(topics) - 1}, and no topic {max(numbers)}.")
    return [topics[number] for number in numbers] or topics
