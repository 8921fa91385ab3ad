"""Time Spark's own LDA, and topicite on the same cluster, to the best perplexity that Spark's reaches.

    python benchmarks/spark_time_to_perplexity.py ../shared/corpora/acl-abstracts.jsonl.gz

Each of Spark's optimisers runs once, with the defaults of `pyspark.ml.clustering.LDA`, until its time is used
up. Its iterations are called one by one, so that it can be scored on the way. Scoring is not timed, and one
function scores every model. Ours is timed over the whole of `fit`: as the session's first job, when it also
pays for starting Python workers and warming the JVMs up, and again after Spark's.
"""

import argparse
import time
from collections.abc import Iterator
from functools import reduce
from pathlib import Path

import numpy as np
from lda_time_to_perplexity import perplexity
from pyspark.mllib.common import _java2py
from pyspark.sql import DataFrame
from spark_cluster import cached_frame, cluster, timed_merges, training_and_held_out

from topicite.arrays import Floats, Sparse
from topicite.spark import LDA

SCORES = 8
SWEEPS = (10, 15, 20, 30, 50, 100, 200, 400)


def run_spark(frame: DataFrame, name: str, args: argparse.Namespace) -> Iterator[tuple[float, int, Floats]]:
    """Seconds of training, iterations and topic-word weights, at even intervals."""
    context = frame.sparkSession.sparkContext
    library = context._jvm.org.apache.spark
    clustering, helpers = (
        library.mllib.clustering,
        reduce(getattr, ["LDA$", "MODULE$"], library.ml.clustering),
    )
    documents = helpers.getOldDataset(frame._jdf, "features").cache()
    documents.count()
    online = clustering.OnlineLDAOptimizer().setOptimizeDocConcentration(True).setTau0(args.learning_offset)
    optimizer = online if name == "online" else clustering.EMLDAOptimizer()
    start, iterations = time.perf_counter(), 0
    optimizer.initialize(documents, clustering.LDA().setK(args.topics).setSeed(1))
    spent = time.perf_counter() - start
    for goal in np.linspace(0, args.seconds, SCORES + 1)[1:]:
        start = time.perf_counter() - spent
        while (spent := time.perf_counter() - start) < goal:
            optimizer.next()
            iterations += 1
        model = optimizer.getLDAModel(context._gateway.new_array(context._jvm.double, 0))
        weights = _java2py(context, model.topicsMatrix()).toArray().T
        yield spent, iterations, weights + (model.topicConcentration() - 1 if name == "em" else 0)


def best_of_spark(
    frame: DataFrame, held_out: Sparse, name: str, args: argparse.Namespace
) -> tuple[float, float]:
    """Its lowest perplexity, and the seconds to it."""
    points = []
    for seconds, iterations, weights in run_spark(frame, name, args):
        points.append((perplexity(weights, held_out), seconds))
        print(f"Spark {name}: {iterations} iterations, {seconds:.1f} s, {points[-1][0]:.1f}", flush=True)
    return min(points)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--topics", type=int, default=100)
    parser.add_argument("--optimizers", nargs="+", choices=["online", "em"], default=["online", "em"])
    parser.add_argument("--seconds", type=float, default=120, help="of training, for each optimiser")
    parser.add_argument("--learning-offset", type=float, default=1024.0, help="of the online optimiser")
    args = parser.parse_args()
    training, held_out = training_and_held_out(args.corpus)
    with cluster() as spark:
        frame = cached_frame(spark, training)
        with timed_merges() as cold:
            LDA(k=args.topics, maxIter=200).fit(frame)
        target, theirs = min(best_of_spark(frame, held_out, name, args) for name in args.optimizers)
        for sweeps in SWEEPS:
            start, model = time.perf_counter(), LDA(k=args.topics, maxIter=sweeps).fit(frame)
            seconds, score = time.perf_counter() - start, perplexity(model.toLocal().components_, held_out)
            print(f"topicite: {sweeps} sweeps, {seconds:.1f} s, {score:.1f}", flush=True)
            if score <= target:
                print(f"to {target:.1f}: {theirs:.1f} s against {seconds:.1f} s, {theirs / seconds:.1f}x")
                if sweeps in cold:
                    print(f"as the session's first job: {cold[sweeps]:.1f} s, {theirs / cold[sweeps]:.1f}x")
                break


if __name__ == "__main__":
    main()
