from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from tests.recommend.libraries import simulated_works
from topicite import Library, Work, progress
from topicite.corpus.work import Context
from topicite.recommend import training
from topicite.recommend.calibration import logistic_regression
from topicite.recommend.cross_fitting import cross_fit
from topicite.recommend.lessons import Fold, Lesson, folds_of
from topicite.recommend.ranker import POWER, Ranker, priority_sample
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
        odds = np.exp(ranker.scores(features) + offsets)
        chances = odds / (odds + (odds * ~right).sum(axis=1, keepdims=True))
        return np.mean(np.log((chances**POWER * right).sum(axis=1) / right.sum(axis=1)) / POWER)

    for name, slope in vars(ranker.gradient(features, offsets, right)).items():
        direction, before = rng.normal(size=slope.shape), likelihood()
        getattr(ranker, name)[...] += 1e-7 * direction
        assert (likelihood() - before) / 1e-7 == pytest.approx((slope * direction).sum(), abs=1e-4)
        getattr(ranker, name)[...] -= 1e-7 * direction


def test_the_ranker_moves_as_far_as_the_data_justify():
    def weight_of_the_true_feature(queries):
        features = np.random.default_rng(0).normal(size=(queries, 20, 2))
        right = features[..., 1] == features[..., 1].max(axis=1, keepdims=True)
        ranker = cross_fit(Lesson(features, np.ones_like(right), right), [1, 0], seed=0).ranker
        return np.diff(ranker.scores(np.array([[0.0, 0], [0, 2]]))).item() / 2

    assert weight_of_the_true_feature(3) < 0.3
    assert weight_of_the_true_feature(2000) > 2


def test_held_out_scores_find_nothing_in_noise_that_the_ranker_has_learned_by_heart():
    rng = np.random.default_rng(0)
    right = np.eye(4, dtype=bool)[rng.integers(4, size=300)]
    lesson = Lesson(rng.normal(size=(300, 4, 200)), np.ones_like(right), right)
    ranker, held_out = cross_fit(lesson, np.zeros(200), seed=0)
    assert np.mean(ranker.scores_of(lesson).argmax(axis=1) == right.argmax(axis=1)) > 0.5
    assert np.mean(held_out.argmax(axis=1) == right.argmax(axis=1)) == pytest.approx(0.25, abs=0.08)


@pytest.mark.parametrize("count", [4, 12])
def test_a_priority_sample_keeps_what_it_must_and_sums_without_bias(count):
    log_weights = np.tile([np.inf, *np.linspace(-2, 2, 8), -np.inf], (20_000, 1))
    values = np.append(np.arange(1, 10), 0)
    columns, log_chances = priority_sample(log_weights, count, np.random.default_rng(0))
    assert (columns[:, 0] == 0).all()
    estimates = (values[columns] * np.exp(-log_chances * (values[columns] > 0))).sum(axis=1)
    assert estimates.mean() == pytest.approx(45, rel=0.02)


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
