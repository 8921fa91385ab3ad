"""`topicite topics export`."""

from pathlib import Path
from pkgutil import resolve_name

import click

from topicite.cli.topics import options
from topicite.cli.topics.output import check_output, write_lines
from topicite.errors import InputError

_WRITERS = {
    "doc-topics": "tables:doc_topics_csv",
    "topic-words": "tables:topic_words_csv",
    "mallet-state": "other_tools:mallet_state",
    "mallet-doc-topics": "other_tools:mallet_doc_topics",
    "pyldavis": "other_tools:pyldavis_json",
    "trace": "plots:trace_svg",
    "tags": "answers:untagged_csv",
    "bars": "bars:bars_svg",
}
_ONLY_FOR = {"mallet-state": "lda", "tags": "labeled"}


@click.command("export")
@options.saved_model
@click.option("--format", "format_", type=options.choice(*_WRITERS), default="doc-topics")
@options.output
def command(model_path: Path, format_: str, output: Path | None) -> None:
    """Write a model for a spreadsheet, MALLET or pyLDAvis. A name that ends in .gz is gzipped.

    \b
    doc-topics         CSV: each document's share of each topic
    topic-words        CSV: each word's probability in each topic
    mallet-state       each token's topic, as MALLET's --output-state
    mallet-doc-topics  as MALLET's --output-doc-topics
    pyldavis           JSON: the arguments of pyLDAvis.prepare
    trace              SVG: the log joint over the sweeps
    tags               CSV: tags for the untagged documents, with the words that earned them
    bars               SVG: a stacked bar for each individual or document
    """
    from topicite.topics.topic_model import TopicModel

    if format_ == "doc-topics" and output and output.suffix.lower() in (".svg", ".json"):
        raise click.UsageError(f"{output} would hold CSV. Add --format trace, bars or pyldavis.")
    check_output(output, [model_path])
    model = TopicModel.load(model_path)
    if (needed := _ONLY_FOR.get(format_, model.model)) != model.model:
        raise InputError(f"{model_path}: was not fitted with --model {needed}, which {format_} needs.")
    if not model.document_names and format_ not in ("topic-words", "trace"):
        raise InputError(f"{model_path}: holds no documents. Export topic-words, or use `topics infer`.")
    write_lines(resolve_name(f"topicite.reports.topics.{_WRITERS[format_]}")(model), output)
