"""One epoch of RBM-CS beside scikit-learn's BernoulliRBM, on the same papers' words and links.

    python benchmarks/rbm_epoch.py CORPUS.jsonl.gz

Both have 200 hidden units and batches of 256. Our epoch also takes twice as many rows of works' own text.
"""

import sys
import time
from contextlib import nullcontext

import numpy as np
from scipy import sparse
from sklearn.neural_network import BernoulliRBM

from topicite import RBMCS, progress
from topicite.corpus.weighting import binary, column_sizes
from topicite.recommend.training import Settings, index_of
from topicite.sources import read_sources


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
    print(f"BernoulliRBM {theirs:.2f} s, RBM-CS {ours:.2f} s: {theirs / ours:.1f}x")


if __name__ == "__main__":
    main()
