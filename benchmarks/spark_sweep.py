"""What a sweep on Spark costs, and whether the whole fit is as good as a local one.

    python benchmarks/spark_sweep.py ../shared/corpora/acl-abstracts.jsonl.gz

A merge's time is a line in the sweeps before it: the slope is the compute, and the rest is the overhead. The
fixed part of that is the time of a merge on a corpus of a hundred documents.
"""

import argparse
import pickle
import time
from pathlib import Path

import numpy as np
from pyspark.sql import DataFrame
from spark_cluster import cached_frame, cluster, timed_merges, training_and_held_out

import topicite
from topicite.arrays import Sparse
from topicite.spark import LDA
from topicite.spark.shard import Round, Shard

SHARDS = 2


def seconds_a_merge(frame: DataFrame, topics: int, sweeps: int) -> float:
    with timed_merges() as merges:
        LDA(k=topics, maxIter=9 * sweeps, sweepsPerMerge=sweeps, numShards=SHARDS).fit(frame)
    return float(np.median(np.diff(list(merges.values()))))


def report_bytes(training: Sparse, topics: int, sweeps: int = 50) -> None:
    """The pickled size of each thing that moves, from the shards' own code run in this process."""
    shards = [Shard.of(training[number::SHARDS], number, 0, True) for number in range(SHARDS)]
    assignments = [shard.start(topics) for shard in shards]
    for first in range(0, sweeps + 1, 5):
        merged = sum((each.summary.word_topic for each in assignments[1:]), assignments[0].summary.word_topic)
        told = Round(range(first, first + 5), merged, np.full(topics, 5 / topics), 0.01)
        if first in (0, sweeps):
            moved = {"broadcast": told, "summary": assignments[0].summary}
            kept = {"tokens": shards[0], "topics": assignments[0].topics}
            sizes = (f"{name} {len(pickle.dumps(part)) / 1e6:.2f}" for name, part in (moved | kept).items())
            print(f"MB a shard after {first} sweeps: {', '.join(sizes)}")
        assignments = [
            shard.resample(own.topics, told) for shard, own in zip(shards, assignments, strict=True)
        ]


def report_fits(
    frame: DataFrame, training: Sparse, held_out: Sparse, topics: int, sweeps: int | None
) -> None:
    """The local fit learns its priors as the one on Spark does, and then by its own default."""
    estimator = LDA(k=topics, maxIter=sweeps) if sweeps else LDA(k=topics)
    start, ours = time.perf_counter(), estimator.fit(frame).toLocal()
    seconds, score = time.perf_counter() - start, ours.perplexity(held_out)
    print(f"on Spark: {ours.n_iter_} sweeps, {seconds:.1f} s, perplexity {score:.1f}", flush=True)
    for rule in ("metropolis", "minka"):
        start = time.perf_counter()
        local = topicite.LDA(topics, max_iter=sweeps, learn_priors=rule).fit(training)
        seconds, own = time.perf_counter() - start, local.perplexity(held_out)
        print(
            f"local, {rule}: {local.n_iter_} sweeps, {seconds:.1f} s, {own:.1f}; Spark {score / own - 1:+.1%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--topics", type=int, default=100)
    parser.add_argument("--sweeps", type=int, help="by default each fit stops by itself")
    args = parser.parse_args()
    training, held_out = training_and_held_out(args.corpus)
    with cluster() as spark:
        frame = cached_frame(spark, training)
        report_fits(frame, training, held_out, args.topics, args.sweeps)
        one, five = (seconds_a_merge(frame, args.topics, sweeps) for sweeps in (1, 5))
        fixed = seconds_a_merge(spark.sql("select array(id, 1) as features from range(100)"), args.topics, 1)
    compute = (five - one) / 4
    print(f"a sweep: {compute:.3f} s; a merge: {one - compute:.3f} s, of which {fixed:.3f} s is fixed")
    report_bytes(training, args.topics)


if __name__ == "__main__":
    main()
