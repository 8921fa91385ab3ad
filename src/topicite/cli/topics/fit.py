"""`topicite topics fit`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from topicite.cli import flags
from topicite.cli.console import say
from topicite.cli.options import PATH
from topicite.cli.topics import on_spark, options
from topicite.cli.topics.output import check_output, write_lines
from topicite.topics import catalog

if TYPE_CHECKING:
    from topicite.topics.topic_model import TopicModel

_NEXT_STEPS = {
    "labeled": "For the untagged documents' suggested tags: topicite topics export {} --format tags",
    "structure": "For the bar plot: topicite topics export {} --format bars -o ancestry.svg",
}


@click.command("fit")
@click.argument("sources", metavar="SOURCE...", nargs=-1, type=click.Path())  # a Path would mangle s3a://
@click.option("-o", "--output", type=PATH, required=True, help="Where to save the model.")
@options.topics
@options.model
@click.option("--resume", type=PATH, metavar="MODEL", help="Go on with a saved model, to --sweeps in all.")
@options.reading
@options.counting
@options.sampling
@options.learning
@on_spark.options
def command(sources: tuple[str, ...], output: Path, model: str, resume: Path | None, **given: Any) -> None:
    """Find the topics of a collection, and save the model.

    A SOURCE is a folder of texts, a file with a document on each line, a CSV or JSON Lines table, a
    bibliography, a built library, or counts in the format of LDA-C, UCI or GibbsLDA++. For mmsb it has
    references or is an edge list, and for structure it is a STRUCTURE file.
    """
    from topicite import storage
    from topicite.reports.topics.text import topics_brief
    from topicite.topics.topic_model import KIND

    check_output(output, [])
    storage.check_replaceable(output, KIND)
    cluster = on_spark.take_cluster(given)
    if resume:
        fixed = flags.typed() - {"output", "resume", "max_iter", "n_jobs"}
        flags.refuse(fixed, "A resumed model keeps its documents and settings.")
        topics = _reopened(resume, given["max_iter"], given["n_jobs"])
        _train(topics, topics.estimator.resume, output)
    elif cluster:
        with flags.naming_options():
            topics = on_spark.fit(sources, cluster, output, model, given)
    else:
        topics = _prepared(tuple(map(Path, sources)), model, given)
        _train(topics, topics.train, output)
    topics.save(output)
    write_lines(topics_brief(topics))
    more = "top documents and scores" if topics.document_names else "more words and scores"
    say(f"Saved. For {more}: topicite topics show {output}")
    if model_step := _NEXT_STEPS.get(topics.model):
        say(model_step.format(output))


def _prepared(sources: tuple[Path, ...], model: str, given: dict[str, Any]) -> "TopicModel":
    from topicite.reports.escaping import printable
    from topicite.topics.topic_model import TopicModel

    counting, collection = options.take_counting(given), options.take_collection(sources, model, given)
    target = given.pop("target") if catalog.part(model, "use").target_columns else None
    settings = options.settings_for(model, "estimator", given)
    topics = TopicModel.prepare(collection, model, counting, settings, target)
    for note in topics.notes:
        say(printable(note))
    return topics


def _reopened(path: Path, sweeps: int | None, n_jobs: int | None) -> "TopicModel":
    from topicite.topics.topic_model import TopicModel

    topics = TopicModel.load(path)
    done = topics.estimator.n_iter_
    if sweeps and sweeps < done:
        raise click.UsageError(
            f"{path} has had {done:,} sweeps, and --sweeps counts them all. "
            f"For {sweeps:,} more, give --sweeps {done + sweeps}."
        )
    # As a setting, so that a checkpoint of this run knows how far it was to go.
    topics.estimator.set_params(n_jobs=n_jobs, max_iter=sweeps or topics.estimator.max_iter)
    return topics


def _train(topics: "TopicModel", train: Callable[[], Any], output: Path) -> None:
    try:
        with flags.naming_options():
            train()
    except KeyboardInterrupt:
        if not hasattr(topics.estimator, "n_iter_"):
            raise
        checkpoint = output.with_name(f"{output.name}.checkpoint")  # `output` may hold a finished model
        topics.save(checkpoint)
        raise click.ClickException(
            f"Interrupted after {topics.estimator.n_iter_:,} sweeps. To go on: "
            f"topicite topics fit --resume {checkpoint} -o {output}"
        ) from None
