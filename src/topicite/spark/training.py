"""The driver's side of a fit: merged counts, priors, the trace, and when to stop or checkpoint."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass, field
from importlib.metadata import version

import numpy as np
from pyspark.sql import DataFrame

from topicite import progress
from topicite.arrays import Floats, Sparse
from topicite.errors import InputError
from topicite.kernels.streams import generator
from topicite.spark.checkpoints import Checkpoints, require_checkpoint_folder
from topicite.spark.cluster import Cluster
from topicite.spark.documents import documents_in
from topicite.spark.shard import Round, Shard, Summary
from topicite.spark.vectors import MAX_SHARD_TOKENS
from topicite.topics import priors
from topicite.topics.chain import FEWEST_SWEEPS, MOST_SWEEPS, Chain
from topicite.topics.checks import MAX_TOKENS, check_memory
from topicite.topics.convergence import has_levelled_off
from topicite.topics.lda import LDA
from topicite.topics.priors import Tally


@dataclass(frozen=True)
class Settings:
    """All that the model depends on, besides the documents."""

    alpha: tuple[float, ...]
    eta: float
    sampler: str
    learn_priors: str | None
    max_iter: int | None
    sweeps_per_merge: int
    n_shards: int | None
    seed: int


@dataclass
class Progress:
    """What the driver must remember to go on from a checkpoint."""

    alpha: Floats
    eta: float
    sweeps: int = 0
    log_joints: list[float] = field(default_factory=list)
    acceptance_rates: list[float] = field(default_factory=list)


def train(dataset: DataFrame, column: str, settings: Settings, checkpoint_interval: int) -> LDA:
    """Fit, or finish the fit of the same tokens and settings that an earlier driver left."""
    context = dataset.sparkSession.sparkContext
    require_checkpoint_folder(context)
    with _sharded(dataset, column, settings) as (cluster, digest):
        fit = f"{version('topicite')} {settings} {digest}"
        checkpoints = Checkpoints(context, hashlib.sha256(fit.encode()).hexdigest()[:20])
        with checkpoints.lock:
            return _sampled(cluster, checkpoints, settings, checkpoint_interval)


def _sampled(cluster: Cluster, checkpoints: Checkpoints, settings: Settings, checkpoint_interval: int) -> LDA:
    if saved := checkpoints.latest():
        state, merged = Progress(**saved["progress"]), cluster.restore(saved["assignments"])
    else:
        state = Progress(np.array(settings.alpha), settings.eta)
        merged = cluster.start(len(settings.alpha))
    label = f"Resuming on Spark after {state.sweeps:,} sweeps" if saved else "Sampling on Spark"
    with progress.step(label, settings.max_iter and settings.max_iter - state.sweeps) as advance:
        while sweeps := _next_sweeps(state, settings):
            _check_topic_sizes(merged)
            is_due = (len(state.log_joints) + 1) % checkpoint_interval == 0
            merged = cluster.resample(Round(sweeps, merged.word_topic, state.alpha, state.eta), is_due)
            _learn_from(merged, sweeps, state, settings)
            if is_due:
                checkpoints.record(state.sweeps, asdict(state), cluster.shards, cluster.assignments)
            advance(len(sweeps))
    checkpoints.clear()
    return _local_model(merged.word_topic.unpacked().T, state, settings)


@contextmanager
def _sharded(dataset: DataFrame, column: str, settings: Settings) -> Iterator[tuple[Cluster, str]]:
    n_topics, seed, is_collapsed = len(settings.alpha), settings.seed, settings.sampler == "collapsed"
    with ExitStack() as stack:
        with progress.step("Sharing out the documents"), documents_in(dataset, column) as documents:
            check_memory(24 * n_topics * documents.n_words, "Use fewer topics or words.")
            matrices = documents.dealt(settings.n_shards or documents.shards_for(n_topics))
            shards = matrices.mapPartitionsWithIndex(
                lambda number, own: [Shard.of(counts, number, seed, is_collapsed) for counts in own]
            )
            cluster = stack.enter_context(closing(Cluster(shards)))
            digest = f"{documents.n_words} {cluster.digest()}"
        yield cluster, digest


def _next_sweeps(state: Progress, settings: Settings) -> range:
    limit = settings.max_iter
    if limit is None:
        # Like a local trace, leave out the steep first sweeps, beside which the rest would look flat.
        trace = state.log_joints[(priors.INTERVAL - 1) // settings.sweeps_per_merge :]
        limit = 0 if state.sweeps >= FEWEST_SWEEPS and has_levelled_off(trace) else MOST_SWEEPS
    return range(state.sweeps, min(limit, state.sweeps + settings.sweeps_per_merge))


def _learn_from(merged: Summary, sweeps: range, state: Progress, settings: Settings) -> None:
    """Update the priors as often as a local fit would have in these sweeps, and trace the log joint."""
    topics = _tally_of_topics(merged.word_topic.unpacked())
    for sweep in sweeps:
        if settings.learn_priors and priors.is_due(sweep):
            random = generator(settings.seed, sweep, "alpha")
            state.alpha, state.eta, rates = priors.learn(
                settings.learn_priors, merged.documents, topics, state.alpha, state.eta, random
            )
            state.acceptance_rates += rates
    state.sweeps = sweeps.stop
    state.log_joints.append(merged.documents.log_evidence(state.alpha) + topics.log_evidence(state.eta))


def _tally_of_topics(word_topic: Sparse) -> Tally:
    """η is the same for every word, so all cells can be counted as the first word's."""
    counts, times = np.unique(word_topic.data, return_counts=True)
    cells = np.array([np.zeros_like(counts), counts, times])
    return Tally.of_cells(word_topic.shape[0], cells, word_topic.sum(axis=0))


def _check_topic_sizes(merged: Summary) -> None:
    """The kernels count in 32 bits, and a topic may gain all of a shard's tokens within a round."""
    largest, limit = merged.word_topic.unpacked().sum(axis=0).max(), MAX_TOKENS - MAX_SHARD_TOKENS
    if largest > limit:
        raise InputError(
            f"One topic has {largest:,} tokens; the limit is {limit:,}. Use more topics or more stop words."
        )


def _local_model(topic_word: Sparse, state: Progress, settings: Settings) -> LDA:
    return LDA.from_counts(
        topic_word,
        state.alpha,
        state.eta,
        chain=Chain(state.sweeps, state.log_joints),
        acceptance_rate=float(np.mean(state.acceptance_rates)) if state.acceptance_rates else None,
        sampler=settings.sampler,
        thin=settings.sweeps_per_merge,
    )
