"""The block model: Sampson's factions, held-out links beside degree baselines, and time against size.

A tenth of the links is hidden, and ranked against ten times as many random pairs that are not linked.
"""

import json
from functools import partial

import numpy as np
from common import arguments, seconds_of
from scipy import sparse
from sklearn.metrics import adjusted_rand_score, roc_auc_score

from topicite.arrays import Sparse
from topicite.sources.collections.graphs import read_graph
from topicite.topics.mmsb import MMSB, simulate_mmsb
from topicite.topics.uses.communities import links_among

FACTIONS = "TTOLLLTLLLLTOTTTOO"
"""Young Turks, Loyal Opposition and Outcasts, by Sampson's numbers 1 to 18, which is the matrices' order."""


def held_out_links(links: Sparse, n_blocks: int, seed: int) -> tuple[float, float, float]:
    """The AUC of the model, of out-degree × in-degree, and of the product of the whole degrees."""
    random, pairs = np.random.default_rng(seed), np.transpose(links.nonzero())
    is_hidden = random.random(len(pairs)) < 0.1
    seen = sparse.csr_array((np.ones((~is_hidden).sum()), pairs[~is_hidden].T), links.shape)
    others = random.integers(links.shape[0], size=(len(pairs), 2))
    others = others[(links[others[:, 0], others[:, 1]] == 0) & (others[:, 0] != others[:, 1])]
    sources, targets = np.vstack([pairs[is_hidden], others]).T
    score = partial(roc_auc_score, np.arange(len(sources)) < is_hidden.sum())
    sent, received = seen.sum(axis=1) + 1, seen.sum(axis=0) + 1
    return (
        score(MMSB(n_blocks, random_state=seed).fit(seen).link_probability(sources, targets)),
        score(sent[sources] * received[targets]),
        score((sent + received)[sources] * (sent + received)[targets]),
    )


def main() -> None:
    args = arguments(__doc__)
    relations = json.loads((args.corpora / "sampson.json").read_text(encoding="utf-8"))["relations"]
    liking = sum(np.array(relations[f"SAMPLK{time}"]) for time in (1, 2, 3))
    found = [MMSB(3, random_state=seed).fit(liking).labels_ for seed in range(10)]
    exact = sum(adjusted_rand_score(list(FACTIONS), blocks) == 1 for blocks in found)
    print(f"sampson: all 18 monks are in their factions for {exact} of 10 seeds")
    for name in ("cora-cane", "ieee-vis"):
        links = links_among(read_graph([args.corpora / f"{name}.jsonl.gz"]))
        scores = np.mean([held_out_links(links, 10, seed) for seed in range(3)], axis=0)
        print(name, "AUC: topicite {:.3f}, out × in degree {:.3f}, whole degrees {:.3f}".format(*scores))
    for nodes, degree in ((10_000, 10), (10_000, 100), (100_000, 10)):
        links = simulate_mmsb(nodes, 10, degree).counts
        seconds = seconds_of(partial(MMSB(10, max_iter=100).fit, links))
        print(f"{nodes:,} nodes, {links.nnz:,} links: 100 sweeps in {seconds:.2f} s")


if __name__ == "__main__":
    main()
