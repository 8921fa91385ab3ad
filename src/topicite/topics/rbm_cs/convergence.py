"""Training until held-out links stop rising in the ranking."""

import numpy as np

from topicite import progress
from topicite.corpus.weighting import row_of_entries
from topicite.topics.rbm_cs.examples import Examples, Kind, Trainer
from topicite.topics.rbm_cs.machine import Machine

_HELD_OUT_SHARE = 0.06
_MOST_HELD_OUT_PAPERS = 120
_LEAST_HELD_OUT_PAPERS = 5
_MOST_SCORED_ROWS = 300
_LEAST_GAIN = 0.015
_EPOCHS_WITHOUT_CHECK = 8  # when there are too few papers to hold any out
_FINAL_EPOCHS = 2  # on all rows, so that the held-out ones are learned too


def train(
    trainer: Trainer, examples: Examples, max_epochs: int, patience: int, rng: np.random.Generator
) -> list[float]:
    """Returns the mean log rank of the held-out links after each epoch."""
    papers = examples.paper[examples.kind == Kind.PAPER]
    count = min(int(_HELD_OUT_SHARE * len(papers)), _MOST_HELD_OUT_PAPERS)
    trace: list[float] = []
    with progress.step("Training RBM-CS") as advance:
        if count >= _LEAST_HELD_OUT_PAPERS:
            held = np.isin(examples.paper, rng.choice(papers, count, replace=False))
            held &= examples.kind != Kind.OWN_TEXT
            fitted, scored = examples[~held], examples[np.flatnonzero(held)[:_MOST_SCORED_ROWS]]
            while len(trace) < max_epochs - _FINAL_EPOCHS and not _levelled_off(trace, patience):
                trainer.epoch(fitted, rng)
                trace.append(mean_log_rank(trainer.machine(), scored))
                advance(1)
        for _ in range(_FINAL_EPOCHS if trace else min(_EPOCHS_WITHOUT_CHECK, max_epochs)):
            trainer.epoch(examples, rng)
            advance(1)
    return trace


def mean_log_rank(machine: Machine, examples: Examples) -> float:
    """Smoother than MAP, and unlike the likelihood not spoilt by overconfidence."""
    scores = machine.link_log_odds(machine.topics_given(examples.words))
    linked = zip(row_of_entries(examples.links), examples.links.indices, strict=True)
    return float(np.log([np.count_nonzero(scores[row] >= scores[row, work]) for row, work in linked]).mean())


def _levelled_off(trace: list[float], patience: int) -> bool:
    return len(trace) > patience and min(trace[-patience:]) > min(trace[:-patience]) - _LEAST_GAIN
