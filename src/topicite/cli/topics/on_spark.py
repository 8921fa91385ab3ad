"""`topicite topics fit --spark MASTER`."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from topicite.cli.console import say
from topicite.cli.flags import flags_of
from topicite.cli.topics import options as shared
from topicite.corpus.reading import Reading

if TYPE_CHECKING:
    from topicite.spark import LDA
    from topicite.topics.topic_model import TopicModel

options = shared.together(
    click.option("--spark", "master", metavar="MASTER", help="Fit on Spark, such as yarn or 'local[*]'."),
    click.option(
        "--checkpoints",
        metavar="FOLDER",
        help="With --spark: a folder that all executors can reach (beside the output, for a local master).",
    ),
    click.option(
        "--shards", type=shared.COUNT, metavar="N", help="With --spark: parts of the corpus (by size)."
    ),
    click.option(
        "--merge-every", type=shared.COUNT, metavar="N", help="With --spark: sweeps between merges (5)."
    ),
)

_PARAM_OF = {
    "n_components": "k",
    "max_iter": "maxIter",
    "sampler": "sampler",
    "doc_topic_prior": "docConcentration",
    "topic_word_prior": "topicConcentration",
    "learn_priors": "learnPriors",
    "random_state": "seed",
}


class Cluster(NamedTuple):
    master: str
    checkpoints: str | None
    shards: int | None
    merge_every: int | None


def take_cluster(given: dict[str, Any]) -> Cluster | None:
    """Take the `options` out of `given`."""
    values = {name: given.pop(name) for name in Cluster._fields}
    if values["master"] is not None:
        return Cluster(**values)
    if flags := flags_of({name for name, value in values.items() if value is not None}):
        raise click.UsageError(f"{flags} is for a fit on Spark. Add --spark MASTER, or leave it out.")
    return None


def fit(
    sources: Sequence[str], cluster: Cluster, output: Path, model: str, given: dict[str, Any]
) -> "TopicModel":
    """The model has topics and words but no documents, which never reach the driver."""
    if not sources:
        raise click.UsageError("Missing argument 'SOURCE...': Parquet, JSON Lines or text files.")
    if model != "lda":
        raise click.UsageError(f"--spark fits LDA only. Leave out --model {model}.")
    counting = shared.take_counting(given)
    reading = Reading(given.pop("input_format"), given.pop("text_columns"))
    estimator = _estimator(cluster, given)

    from scipy import sparse

    from topicite.reports.escaping import printable
    from topicite.spark import count_words
    from topicite.spark.checkpoints import require_checkpoint_folder
    from topicite.spark.session import session
    from topicite.spark.sources import read_texts
    from topicite.topics.topic_model import TopicModel

    master, checkpoints = cluster.master, cluster.checkpoints
    beside = output.resolve().with_name(f"{output.name}.checkpoints")
    if checkpoints is None and master.startswith("local"):
        checkpoints = str(beside)
    try:
        with session(master, {"spark.checkpoint.dir": checkpoints} if checkpoints else {}) as spark:
            require_checkpoint_folder(spark.sparkContext)
            texts, note = read_texts(spark, sources, reading)
            say(printable(note))
            vocabulary, vectors = count_words(texts, "text", counting)
            fitted = estimator.fit(vectors).toLocal()
    except KeyboardInterrupt:
        raise click.ClickException(
            "Interrupted. The same command goes on from the last checkpoint."
        ) from None
    finally:
        _remove_if_empty(beside)
    return TopicModel("lda", fitted, vocabulary, sparse.csr_array((0, len(vocabulary))), [], [], [])


def _estimator(cluster: Cluster, given: dict[str, Any]) -> "LDA":
    if flags := flags_of({name for name, value in given.items() if value is not None} - _PARAM_OF.keys()):
        raise click.UsageError(f"{flags} does not apply to --spark.")
    if given["sampler"] == "standard":
        raise click.UsageError("--spark has the collapsed and the partially-collapsed sampler. Choose one.")
    settings = shared.settings_for("lda", "estimator", given)

    from topicite.spark import LDA

    params = {_PARAM_OF[name]: value for name, value in settings.items()}
    params |= {"numShards": cluster.shards, "sweepsPerMerge": cluster.merge_every}
    params["optimizeDocConcentration"] = settings.get("learn_priors", True) is not None
    return LDA(**{name: value for name, value in params.items() if value is not None})


def _remove_if_empty(folder: Path) -> None:
    """Spark leaves an empty folder for each session."""
    for each in [*folder.glob("*"), folder]:
        with suppress(OSError):
            each.rmdir()
