"""`topicite topics fit`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from topicite.cli.console import say
from topicite.cli.options import PATH
from topicite.cli.topics import options
from topicite.cli.topics.output import check_output, write_lines
from topicite.errors import InputError

if TYPE_CHECKING:
    from topicite.topics.topic_model import TopicModel


@click.command("fit")
@options.sources
@click.option("-o", "--output", type=PATH, required=True, help="Where to save the model.")
@options.topics
@options.model
@click.option("--resume", type=PATH, metavar="MODEL", help="Go on with a saved model, to --sweeps in all.")
@options.reading
@options.counting
@options.sampling
def command(sources: tuple[Path, ...], output: Path, model: str, resume: Path | None, **given: Any) -> None:
    """Find the topics of a collection, and save the model.

    A SOURCE is a folder of texts, a file with a document on each line, a CSV or JSON Lines table, a
    bibliography, or counts in the format of LDA-C, UCI or GibbsLDA++.
    """
    from topicite.reports.topics.text import topics_brief
    from topicite.topics.topic_model import TopicModel

    check_output(output, [])
    _check_replaceable(output)
    if resume:
        _refuse_all_but({"output", "resume", "max_iter", "n_jobs"})
        topics = TopicModel.load(resume)
        topics.estimator.set_params(n_jobs=given["n_jobs"])
        _train(topics, lambda: topics.estimator.resume(given["max_iter"]), output)
    else:
        counting, collection = options.take_counting(given), options.take_collection(sources, model, given)
        topics = TopicModel.prepare(
            collection, model, counting, options.settings_for(model, "estimator", given)
        )
        del collection  # the texts outweigh their counts
        _train(topics, topics.train, output)
    topics.save(output)
    write_lines(topics_brief(topics))
    say(f"Saved. For top documents and scores: topicite topics show {output}")


def _train(topics: "TopicModel", train: Callable[[], Any], output: Path) -> None:
    try:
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


def _check_replaceable(output: Path) -> None:
    from topicite import storage
    from topicite.topics.topic_model import KIND

    if (
        output.is_file()
        and output.stat().st_size
        and not (storage.is_saved(output) and storage.kind_of(output) == KIND)
    ):
        raise InputError(f"{output}: exists and is not a topic model. Choose another path.")


def _refuse_all_but(allowed: set[str]) -> None:
    context = click.get_current_context()
    typed = {
        name for name in context.params if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    }
    if flags := options.flags_of(typed - allowed):
        raise click.UsageError(f"A resumed model keeps its documents and settings. Leave out {flags}.")
