"""Repeating, resuming, interrupting and extending a fit."""

import signal
from contextlib import contextmanager

import numpy as np
import pytest
from scipy import sparse

from topicite import LDA, progress
from topicite.errors import InputError
from topicite.topics import lda_sampler
from topicite.topics.simulate import simulate_lda

SMALL = simulate_lda(60, 50, 3, mean_length=60).counts
LARGE = simulate_lda(800, 300, 5, mean_length=100, topic_word_prior=0.1).counts  # enough for several blocks
STRATEGIES = [
    {"n_components": 5},
    {"n_components": 300},
    {"n_components": 5, "sampler": "standard", "learn_priors": "metropolis"},
    {"n_components": 5, "sampler": "partially-collapsed", "learn_priors": "metropolis-symmetric"},
]


def assert_same(model, other):
    for name in (
        "components_",
        "topic_word_",
        "doc_topic_",
        "doc_topic_prior_",
        "trace_",
        "assignments_",
        "history_",
    ):
        np.testing.assert_array_equal(getattr(model, name), getattr(other, name))
    assert (model.n_iter_, model.acceptance_rate_) == (other.n_iter_, other.acceptance_rate_)


def assert_counts_are_true(model, counts):
    documents, words, topics = model.assignments_
    ones = np.ones(len(words))
    assert (sparse.csr_array((ones, (documents, words)), counts.shape) != counts).nnz == 0
    topic_word = sparse.csr_array((ones, (topics, words)), model.components_.shape).toarray()
    np.testing.assert_array_equal(model.components_, topic_word + model.topic_word_prior_)
    np.testing.assert_array_equal(model.doc_lengths_, counts.sum(axis=1))


@contextmanager
def ctrl_c_after(sweeps):
    done = iter(range(1, 10**6))

    @contextmanager
    def listener(label, total):
        yield lambda amount: next(done) == sweeps and signal.raise_signal(signal.SIGINT)

    with progress.reporting_to(listener), pytest.raises(KeyboardInterrupt):
        yield


@pytest.mark.parametrize("settings", STRATEGIES)
def test_a_fit_resumed_from_a_file_on_other_threads_equals_an_unbroken_one(settings, tmp_path):
    settings = settings | {"burn_in": 10, "keep_history": True}
    whole = LDA(max_iter=45, n_jobs=1, **settings).fit(LARGE)
    LDA(max_iter=33, n_jobs=2, **settings).fit(LARGE).save(tmp_path / "model")
    resumed = LDA.load(tmp_path / "model").set_params(n_jobs=3).resume(45)
    assert_same(resumed, whole)
    assert_counts_are_true(resumed, LARGE)
    np.testing.assert_array_equal(resumed.transform(LARGE[:50]), whole.transform(LARGE[:50]))


def test_seeds_differ():
    first, second = (LDA(3, max_iter=2, random_state=seed).fit(SMALL) for seed in (1, 2))
    assert (first.components_ != second.components_).any()


def test_ctrl_c_between_two_chains_leaves_a_model_that_resumes(tmp_path):
    model = LDA(3, n_chains=2)
    with ctrl_c_after(41):
        model.fit(SMALL)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert_counts_are_true(model, SMALL)
    model.save(tmp_path / "model")
    assert_same(LDA.load(tmp_path / "model").resume(), LDA(3, n_chains=2).fit(SMALL))


@pytest.mark.parametrize("settings", STRATEGIES[:3])
def test_ctrl_c_in_a_long_sweep_undoes_it(settings, monkeypatch):
    monkeypatch.setattr(lda_sampler, "_PIECE", 2**14)
    model = LDA(max_iter=2, n_jobs=2, **settings).fit(LARGE)
    allow, calls = lda_sampler.allow_interrupt, iter(range(10**6))
    with monkeypatch.context() as patch:
        patch.setattr(
            lda_sampler,
            "allow_interrupt",
            lambda: (next(calls) == 2 and signal.raise_signal(signal.SIGINT), allow()),
        )
        with pytest.raises(KeyboardInterrupt):
            model.set_params(n_jobs=1).resume(4)
    assert model.n_iter_ == 2
    assert_same(model.resume(4), LDA(max_iter=4, **settings).fit(LARGE))


def test_a_state_is_not_changed_by_going_on():
    model = LDA(3, max_iter=20, burn_in=0, keep_history=True).fit(SMALL)
    state = model.state()
    model.resume(40)
    LDA.from_state(state).resume(40)
    assert_same(LDA.from_state(state), LDA(3, max_iter=20, burn_in=0, keep_history=True).fit(SMALL))


def test_a_state_without_its_data_infers_but_does_not_resume():
    model = LDA(3, max_iter=20).fit(SMALL)
    light = LDA.from_state(model.state(resumable=False))
    np.testing.assert_array_equal(light.transform(SMALL), model.transform(SMALL))
    for needs_data in (light.resume, lambda: light.partial_fit(SMALL), lambda: light.assignments_):
        with pytest.raises(InputError, match="without its training data"):
            needs_data()


@pytest.mark.parametrize("settings", STRATEGIES[:3])
def test_partial_fit_takes_new_documents_and_words_and_leaves_the_old_alone(settings):
    model = LDA(max_iter=20, **settings).partial_fit(SMALL[:40])
    before = model.assignments_.topics
    added = sparse.hstack([SMALL[40:], np.full((20, 1), 2)], format="csr")
    model.partial_fit(added)
    assert_counts_are_true(
        model, sparse.vstack([sparse.hstack([SMALL[:40], np.zeros((40, 1))]), added], "csr")
    )
    np.testing.assert_array_equal(model.assignments_.topics[: len(before)], before)
    assert model.word_counts_[-1] == 40
    model.partial_fit(added[:1], revisit=True)
    assert (model.assignments_.topics[: len(before)] != before).any()


def test_partial_fit_puts_new_documents_in_the_old_topics():
    model = LDA(3, max_iter=50).fit(SMALL[:40])
    expected = model.transform(SMALL[40:])
    assert np.abs(model.partial_fit(SMALL[40:]).doc_topic_[40:] - expected).mean() < 0.03


def test_a_mixture_depends_on_its_document_alone():
    model = LDA(5, max_iter=20).fit(LARGE)
    np.testing.assert_array_equal(model.transform(LARGE)[[700, 3]], model.transform(LARGE[[700, 3]]))


def test_counts_stay_exact_past_two_to_the_24th():
    model = LDA(1, max_iter=1, topic_word_prior=0.5).fit([[2**24 + 3, 1]])
    assert model.components_.tolist() == [[2**24 + 3.5, 1.5]]
    assert model.doc_lengths_.tolist() == [2**24 + 4]
