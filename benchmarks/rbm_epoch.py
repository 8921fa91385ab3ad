"""One epoch of RBM-CS beside scikit-learn's BernoulliRBM, on the same papers' words and links.

    python benchmarks/rbm_epoch.py CORPUS.jsonl.gz

Both have 200 hidden units and batches of 256. The default epoch also takes twice as many rows of
works' own text, so it is timed with them and without.
"""

import sys
import time
from contextlib import nullcontext
from unittest.mock import patch

import numpy as np
from scipy import sparse
from sklearn.neural_network import BernoulliRBM

from topicite import RBMCS, progress
from topicite.corpus.weighting import binary, column_sizes
from topicite.recommend.training import Settings, index_of
from topicite.sources import read_sources
from topicite.topics.rbm_cs import mean_field
from topicite.topics.rbm_cs.examples import Kind


def our_epoch(words, links) -> float:
    ends: list[float] = []
    with progress.reporting_to(lambda label, total: nullcontext(lambda _: ends.append(time.perf_counter()))):
        RBMCS(max_epochs=3).fit(words, links)
    return ends[-1] - ends[-2]


def main() -> None:
    index = index_of(read_sources([sys.argv[1]]).works, Settings())
    visible = sparse.hstack([binary(index.words.own), index.links], format="csr")[index.citing_papers]
    visible = visible[:, np.flatnonzero(column_sizes(visible))]
    start = time.perf_counter()
    BernoulliRBM(200, batch_size=256, n_iter=1).fit(visible)
    theirs, ours = time.perf_counter() - start, our_epoch(index.words.own, index.links)
    print(f"{visible.shape[0]:,} papers, {visible.shape[1]:,} words and cited works")
    with patch.dict(mean_field._ROWS_PER_PAPER, {Kind.PAPER: 1}, clear=True):
        same_rows = our_epoch(index.words.own, index.links)
    print(f"BernoulliRBM {theirs:.2f} s")
    for label, seconds in [("the same rows", same_rows), ("with own-text rows", ours)]:
        print(f"RBM-CS, {label}: {seconds:.2f} s, {theirs / seconds:.1f}x")


if __name__ == "__main__":
    main()
