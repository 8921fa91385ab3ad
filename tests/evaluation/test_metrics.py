import numpy as np
import pytest
import pytrec_eval
from hypothesis import given
from hypothesis import strategies as st

from topicite.evaluation import metrics

WORKS = [f"w{number}" for number in range(15)]
TREC_NAMES = ["P_1", "P_3", "P_5", "P_10", "Rprec", "map", "bpref", "recip_rank", "recall_10"]


@given(st.lists(st.sampled_from(WORKS), min_size=1, unique=True), st.sets(st.sampled_from(WORKS), min_size=1))
def test_measures_agree_with_trec_eval(ranking, right):
    judge = pytrec_eval.RelevanceEvaluator(
        {"q": {work: int(work in right) for work in WORKS}},
        {"P.1,3,5,10", "Rprec", "map", "bpref", "recip_rank", "recall.10"},
    )
    theirs = judge.evaluate({"q": {work: float(-rank) for rank, work in enumerate(ranking)}})["q"]
    assert metrics.measure(ranking, right, len(WORKS)) == pytest.approx([theirs[name] for name in TREC_NAMES])


def test_intervals_are_as_wide_as_the_independent_papers_make_them():
    papers = np.random.default_rng(0).normal(size=400)
    sentences, paper_of = np.repeat(papers, 9)[:, None], np.repeat(np.arange(400), 9)
    (estimate,) = metrics.estimate(sentences, paper_of, seed=0)
    assert estimate.high - estimate.low == pytest.approx(2 * 1.96 * papers.std() / 20, rel=0.1)


def test_calibration_error_weighs_each_bins_gap():
    probabilities, right = np.array([0.25] * 4 + [0.95] * 4), np.array([1, 0, 0, 0, 1, 1, 0, 0], bool)
    assert metrics.calibration_error(probabilities, right) == pytest.approx(0.45 / 2)
