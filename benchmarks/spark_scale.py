"""Fit a corpus that the executors simulate, and report the driver's peak memory. Needs Linux.

    python benchmarks/spark_scale.py --tokens 200e6

The driver's heap is held to Spark's default of 1 GB. The peaks of its JVM and its Python process are added.
"""

import argparse
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
from spark_cluster import VECTORS, cluster, timed_merges

from topicite.spark import LDA
from topicite.spark.vectors import as_vectors
from topicite.topics.simulate import draw_documents

PIECE, LENGTH = 4000, 500
"""Documents in one piece of the simulation, and their mean number of tokens."""


def peak_gigabytes(process: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tokens", type=float, default=200e6)
    parser.add_argument("--words", type=int, default=50_000)
    parser.add_argument("--topics", type=int, default=100)
    parser.add_argument("--sweeps", type=int, default=10)
    args = parser.parse_args()

    def simulate(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        topic_word = np.random.default_rng(0).dirichlet(np.full(args.words, 0.01), args.topics)
        for piece in (number for batch in batches for number in batch["id"].to_pylist()):
            random = np.random.default_rng([1, piece])
            mixtures = random.dirichlet(np.full(args.topics, 0.05), PIECE)
            counts = draw_documents(topic_word, mixtures, np.full(PIECE, LENGTH), random).counts
            yield pa.record_batch({"features": as_vectors(counts)})

    with cluster(gigabytes=4) as spark:
        pieces = spark.range(round(args.tokens / PIECE / LENGTH), numPartitions=10)
        with timed_merges() as merges:
            fitted = (
                LDA(k=args.topics, maxIter=args.sweeps).fit(pieces.mapInArrow(simulate, VECTORS)).toLocal()
            )
        java, python = (
            peak_gigabytes(spark._jvm.java.lang.ProcessHandle.current().pid()),
            peak_gigabytes(os.getpid()),
        )
    n_tokens = fitted.word_counts_.sum()
    for (sweeps, seconds), log_joint in zip(merges.items(), fitted.trace_.log_joint, strict=True):
        print(f"{sweeps} sweeps: {seconds:.0f} s, log joint {log_joint / n_tokens:.3f} a token")
    print(f"{n_tokens:,} tokens; driver: JVM {java:.2f} + Python {python:.2f} = {java + python:.2f} GiB")


if __name__ == "__main__":
    main()
