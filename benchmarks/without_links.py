"""What the Spelling signal adds where a library is a plain bibliography, with no links or citing sentences.

    python benchmarks/without_links.py CORPUS.jsonl.gz...

Papers are drawn from the earlier nine tenths until they cite 150 works. Those works, a third of them with
their abstracts, are a library, and the papers' citing sentences are its queries. This is done ten times.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from topicite import Library, Work
from topicite.corpus.work import Context
from topicite.recommend.index import Index
from topicite.recommend.models import Model
from topicite.recommend.queries import Query
from topicite.recommend.signals.spelling import Spelling
from topicite.recommend.training import Settings
from topicite.sources import read_sources

LIBRARIES, WORKS, WITH_ABSTRACT = 10, 150, 1 / 3


def bibliographies(works: list[Work]) -> Iterator[tuple[Library, list[Context]]]:
    rng, citing = np.random.default_rng(0), Index.of(works, Settings().tokenizer).citing_papers
    for _ in range(LIBRARIES):
        sentences, cited = [], set()
        for paper in rng.permutation(citing[: int(0.9 * len(citing))]):
            sentences += works[paper].contexts
            cited.update(key for _, cites in works[paper].contexts for key in cites)
            if len(cited) >= WORKS:
                break
        entries = (
            Work(work.id, work.title, work.abstract * (rng.random() < WITH_ABSTRACT), authors=work.authors)
            for work in works
            if work.id in cited
        )
        yield Library.from_works(entries), sentences


def reciprocal_ranks(library: Library, model: Model, sentences: list[Context]) -> Iterator[float]:
    rankings = model.rank(library.encoder.rows([Query(text, "sentence") for text, _ in sentences]), 100)
    for (_, cites), ranking in zip(sentences, rankings, strict=True):
        hits = (1 / rank for rank, row in enumerate(ranking.works, 1) if library.works[row].id in cites)
        yield next(hits, 0)


def main() -> None:
    for corpus in sys.argv[1:]:
        scores: dict[str, list[float]] = {"best": [], "without Spelling": [], "bm25": []}
        for library, sentences in bibliographies(read_sources([corpus]).works):
            best = library.model("best")
            others = [signal for signal in best.panel.signals if not isinstance(signal, Spelling)]
            models = best, replace(best, panel=replace(best.panel, signals=others)), library.model("bm25")
            for name, model in zip(scores, models, strict=True):
                scores[name] += reciprocal_ranks(library, model, sentences)
        means = ", ".join(f"{name} {np.mean(values):.3f}" for name, values in scores.items())
        print(f"{corpus}: MRR of {len(scores['best']):,} sentences: {means}", flush=True)


if __name__ == "__main__":
    main()
