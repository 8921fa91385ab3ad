"""What the LDA benchmarks share: the command line, the counts and the peer."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from topicite.arrays import Sparse

FIXED_PRIORS = {"doc_topic_prior": 0.1, "topic_word_prior": 0.01, "learn_priors": None}


def arguments(about: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=about, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--topics", type=int, nargs="+", default=[100])
    return parser.parse_args()


def load(corpus: Path) -> tuple[Sparse, Sparse]:
    """Nine tenths of the documents to train on, and a tenth held out."""
    from topicite.corpus.counting import Counting
    from topicite.sources.collections import read_collection
    from topicite.topics.choose import split_documents

    _, counts = Counting().learn(read_collection([corpus]))
    training, held_out = split_documents(counts[counts.sum(axis=1) >= 30], 0.1, random_state=0)
    print(f"{training.shape[0]:,} documents, {training.shape[1]:,} words, {training.sum():,} tokens")
    return training, held_out


def timed(call: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = call(*arguments, **options)
    return time.perf_counter() - start, result


def tokens_of(counts: Sparse, row: int) -> list[str]:
    entries = slice(counts.indptr[row], counts.indptr[row + 1])
    return list(map(str, counts.indices[entries].repeat(counts.data[entries]).tolist()))


def fit_tomotopy(counts: Sparse, topics: int, sweeps: int) -> Any:
    import tomotopy

    model = tomotopy.LDAModel(k=topics, alpha=0.1, eta=0.01, seed=1)
    model.optim_interval = 0
    for row in range(counts.shape[0]):
        model.add_doc(tokens_of(counts, row))
    model.train(sweeps, workers=1)
    return model
