"""What every Gibbs-sampled estimator promises."""

import subprocess
import sys
import warnings
from contextlib import nullcontext
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone

from topicite import progress
from topicite.errors import InputError, StorageError
from topicite.topics import catalog
from topicite.topics.estimator import NotFittedError

VARIANTS = {
    "lda": ("lda", {"n_components": 3}),
    "labeled": ("labeled", {"n_latent": 1}),
    "slda real": ("slda", {"n_components": 3}),
    "slda binary": ("slda", {"n_components": 3, "response": "binary"}),
    "hdp": ("hdp", {"initial_components": 8}),
    "finite mixture": ("mixture", {"n_components": 3}),
    "process mixture": ("mixture", {}),
    "mmsb": ("mmsb", {"n_components": 3, "learn_priors": "minka"}),
    "admixture": ("structure", {"n_components": 3}),
    "no admixture": ("structure", {"n_components": 3, "admixture": False}),
}
SWEEPS = 50


class Case(NamedTuple):
    variant: str
    counts: Any
    arguments: dict

    def new(self, **settings):
        model, own = VARIANTS[self.variant]
        return catalog.part(model, "estimator")(**{"max_iter": SWEEPS, "n_jobs": 1} | own | settings)

    def fit(self, counts=None, **settings):
        return self.new(**settings).fit(self.counts if counts is None else counts, **self.arguments)


@cache
def simulated(variant, n_documents=60):
    """Its first document is empty; in a graph, it has no link."""
    model, own = VARIANTS[variant]
    shared = {name: own[name] for name in own.keys() & {"response", "admixture"}}
    drawn = catalog.part(model, "simulator")(n_documents=n_documents, n_components=3, **shared)
    others = sparse.diags_array(np.arange(n_documents) > 0, dtype=np.int32)
    counts = others @ drawn.counts @ others if model == "mmsb" else others @ drawn.counts
    arguments = dict(zip(["y"], drawn.columns.values(), strict=False))
    if model == "structure":
        arguments["alleles_per_locus"] = drawn.alleles_per_locus
    return Case(variant, sparse.csr_array(counts), arguments)


@pytest.fixture(scope="module", params=VARIANTS)
def case(request):
    return simulated(request.param)


@pytest.fixture(scope="module")
def fitted(case):
    return case.fit()


def assert_same(model, other):
    for name in ("topic_word_", "doc_topic_", "doc_topic_prior_", "n_iter_"):
        assert np.array_equal(getattr(model, name), getattr(other, name)), name
    assert np.array_equal(model.trace_.log_joint, other.trace_.log_joint)


def test_every_model_in_the_catalog_is_covered():
    assert {model for model, _ in VARIANTS.values()} == set(catalog.MODELS)


def test_results_are_distributions_and_an_empty_document_keeps_its_row(case, fitted):
    n_topics = len(fitted.topic_word_)
    assert fitted.topic_word_.shape == (n_topics, case.counts.shape[1])
    for shares in (fitted.doc_topic_, fitted.transform(case.counts)):
        assert shares.shape == (case.counts.shape[0], n_topics)
        assert shares.min() >= 0
        assert shares.sum(axis=1) == pytest.approx(1)
    assert fitted.topic_word_.sum(axis=1) == pytest.approx(1)
    assert fitted.known_tokens(case.counts)[0] == 0
    assert np.isfinite(fitted.trace_.log_joint).all()
    assert 1 < fitted.perplexity(case.counts) < case.counts.shape[1]


def test_a_row_is_inferred_alike_in_any_company(case, fitted):
    assert np.array_equal(fitted.transform(case.counts[[7]])[0], fitted.transform(case.counts)[7])


def test_the_seed_alone_decides_the_result(case, fitted):
    assert_same(fitted, case.fit(case.counts.toarray()))
    assert not np.array_equal(*(case.fit(max_iter=1, random_state=seed).topic_word_ for seed in (0, 1)))


def test_threads_change_nothing(case):
    large = simulated(case.variant, 2200)  # enough tokens to be cut into blocks
    assert_same(*(large.fit(max_iter=22, n_jobs=threads) for threads in (1, 3)))


