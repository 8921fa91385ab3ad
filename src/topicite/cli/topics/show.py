"""`topicite topics show`."""

from pathlib import Path

import click

from topicite.cli.topics import options
from topicite.cli.topics.output import check_output, write_lines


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
@click.option("--format", "format_", type=options.choice("text", "json", "csv", "html"), default="text")
@options.output
def command(
    model_path: Path,
    numbers: tuple[int, ...],
    words: int,
    documents: int,
    relevance: float,
    format_: str,
    output: Path | None,
) -> None:
    """Show each topic's words, top documents, coherence and exclusivity.

    The HTML report is one file with a map of all the topics, and a slider for relevance.
    """
    from topicite.reports.topics import tables, text
    from topicite.topics.topic_model import TopicModel

    check_output(output, [model_path])
    model = TopicModel.load(model_path)
    if format_ == "html":
        from topicite.reports.html import topics_html
        from topicite.reports.topics.atlas import model_atlas

        write_lines([topics_html(model_atlas(model, model_path.name))], output)
        return
    topics = model.topics(words, documents, relevance)
    if numbers and max(numbers) >= len(topics):
        raise click.UsageError(
            f"{model_path} has topics 0 to {len(topics) - 1}, and no topic {max(numbers)}."
        )
    report = {"text": text.topics_text, "json": tables.topics_json, "csv": tables.topics_csv}[format_]
    write_lines(report(model, [topics[number] for number in numbers] or topics), output)
