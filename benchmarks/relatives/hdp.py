"""HDP beside tomotopy's: the time to the peer's held-out perplexity. Then, simulated counts of topics.

tomotopy trains for 20 seconds, once from its default of 2 topics and once from as many as ours starts with.
The target is 1% above its best perplexity. One function scores both systems, by document completion.
"""

from collections.abc import Iterator
from functools import partial
from itertools import count

import numpy as np
import tomotopy
from common import arguments, load, seconds_of, tokens

from topicite.arrays import Floats, Sparse
from topicite.topics.choose import split_documents
from topicite.topics.hdp import HDP, simulate_hdp
from topicite.topics.inference import infer_mixtures, log_likelihood, split_in_half, word_weights

SECONDS, SLACK = 20, 1.01
Checkpoints = Iterator[tuple[float, Floats, Floats]]
"""Seconds since the last one, the topics, and each topic's share of the tokens."""


def run_topicite(counts: Sparse, threads: int) -> Checkpoints:
    HDP(max_iter=30).fit(counts[:100])  # loads the compiled code
    model = HDP(max_iter=5, n_jobs=threads)
    for step in count():
        seconds = seconds_of(partial(model.resume, 5 + 5 * step) if step else partial(model.fit, counts))
        yield seconds, model.topic_word_, model.components_.sum(axis=1) / model.components_.sum()


def run_tomotopy(counts: Sparse, threads: int, initial: int) -> Checkpoints:
    model = tomotopy.HDPModel(initial_k=initial, seed=1)
    for words in filter(None, tokens(counts)):
        model.add_doc(words)
    while True:
        seconds = seconds_of(lambda: model.train(5, workers=threads))
        live, order = (
            list(filter(model.is_live_topic, range(model.k))),
            np.argsort(np.int64(model.used_vocabs)),
        )
        sizes = model.get_count_by_topics()[live]
        yield seconds, np.array([model.get_topic_word_dist(k) for k in live])[:, order], sizes / sizes.sum()


def curve(checkpoints: Checkpoints, held_out: Sparse, target: float = 0) -> list[tuple[float, float, int]]:
    """Seconds so far, perplexity, and the number of topics. The prior is the topics' shares."""
    (given, asked), points, elapsed = split_in_half(held_out), [], 0.0
    for seconds, topics, shares in checkpoints:
        weights, elapsed = word_weights(topics), elapsed + seconds
        score = log_likelihood(asked, infer_mixtures(given, weights, shares, 1), weights) / asked.sum()
        points.append((elapsed, float(np.exp(-score)), len(topics)))
        if elapsed >= SECONDS or points[-1][1] <= target:
            break
    return points


def main() -> None:
    args = arguments(__doc__)
    for name in (name for name in ("nips12", "acl-abstracts") if name.startswith(args.only)):
        counts, _ = load(args.corpora, name)
        training, held_out = split_documents(counts[counts.sum(axis=1) >= 30], 0.1, random_state=0)
        peers = {k: curve(run_tomotopy(training, args.threads, k), held_out[:500]) for k in (2, 100)}
        targets = {k: SLACK * np.nanmin([score for _, score, _ in points]) for k, points in peers.items()}
        ours = curve(run_topicite(training, args.threads), held_out[:500], min(targets.values()))
        for (initial, theirs), target in zip(peers.items(), targets.values(), strict=True):
            peer, own = (next((t for t, score, _ in c if score <= target), np.inf) for c in (theirs, ours))
            print(
                f"{name} to perplexity {target:.0f}: tomotopy from {initial} to {theirs[-1][2]} topics "
                f"{peer:.1f} s, topicite {own:.2f} s, {peer / own:.1f}x"
            )
    for truth in (3, 5, 10, 20, 40) if "simulated".startswith(args.only) else ():
        drawn = [simulate_hdp(1000, 2000, truth, random_state=seed).counts for seed in range(3)]
        found = [HDP(n_jobs=args.threads).fit(counts).n_major_components_ for counts in drawn]
        print(f"{truth} simulated topics: found {found}")


if __name__ == "__main__":
    main()
