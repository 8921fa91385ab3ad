"""What the Spark benchmarks share: a cluster of executor processes on loopback, and corpora on it."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
from pyarrow import parquet
from pyspark.ml.linalg import VectorUDT
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.types import StructField, StructType

from topicite import progress
from topicite.arrays import Sparse
from topicite.corpus.counting import Counting
from topicite.sources.collections import read_collection
from topicite.spark.session import session
from topicite.spark.vectors import as_vectors
from topicite.topics.choose import split_documents

VECTORS = StructType([StructField("features", VectorUDT())])


@contextmanager
def cluster(executors: int = 2, gigabytes: int = 3) -> Iterator[SparkSession]:
    """Each executor has one core. The driver's heap is Spark's default, 1 GB."""
    with tempfile.TemporaryDirectory() as folder:
        settings = {"spark.executor.memory": f"{gigabytes}g", "spark.checkpoint.dir": folder}
        with session(f"local-cluster[{executors},1,{gigabytes * 1024}]", settings) as spark:
            yield spark


def training_and_held_out(corpus: Path) -> tuple[Sparse, Sparse]:
    _, counts = Counting().learn(read_collection([corpus]))
    training, held_out = split_documents(counts, 0.1, random_state=0)
    print(f"{training.shape[0]:,} documents, {training.shape[1]:,} words, {training.sum():,} tokens")
    return training, held_out


def cached_frame(spark: SparkSession, counts: Sparse) -> DataFrame:
    """A partition for each core, in memory, so that no fit is timed reading it."""
    path = Path(spark.sparkContext.getConf().get("spark.checkpoint.dir"), "counts.parquet")
    parquet.write_table(pa.table({"features": as_vectors(counts)}), path)
    frame = spark.read.schema(VECTORS).parquet(str(path)).repartition(spark.sparkContext.defaultParallelism)
    frame.cache().count()
    return frame


@contextmanager
def timed_merges(then: Callable[[int], object] = lambda sweeps: None) -> Iterator[dict[int, float]]:
    """Seconds since the block began, by the sweeps done at each merge. `then` is called after each."""
    start, seconds = time.perf_counter(), {}

    def note(sweeps: float) -> None:
        done = max(seconds, default=0) + int(sweeps)
        seconds[done] = time.perf_counter() - start
        then(done)

    @contextmanager
    def listener(label: str, total: float | None) -> Iterator[progress.Advance]:
        yield note

    with progress.reporting_to(listener):
        yield seconds
