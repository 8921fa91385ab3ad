"""Time MALLET, gensim and scikit-learn, and topicite, to the same held-out perplexity.

    python benchmarks/lda_time_to_perplexity.py ../shared/corpora/nips12.jsonl.gz --mallet PATH/bin/mallet

All get the same counts, the same fixed priors and one thread. A peer trains until its time is used up.
The target is 1% above the best perplexity that it reached, and both sides are timed to their first
checkpoint at or below it. Loading and scoring are not timed; one function scores every system.
"""

import argparse
import itertools
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from topicite import LDA
from topicite.arrays import Floats, Sparse
from topicite.corpus.counting import Counting
from topicite.sources.collections import read_collection
from topicite.topics.choose import split_documents

ALPHA, ETA = 0.1, 0.01
SLACK = 1.01
Checkpoints = Iterator[tuple[float, Floats]]
"""Seconds of training so far, and the topic-word weights then."""


def perplexity(weights: Floats, held_out: Sparse) -> float:
    """Document completion: half of a document's tokens fit its mixture, and the other half is scored."""
    word_topic = (weights / weights.sum(axis=1, keepdims=True)).T
    random, scores = np.random.default_rng(0), []
    for start, end in itertools.pairwise(held_out.indptr[:301]):
        tokens = random.permutation(np.repeat(held_out.indices[start:end], held_out.data[start:end]))
        given, mixture = word_topic[tokens[::2]], np.ones(len(weights))
        for _ in range(50):
            mixture = ALPHA + mixture * ((1 / (given @ mixture)) @ given)
        scores.append(np.log(word_topic[tokens[1::2]] @ mixture / mixture.sum()))
    return float(np.exp(-np.concatenate(scores).mean()))


def seconds_of(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def run_topicite(counts: Sparse, topics: int) -> Checkpoints:
    priors = {"doc_topic_prior": ALPHA, "topic_word_prior": ETA, "learn_priors": None}
    LDA(topics, max_iter=2, n_jobs=1, **priors).fit(counts)  # loads the compiled code
    for step in itertools.count():
        model = LDA(topics, max_iter=round(10 * 1.3**step), n_jobs=1, **priors)
        yield seconds_of(partial(model.fit, counts)), model.components_


def run_scikit_learn(counts: Sparse, topics: int) -> Checkpoints:
    from sklearn.decomposition import LatentDirichletAllocation

    model = LatentDirichletAllocation(
        topics, doc_topic_prior=ALPHA, topic_word_prior=ETA, total_samples=counts.shape[0], random_state=1
    )
    for seconds in itertools.accumulate(
        seconds_of(lambda: model.partial_fit(counts)) for _ in itertools.count()
    ):
        yield seconds, model.components_


def run_gensim(counts: Sparse, topics: int) -> Checkpoints:
    from gensim.matutils import Sparse2Corpus
    from gensim.models import LdaModel

    corpus, words = list(Sparse2Corpus(counts.T)), {column: str(column) for column in range(counts.shape[1])}
    for passes in (2**step for step in itertools.count()):  # its `update` would count the corpus twice
        model = LdaModel(
            None, topics, words, alpha=ALPHA, eta=ETA, passes=passes, eval_every=0, random_state=1
        )
        yield seconds_of(partial(model.update, corpus, chunksize=256)), model.get_topics().astype(float)


def run_mallet(program: str, counts: Sparse, topics: int) -> Checkpoints:
    with tempfile.TemporaryDirectory() as folder:
        texts, data, weights = (Path(folder, name) for name in ("texts", "data", "weights"))
        documents = np.split(np.repeat(counts.indices, counts.data), np.cumsum(counts.sum(axis=1))[:-1])
        texts.write_text("".join(f"d x {' '.join(map(str, each))}\n" for each in documents if len(each)))

        def call(*arguments: object) -> None:
            subprocess.run([program, *map(str, arguments)], check=True, capture_output=True)

        def train(sweeps: int) -> None:
            call(
                "train-topics", "--input", data, "--num-topics", topics, "--num-iterations", sweeps,
                "--alpha", ALPHA * topics, "--beta", ETA, "--random-seed", 1, "--show-topics-interval", 0,
                "--topic-word-weights-file", weights,
            )  # fmt: skip

        call("import-file", "--input", texts, "--output", data, "--keep-sequence", "--token-regex", r"\d+")
        overhead = seconds_of(partial(train, 0))  # starting Java, reading and writing
        for sweeps in (50 * 2**step for step in itertools.count()):
            seconds = seconds_of(partial(train, sweeps)) - overhead
            topic, word, weight = np.loadtxt(weights, unpack=True)
            table = np.zeros((topics, counts.shape[1]))
            table[topic.astype(int), word.astype(int)] = weight
            yield seconds, table


def curve(
    checkpoints: Checkpoints, held_out: Sparse, budget: float, target: float = 0
) -> list[tuple[float, float]]:
    points = []
    for seconds, weights in checkpoints:
        points.append((seconds, perplexity(weights, held_out)))
        if seconds >= budget or points[-1][1] <= target:
            break
    return points


def first_at(points: list[tuple[float, float]], target: float) -> float:
    return next((seconds for seconds, score in points if score <= target), np.inf)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--topics", type=int, default=100)
    parser.add_argument(
        "--seconds", type=float, default=25, help="a peer stops at its first checkpoint past this"
    )
    parser.add_argument("--mallet", default=shutil.which("mallet"), help="the path of MALLET's bin/mallet")
    args = parser.parse_args()
    _, counts = Counting().learn(read_collection([args.corpus]))
    training, held_out = split_documents(counts[counts.sum(axis=1) >= 30], 0.1, random_state=0)
    print(f"{training.shape[0]:,} documents, {training.shape[1]:,} words, {training.sum():,} tokens")
    peers = {"scikit-learn": run_scikit_learn, "gensim": run_gensim}
    if args.mallet:
        peers["MALLET"] = partial(run_mallet, args.mallet)
    else:
        print("MALLET is not measured: pass --mallet.")
    curves = {name: curve(run(training, args.topics), held_out, args.seconds) for name, run in peers.items()}
    targets = {name: SLACK * min(score for _, score in points) for name, points in curves.items()}
    ours = curve(run_topicite(training, args.topics), held_out, args.seconds, min(targets.values()))
    for name, target in targets.items():
        theirs, own = first_at(curves[name], target), first_at(ours, target)
        print(f"to perplexity {target:.0f}: {name} {theirs:.1f} s, topicite {own:.2f} s, {theirs / own:.1f}x")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
