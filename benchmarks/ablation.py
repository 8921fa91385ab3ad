"""What each signal adds to `best`, on a validation slice: the latest tenth of the papers is never looked at.

    python benchmarks/ablation.py CORPUS.jsonl.gz

The ranker is trained on five sixths of the library's own training queries and scored on the rest, in turn,
with one signal's features blanked. The candidates stay the same, so the loss is understated.
"""

import sys

import numpy as np

from topicite.recommend.candidates import Panel
from topicite.recommend.cross_fitting import cross_fit
from topicite.recommend.index import Index
from topicite.recommend.lessons import Lesson, folds_of
from topicite.recommend.priors import WEIGHTS
from topicite.recommend.queries import KINDS, Kind, Rows
from topicite.recommend.training import Settings, index_of
from topicite.sources import read_sources


def features_by_signal(index: Index) -> dict[str, set[str]]:
    few = index.citing_papers[:30]
    panel = Panel.learn(index.only(index.visible_before(30)), seed=0)
    words, phrases, titles = (
        index.words.own[few],
        index.phrases.own[few],
        [index.headings[row][0] for row in few],
    )
    rows = Rows("sentence", words, phrases, np.zeros(len(few)), index.links[few], sentences=titles)
    return {
        type(signal).__name__: {*signal.measure(rows), *signal.around(rows.cited)} for signal in panel.signals
    }


def average_precision(lesson: Lesson, kind: Kind, blanked: set[str]) -> float:
    kept = np.array([name.removeprefix("draft: ") not in blanked for name in WEIGHTS[kind]])
    weights, features = np.array(list(WEIGHTS[kind].values()))[kept], lesson.features[..., kept]
    scores = cross_fit(lesson._replace(features=features), weights, seed=0).held_out_scores
    hits = np.take_along_axis(lesson.right, np.argsort(-scores), axis=1)
    precision = hits.cumsum(axis=1) / np.arange(1, hits.shape[1] + 1)
    return float(np.mean((precision * hits).sum(axis=1) / np.maximum(hits.sum(axis=1), 1)))


def main() -> None:
    index = index_of(read_sources([sys.argv[1]]).works, Settings())
    index = index.only(index.visible_before(int(0.9 * len(index.citing_papers))))
    taught, signals = [fold.lessons(index, seed=0) for fold in folds_of(index)], features_by_signal(index)
    for kind in KINDS:
        if lesson := Lesson.joined([part for fold in taught for part in fold[kind]]):
            whole = average_precision(lesson, kind, set())
            print(f"{kind}: {len(lesson.right):,} queries, MAP among the candidates {whole:.3f}")
            for name, features in signals.items():
                print(
                    f"  without {name:17} {average_precision(lesson, kind, features) / whole - 1:+.1%}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