def test_a_saved_model_answers_and_resumes_as_an_unbroken_one(case, fitted, tmp_path):
    first = case.fit(max_iter=33)
    first.save(tmp_path / "model")
    loaded = type(first).load(tmp_path / "model")
    assert_same(loaded, first)
    assert np.array_equal(loaded.transform(case.counts), first.transform(case.counts))
    assert_same(loaded.resume(SWEEPS), fitted)


def test_an_interrupted_fit_resumes(case, fitted):
    model, sweeps = case.new(), iter(range(SWEEPS))

    def interrupt(_):
        if next(sweeps) == 24:
            raise KeyboardInterrupt

    with progress.reporting_to(lambda *_: nullcontext(interrupt)), pytest.raises(KeyboardInterrupt):
        model.fit(case.counts, **case.arguments)
    assert model.n_iter_ == 25
    assert_same(model.resume(), fitted)


def test_a_model_without_its_data_infers_but_does_not_resume(case, fitted):
    small = type(fitted).from_state(fitted.state(resumable=False))
    assert np.array_equal(small.transform(case.counts), fitted.transform(case.counts))
    with pytest.raises(InputError, match="without its training data"):
        small.resume()


def test_assignments_out_of_range_never_reach_compiled_code(fitted):
    state = fitted.state()
    sampler = state["samplers"][0]
    (name,) = sampler.keys() & {"topics", "labels", "blocks"}
    sampler[name] = np.full_like(sampler[name], 2**16 - 1)
    with pytest.raises(StorageError, match="Fit the model again"):
        type(fitted).from_state(state).resume(SWEEPS + 1)


def test_chains_are_compared_and_samples_averaged(case):
    can_average = case.variant not in ("hdp", "process mixture")
    model = case.fit(n_chains=2, thin=4, keep_history=True, **{"burn_in": 20} if can_average else {})
    assert len(model.diagnostics_.topic_stability) == len(model.topic_word_)
    assert len(model.history_) == (7 if can_average else 12)
    assert model.doc_topic_.sum(axis=1) == pytest.approx(1)
    assert model.topic_word_.sum(axis=1) == pytest.approx(1)


def test_scikit_learn_can_clone_it(case, fitted):
    copy = clone(fitted)
    assert copy.get_params() == fitted.get_params()
    with pytest.raises(NotFittedError):
        copy.transform(case.counts)
    assert len(copy.fit_transform(case.counts, **case.arguments)) == case.counts.shape[0]


@pytest.mark.parametrize(
    ("factor", "message"), [(-1, "Negative"), (np.nan, "NaN"), (0.37, "Fractional"), (0, "empty|no link")]
)
def test_bad_counts_are_refused(case, factor, message):
    if (case.variant, message) == ("mmsb", "Fractional"):  # a weight is one link
        assert (case.fit(case.counts * factor).doc_topic_ == case.fit().doc_topic_).all()
        return
    with pytest.raises(InputError, match=message):
        case.fit(case.counts * factor)


def test_the_matrix_may_be_changed_after_a_fit(case, fitted):
    counts = case.counts.sorted_indices()
    model = case.fit(counts, max_iter=SWEEPS - 10)
    counts.data += 1
    assert (model.resume(SWEEPS).doc_topic_ == fitted.doc_topic_).all()


def test_another_vocabulary_is_refused(case, fitted):
    with pytest.raises(InputError, match="features"):
        fitted.transform(case.counts[:, 1:])


def test_bad_settings_are_refused(case):
    numeric = {
        name for name in case.new().get_params() if name.endswith(("prior", "components", "concentration"))
    }
    for name in numeric:
        for value in (0, np.nan, "many"):
            with pytest.raises(InputError, match=name):
                case.fit(**{name: value})


@pytest.mark.parametrize("prior", [1e-10, 1e10])
def test_extreme_priors_give_no_nan(case, prior):
    names = case.new().get_params().keys() & {"doc_topic_prior", "topic_word_prior", "doc_concentration"}
    names = {"concentration", "topic_word_prior"} if case.variant == "process mixture" else names
    with warnings.catch_warnings(action="error"):
        model = case.fit(**dict.fromkeys(names, prior))
        assert np.isfinite(model.trace_.log_joint).all()
        assert np.isfinite(model.transform(case.counts)).all()


def test_no_estimator_imports_numba_before_it_samples():
    code = "import sys; from topicite.topics.catalog import *; [part(m, 'estimator') for m in MODELS]"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'numba' not in sys.modules"], check=True)
