"""The Dirichlet mixture beside topica's GSDMM: the time of 30 sweeps, and NMI, as means over several seeds.

Both have 20 clusters and their default priors. An IEEE VIS title's class is the rarest of its keywords among
the 6th to 25th commonest (the first five are as general as "visualization"); titles with none are not scored.
"""

from collections import Counter
from functools import partial

import numpy as np
import topica
from common import arguments, load, seconds_of, tokens
from sklearn.metrics import normalized_mutual_info_score

from topicite.arrays import Ints, Sparse
from topicite.topics.mixture import DirichletMixture
from topicite.topics.uses.tagger import tag_lists

CLUSTERS, SWEEPS = 20, 30


def run_topicite(clusters: int | None, counts: Sparse, seed: int) -> tuple[float, Ints]:
    DirichletMixture(2, max_iter=10).fit(counts[:10])  # loads the compiled code
    model = DirichletMixture(clusters, max_iter=SWEEPS, random_state=seed)
    return seconds_of(lambda: model.fit_predict(counts)), model.labels_


def run_topica(counts: Sparse, seed: int) -> tuple[float, Ints]:
    model, corpus = topica.GSDMM(CLUSTERS, seed=seed), topica.Corpus.from_documents(tokens(counts))
    seconds = seconds_of(lambda: model.fit(corpus, iters=SWEEPS, progress_interval=SWEEPS, progress=False))
    return seconds, np.array(model.doc_cluster)


def main() -> None:
    args = arguments(__doc__)
    systems = {
        "topica": run_topica,
        "topicite": partial(run_topicite, CLUSTERS),
        "topicite, Dirichlet process": partial(run_topicite, None),
    }
    for name, text_columns, skipped, seeds in (("ieee-vis", ["title"], 5, 30), ("20newsgroups", [], 0, 5)):
        if not name.startswith(args.only):
            continue
        counts, columns = load(args.corpora, name, text_columns)
        lists = tag_lists(columns["labels"])
        ranked = [label for label, _ in Counter(label for own in lists for label in own).most_common()]
        rarest_first = ranked[skipped : skipped + CLUSTERS][::-1]
        classes = np.array([next((label for label in rarest_first if label in own), "") for own in lists])
        for system, run in systems.items():
            times, found = zip(*(run(counts, seed) for seed in range(seeds)), strict=True)
            scores = [normalized_mutual_info_score(classes[classes != ""], z[classes != ""]) for z in found]
            used = np.mean([len(np.unique(clusters)) for clusters in found])
            nmi = f"{np.mean(scores):.3f} ± {np.std(scores, ddof=1) / seeds**0.5:.3f}"
            print(f"{name}: {system} {np.mean(times):.3f} s, NMI {nmi}, {used:.0f} clusters")


if __name__ == "__main__":
    main()
