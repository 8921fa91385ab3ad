"""Time inference for new documents beside tomotopy's `infer`, under the very same topics, on one thread.

    python benchmarks/lda_inference.py ../shared/corpora/nips12.jsonl.gz --topics 20 100

Half of each held-out document is given, and the mixture is judged by the perplexity of the other half.
tomotopy is timed without making its documents, at its default of 100 sweeps and at fewer.
"""

import numpy as np
from lda_common import arguments, fit_tomotopy, load, timed, tokens_of

from topicite import LDA
from topicite.arrays import Sparse
from topicite.topics.inference import log_likelihood, split_in_half

TRAINING_SWEEPS, MOST_TOKENS = 30, 200_000


def compare(training: Sparse, given: Sparse, asked: Sparse, topics: int) -> None:
    peer = fit_tomotopy(training, topics, TRAINING_SWEEPS)
    columns = np.argsort([int(word) for word in peer.used_vocabs])
    weights = np.array([peer.get_topic_word_dist(k, normalize=False) for k in range(topics)])
    model = LDA.from_counts(np.rint(weights[:, columns]), 0.1, 0.01, n_jobs=1)
    model.transform(given[:1])  # loads the compiled code

    results = {"topicite": timed(model.transform, given)}
    for sweeps in (100, 10):
        documents = [peer.make_doc(tokens_of(given, row)) for row in range(given.shape[0])]
        seconds, (mixtures, _) = timed(peer.infer, documents, iterations=sweeps, workers=1)
        results[f"tomotopy, {sweeps} sweeps"] = seconds, np.array(mixtures)
    for name, (seconds, mixtures) in results.items():
        perplexity = np.exp(-log_likelihood(asked, mixtures, model.topic_word_.T) / asked.sum())
        ratio = seconds / results["topicite"][0]
        print(f"K={topics} {name:21} {seconds:6.3f} s, {ratio:4.1f}x the time, perplexity {perplexity:.0f}")


if __name__ == "__main__":
    options = arguments(__doc__)
    training, held_out = load(options.corpus)
    given, asked = split_in_half(held_out[np.cumsum(held_out.sum(axis=1)) <= MOST_TOKENS])
    rows = given.sum(axis=1) > 0  # tomotopy aborts on an empty document
    for topics in options.topics:
        compare(training, given[rows], asked[rows], topics)
