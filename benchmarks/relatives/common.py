"""What the benchmarks of LDA's relatives share. Every system gets the same counts."""

import argparse
import time
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from topicite.arrays import Sparse
from topicite.corpus.counting import Counting
from topicite.corpus.reading import Reading
from topicite.sources.collections import read_collection


def arguments(about: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=about, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, help="the folder of corpora")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--only", default="", help="the start of one corpus's name")
    warnings.simplefilter("ignore")
    threadpool_limits(1)
    return parser.parse_args()


def load(corpora: Path, name: str, text_columns: Sequence[str] = ()) -> tuple[Sparse, dict[str, Any]]:
    """The counts and the other columns, without the documents that have no word, which peers would drop."""
    collection = read_collection([corpora / f"{name}.jsonl.gz"], Reading(text_columns=text_columns))
    _, counts = Counting().learn(collection)
    rows = np.flatnonzero(counts.sum(axis=1))
    return counts[rows], {key: [values[row] for row in rows] for key, values in collection.columns.items()}


def tokens(counts: Sparse) -> list[list[str]]:
    words = counts.indices.repeat(counts.data).astype(str)
    return [part.tolist() for part in np.split(words, np.cumsum(counts.sum(axis=1))[:-1])]


def seconds_of(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start
