from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from tests.recommend.libraries import simulated_works
from topicite import Library, Work, progress
from topicite.corpus.work import Context
from topicite.recommend import training
from topicite.recommend.calibration import logistic_regression
from topicite.recommend.lessons import Fold, Lesson, folds_of
from topicite.recommend.ranker import Ranker
from topicite.recommend.training import Settings, index_of


def test_a_training_querys_evidence_ignores_its_own_links_and_later_papers():
    works = simulated_works(120)
    index = index_of(works, Settings())
    later = set(index.citing_papers[60:].tolist())

    def relinked(work):
        contexts = [Context(context.text, [f"w{number}"]) for number, context in enumerate(work.contexts)]
        return replace(work, references=["w0", "w1", "w2", "w3"], contexts=contexts)

    def evidence(index):
        lesson = Lesson.joined(Fold(60, 61, 1).lessons(index, seed=0)["paper"])
        assert lesson.allowed.sum() == np.count_nonzero(index.visible_before(60))
        return lesson.features

    changed = [relinked(work) if row in later else work for row, work in enumerate(works)]
    assert np.array_equal(evidence(index), evidence(index_of(changed, Settings())))


def test_a_work_known_only_from_later_reference_lists_is_hidden():
    works = [
        Work("old", "Old paper", "Some text", year=2000, references=["cited early"]),
        Work("new", "New paper", "Some text", year=2001, references=["cited early", "cited late"]),
        Work("cited early", "One book", year=1990, in_library=False),
        Work("cited late", "Another book", year=1990, in_library=False),
        Work("future", "Later paper", "Some text", year=2002),
    ]
    assert index_of(works, Settings()).visible_before(1).tolist() == [True, False, True, False, False]


def test_few_links_leave_the_fixed_weights():
    assert not folds_of(index_of(simulated_works(30), Settings()))
    assert folds_of(index_of(simulated_works(100), Settings()))


def test_ranker_gradient_matches_finite_differences():
    rng = np.random.default_rng(0)
    ranker = Ranker(*(rng.normal(size=shape) for shape in [3, (3, 2), 2, 2]))
    features, offsets, right = rng.normal(size=(4, 5, 3)), rng.normal(size=(4, 5)), np.tri(4, 5, dtype=bool)

    def likelihood():
        return np.mean(
            (log_softmax(ranker.scores(features) + offsets, axis=1) * right).sum(axis=1) / right.sum(axis=1)
        )

    for name, slope in vars(ranker.gradient(features, offsets, right)).items():
        direction, before = rng.normal(size=slope.shape), likelihood()
        getattr(ranker, name)[...] += 1e-7 * direction
        assert (likelihood() - before) / 1e-7 == pytest.approx((slope * direction).sum(), abs=1e-4)
        getattr(ranker, name)[...] -= 1e-7 * direction


def test_the_ranker_moves_as_far_as_the_data_justify():
    def weight_of_the_true_feature(queries):
        features = np.random.default_rng(0).normal(size=(queries, 20, 2))
        right = features[..., 1] == features[..., 1].max(axis=1, keepdims=True)
        ranker = Ranker.learn(Lesson(features, np.ones_like(right), right), np.array([1.0, 0]), seed=0)
        return np.diff(ranker.scores(np.array([[0.0, 0], [0, 2]]))).item() / 2

    assert weight_of_the_true_feature(3) < 0.3
    assert weight_of_the_true_feature(2000) > 2


def test_logistic_regression_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(300, 3))
    outcomes = inputs @ [1, -2, 0] + rng.logistic(size=300) > 0
    theirs = LogisticRegression(C=1 / 4, fit_intercept=False, tol=1e-8).fit(inputs, outcomes).coef_[0]
    assert logistic_regression(inputs, outcomes, np.zeros(3), 4) == pytest.approx(theirs, abs=1e-4)


def test_a_few_new_works_are_found_without_retraining(linked_library, monkeypatch):
    monkeypatch.setattr(training, "_LEAST_WORKS_TO_UPDATE", 100)
    newcomer = Work(
        "new", "Zebra stripes confuse flies", f"Zebra stripes. {linked_library.works[0].abstract}", year=2012
    )
    updated = Library.from_works([newcomer, *linked_library.works], previous=linked_library)
    query = linked_library.works[-1].contexts[0].text
    assert updated.model("best").rankers is linked_library.model("best").rankers
    assert updated.search("why zebra stripes confuse flies", kind="sentence")[0].work.id == "new"
    assert (
        updated.search(query, kind="sentence")[0].work
        == linked_library.search(query, kind="sentence")[0].work
    )
    assert updated.topics.words(0) == linked_library.topics.words(0)
    halved = Library.from_works(linked_library.works[:120], previous=linked_library)
    assert halved.model("best").rankers is not linked_library.model("best").rankers


def test_a_listener_can_cancel_training():
    class CancelledError(Exception):
        pass

    def cancel(amount):
        raise CancelledError

    def listen(label, total):
        return nullcontext(cancel if label == "Training the ranker" else lambda amount: None)

    with progress.reporting_to(listen), pytest.raises(CancelledError):
        Library.from_works(simulated_works(100))
