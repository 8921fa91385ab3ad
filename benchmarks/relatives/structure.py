"""Population structure: African and French cattle, also with more alleles missing, and Nancy's cats."""

from dataclasses import replace
from functools import partial

import numpy as np
from common import arguments, seconds_of

from topicite.corpus.collection import Bags, Collection
from topicite.corpus.counting import Counting
from topicite.sources.collections.genotypes import read_genotypes
from topicite.topics.topic_model import TopicModel


def thinned(collection: Collection, share: float) -> Collection:
    """With that share of the alleles missing besides."""
    assert isinstance(collection.content, Bags)
    counts = collection.content.counts.copy()
    counts.data = np.random.default_rng(0).binomial(counts.data, 1 - share)
    counts.eliminate_zeros()
    return replace(collection, content=Bags(counts, collection.content.words))


def main() -> None:
    args = arguments(__doc__)
    cattle, cats = (read_genotypes([args.corpora / name]) for name in ("microbov.str", "nancycats.str"))
    is_african = np.char.startswith(cattle.names, "AF")
    prepare = partial(TopicModel.prepare, model="structure", counting=Counting())
    for admixture in (True, False):
        settings = {"n_components": 2, "admixture": admixture, "n_jobs": args.threads}
        TopicModel.fit(cats, model="structure", max_iter=50, **settings)  # loads the compiled code
        for missing in (0, 0.5):
            model = prepare(thinned(cattle, missing), settings=settings)
            seconds = seconds_of(model.train)
            agreeing = np.sum(model.mixtures.shares.argmax(axis=1) == is_african)
            print(
                f"microbov, admixture={admixture}, {missing:.0%} more missing: "
                f"{model.estimator.n_iter_} sweeps in {seconds:.2f} s, "
                f"{max(agreeing, len(cattle) - agreeing)} of {len(cattle)} on their continent"
            )
    print(*cats.notes)


if __name__ == "__main__":
    main()
