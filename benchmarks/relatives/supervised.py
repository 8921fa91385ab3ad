"""Supervised LDA beside tomotopy's, and beside LDA followed by logistic regression.

Each figure is a mean over three folds, after 500 sweeps with each system's defaults. Our time includes the
final regression; tomotopy's leaves out loading documents.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import tomotopy
from common import arguments, load, seconds_of, tokens
from sklearn.linear_model import LogisticRegressionCV
from sklearn.metrics import roc_auc_score

from topicite import LDA
from topicite.arrays import Floats, Ints, Sparse
from topicite.topics.supervised import SupervisedLDA

SWEEPS, FOLDS = 500, 3
PAIRS = [("comp.sys.ibm.pc.hardware", "comp.sys.mac.hardware"), ("alt.atheism", "talk.religion.misc")]
Result = tuple[float, Floats]
"""Seconds, and each held-out document's chance of class 1."""


def run_topicite(
    weight: int, training: Sparse, y: Ints, held_out: Sparse, topics: int, threads: int
) -> Result:
    SupervisedLDA(max_iter=10).fit(training, y).predict(held_out)  # loads the compiled code
    model = SupervisedLDA(topics, response_weight=weight, max_iter=SWEEPS, n_jobs=threads)
    return seconds_of(lambda: model.fit(training, y).coef_), model.predict_proba(held_out)[:, 1]


def run_tomotopy(kind: str, training: Sparse, y: Ints, held_out: Sparse, topics: int, threads: int) -> Result:
    model = tomotopy.SLDAModel(k=topics, vars=kind, seed=1)
    for words, response in zip(tokens(training), y, strict=True):
        model.add_doc(words, y=[float(response)])
    seconds = seconds_of(lambda: model.train(SWEEPS, workers=threads))
    documents = list(map(model.make_doc, tokens(held_out)))
    model.infer(documents, workers=threads)
    return seconds, np.array([model.estimate(document)[0] for document in documents])


def run_two_steps(training: Sparse, y: Ints, held_out: Sparse, topics: int, threads: int) -> Result:
    model = LDA(topics, max_iter=SWEEPS, n_jobs=threads)
    seconds = seconds_of(lambda: model.fit(training))
    regression = LogisticRegressionCV(cv=3, scoring="neg_log_loss").fit(model.transform(training), y)
    return seconds, regression.predict_proba(model.transform(held_out))[:, 1]


def tasks(corpora: Path, only: str) -> Iterator[tuple[str, Sparse, Ints, int]]:
    if "poliblog".startswith(only):
        counts, columns = load(corpora, "poliblog")
        yield "poliblog", counts, (np.array(columns["response"]) > 0).astype(int), 10
    if "20newsgroups".startswith(only):
        counts, columns = load(corpora, "20newsgroups")
        groups = np.ravel(columns["labels"])
        for pair in PAIRS:
            own, y = counts[np.isin(groups, pair)], groups[np.isin(groups, pair)] == pair[1]
            yield " or ".join(pair), own[:, own.sum(axis=0) > 0], y.astype(int), 20


def main() -> None:
    args = arguments(__doc__)
    systems = {
        "tomotopy, logistic": partial(run_tomotopy, "b"),
        "tomotopy, linear": partial(run_tomotopy, "l"),
        "LDA, then regression": run_two_steps,
        "topicite, weight 1": partial(run_topicite, 1),
        "topicite": partial(run_topicite, SupervisedLDA.response_weight),
    }
    for name, counts, y, topics in tasks(args.corpora, args.only):
        for system, run in systems.items():
            figures = []
            for fold in range(FOLDS):
                held = np.arange(len(y)) % FOLDS == fold
                seconds, chances = run(counts[~held], y[~held], counts[held], topics, args.threads)
                figures.append(
                    (seconds, np.mean((chances > 0.5) == y[held]), roc_auc_score(y[held], chances))
                )
            line = "{:.2f} s, accuracy {:.3f}, AUC {:.3f}".format(*np.mean(figures, axis=0))
            print(f"{name}, {topics} topics: {system} {line}", flush=True)


if __name__ == "__main__":
    main()
