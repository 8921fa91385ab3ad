"""Labeled LDA beside tomotopy's: the time of 100 sweeps, and how well held-out documents' labels are ranked.

Labels on fewer than ten documents are dropped, and every fifth document is held out. Each system has its
default priors, and tomotopy does not spend time on learning them. Its time leaves out loading documents.
"""

from collections import Counter

import numpy as np
import tomotopy
from common import arguments, load, seconds_of, tokens
from sklearn.metrics import label_ranking_average_precision_score, roc_auc_score

from topicite.arrays import Floats, Sparse
from topicite.topics.labeled import LabeledLDA
from topicite.topics.uses.tagger import tag_lists

SWEEPS = 100
Labels = list[list[str]]
Result = tuple[float, Floats, list[str]]


def run_topicite(training: Sparse, labels: Labels, held_out: Sparse, threads: int) -> Result:
    LabeledLDA(max_iter=10).fit(training, labels)  # loads the compiled code
    model = LabeledLDA(max_iter=SWEEPS, n_jobs=threads)
    seconds = seconds_of(lambda: model.fit(training, labels).topic_word_)
    return seconds, model.decision_function(held_out), model.labels_


def run_tomotopy(training: Sparse, labels: Labels, held_out: Sparse, threads: int) -> Result:
    model = tomotopy.LLDAModel(seed=1)
    model.optim_interval = 0
    for words, own in zip(tokens(training), labels, strict=True):
        model.add_doc(words, labels=own)
    seconds = seconds_of(lambda: model.train(SWEEPS, workers=threads))
    shares, _ = model.infer(list(map(model.make_doc, tokens(held_out))), workers=threads)
    return seconds, np.array(shares), list(model.topic_label_dict)


def main() -> None:
    args = arguments(__doc__)
    for name in (name for name in ("reuters21578", "ieee-vis") if name.startswith(args.only)):
        counts, columns = load(args.corpora, name)
        lists = tag_lists(columns["labels"])
        uses = Counter(label for own in lists for label in own)
        lists = [[label for label in own if uses[label] >= 10] for own in lists]
        rows = np.flatnonzero(list(map(bool, lists)))
        held, kept = rows[::5], np.setdiff1d(rows, rows[::5])
        for system, run in {"tomotopy": run_tomotopy, "topicite": run_topicite}.items():
            seconds, scores, labels = run(
                counts[kept], [lists[row] for row in kept], counts[held], args.threads
            )
            truth = np.array([[label in lists[row] for label in labels] for row in held])
            used = truth.any(axis=0)
            print(
                f"{name}, {len(labels)} labels: {system} {seconds:.2f} s, "
                f"average precision {label_ranking_average_precision_score(truth, scores):.3f}, "
                f"macro AUC {roc_auc_score(truth[:, used], scores[:, used]):.3f}"
            )


if __name__ == "__main__":
    main()
