"""Odd and bad input, and scikit-learn's protocol."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from topicite import LDA
from topicite.corpus.tokens import Tokenizer
from topicite.corpus.vocabulary import Vocabulary
from topicite.errors import InputError, StorageError
from topicite.topics import checks
from topicite.topics.estimator import NotFittedError, UnseenWordsWarning
from topicite.topics.simulate import simulate_lda

COUNTS = np.array([[5, 1, 0, 0], [0, 0, 0, 0], [0, 1, 5, 0], [0, 0, 0, 0]])


def fit(counts=COUNTS, **settings):
    return LDA(**{"n_components": 2, "max_iter": 30, "learn_priors": None} | settings).fit(counts)


def test_empty_documents_keep_their_rows():
    model = fit(doc_topic_prior=[0.1, 0.3])
    assert model.doc_lengths_.tolist() == [6, 0, 6, 0]
    for mixtures in (model.doc_topic_, model.transform(COUNTS)):
        np.testing.assert_allclose(mixtures[[1, 3]], [[0.25, 0.75]] * 2)
    np.testing.assert_allclose(model.transform(COUNTS[1:2]), [[0.25, 0.75]])


def test_a_document_of_unseen_words_is_reported():
    model, documents = fit(), [[1, 0, 0, 7], [0, 0, 0, 7]]
    with pytest.warns(UnseenWordsWarning, match="1 document.*row 1"):
        assert model.transform(documents)[1].tolist() == [0.5, 0.5]
    assert model.known_tokens(documents).tolist() == [1, 0]
    with pytest.raises(InputError, match="none can be scored"):
        model.perplexity(documents[1:])


def test_a_chinese_sentence_is_many_tokens():
    _, counts = Vocabulary.learn(["主题模型用于发现文档集合中的隐含结构"], Tokenizer())
    assert fit(counts).doc_lengths_[0] > 5


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        np.float16,
        np.uint8,
        sparse.csc_matrix,
        sparse.dok_array,
        lambda _: sparse.csr_array(([1, 2, 3, 0, 5, 1], [1, 0, 0, 3, 2, 1], [0, 4, 4, 6, 6]), (4, 4)),
    ],
)
def test_every_form_of_a_matrix_gives_the_same_model_and_is_left_alone(form):
    counts = form(COUNTS)
    before = str(getattr(counts, "indices", counts))
    np.testing.assert_array_equal(fit(counts).components_, fit().components_)
    assert str(getattr(counts, "indices", counts)) == before


def corrupted(matrix, name, value):
    getattr(matrix, name)[-1] = value
    return matrix


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ([[1, 2], [0, -1]], "Negative values in data: row 1, column 1"),
        ([[1, 0.5]], "Fractional.*not TF-IDF"),
        ([[1, np.nan]], "NaN or inf"),
        ([[1, np.inf]], "NaN or inf"),
        ([[1j, 1]], "Complex"),
        ([[2**40, 1]], "the limit is"),
        ([[10**400, 1]], "matrix of counts"),
        ([1, 2], "one row a document"),
        (None, "one row a document"),
        ([[1, 2], [3]], "matrix of counts"),
        (["a text", "another"], "Count the words first"),
        (np.zeros((0, 3)), "0 sample"),
        (np.zeros((2, 3)), "Every document is empty"),
        (corrupted(sparse.csr_array(COUNTS), "indices", 10**9), "matrix of counts"),
        (corrupted(sparse.csc_array(COUNTS), "indices", -7), "matrix of counts"),
        (corrupted(sparse.coo_array(COUNTS), "row", 10**9), "matrix of counts"),
        (sparse.coo_array(([1], ([0], [0])), (2, 10**12)), "limit|memory"),
        (sparse.coo_array(([1], ([0], [0])), (10**12, 2)), "limit|memory"),
    ],
)
def test_bad_counts_are_refused(counts, message):
    with pytest.raises(InputError, match=message):
        fit(counts)


@pytest.mark.parametrize(
    ("name", "values"),
    {
        "n_components": [0, 2.5, "3", None, True, 10**6],
        "doc_topic_prior": [0, -1, np.nan, np.inf, 1e-60, "auto", [1, 2, 3], [[1], [1, 2]]],
        "topic_word_prior": [0, np.nan, 1e60, [1, 2]],
        "sampler": ["fast", ["collapsed"]],
        "schedule": [None],
        "learn_priors": [True, "auto"],
        "max_iter": [-1, 1.5],
        "burn_in": [-1, 30],
        "thin": [0],
        "n_chains": [0],
        "n_jobs": [0, "all"],
        "random_state": [-1, "seed"],
    }.items(),
)
def test_bad_settings_are_refused_by_name(name, values):
    for value in values:
        with pytest.raises(InputError, match=name):
            fit(**{name: value})


@pytest.mark.parametrize("prior", checks.PRIOR_RANGE)
@pytest.mark.parametrize(
    "settings", [{}, {"n_components": 301}, {"sampler": "standard"}, {"learn_priors": "minka"}]
)
def test_the_most_extreme_priors_give_a_sound_model(prior, settings):
    model = fit(doc_topic_prior=prior, topic_word_prior=prior, **settings)
    assert model.word_counts_.tolist() == [5, 2, 5, 0]
    assert np.isfinite([*model.trace_.log_joint, model.perplexity(COUNTS)]).all()
    np.testing.assert_allclose(model.transform(COUNTS).sum(axis=1), 1)


def test_a_fit_too_large_for_memory_is_refused():
    with pytest.raises(InputError, match="GiB of memory"):
        fit(sparse.eye_array(5 * 10**6, format="csr", dtype=np.int32), n_components=60_000)


def test_an_unfitted_model_and_another_vocabulary_are_refused():
    with pytest.raises(NotFittedError):
        LDA().transform(COUNTS)
    for method in (fit().transform, fit().partial_fit):
        with pytest.raises(InputError, match="3 features, but LDA is expecting 4"):
            method(COUNTS[:, :3])


def test_a_truncated_file_or_a_flipped_bit_never_loads_as_another_model(tmp_path):
    model, path = fit(), tmp_path / "model"
    model.save(path)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(StorageError, match="damaged"):
        LDA.load(path)
    refused = 0
    for place in range(0, len(whole), 37):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        try:
            np.testing.assert_array_equal(LDA.load(path).components_, model.components_)
        except StorageError:
            refused += 1
    assert refused > len(whole) / 37 / 2


@pytest.mark.parametrize("topics", [np.full(12, 2, np.uint16), np.zeros(13, np.uint16), np.full(12, -1)])
def test_saved_topics_out_of_range_never_reach_compiled_code(topics):
    state = fit().state()
    state["samplers"][0]["topics"] = topics
    with pytest.raises(StorageError, match="do not fit"):
        LDA.from_state(state).resume(40)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_scikit_learns_checks_pass_on_whole_counts(monkeypatch):
    """Most checks draw fractional data, which LDA refuses. Rounding it up lets every one of them run."""
    as_csr = checks._as_csr

    def rounded(X):
        matrix = as_csr(X).astype(float)
        matrix.data = np.sign(matrix.data) * np.ceil(np.abs(matrix.data))
        return matrix

    monkeypatch.setattr(checks, "_as_csr", rounded)
    assert len(check_estimator(LDA(2, max_iter=5))) > 40


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_scikit_learns_checks_fail_only_for_their_fractional_counts():
    for result in check_estimator(LDA(2, max_iter=5), on_fail=None):
        if result["status"] == "failed":
            error = result["exception"]
            assert "Fractional values" in f"{error} {error.__cause__} {error.__context__}", result


def test_a_grid_search_over_a_pipeline_finds_the_simulated_number_of_topics():
    counts = simulate_lda(90, 60, 4, mean_length=60).counts.toarray()
    texts = [" ".join(f"w{word}" for word in np.repeat(np.arange(60), row)) for row in counts]
    pipeline = make_pipeline(CountVectorizer(), LDA(max_iter=60))
    search = GridSearchCV(pipeline, {"lda__n_components": [1, 2, 4]}, cv=2).fit(texts)
    assert search.best_params_ == {"lda__n_components": 4}
    assert search.transform(texts[:2]).shape == (2, len(search.best_estimator_.get_feature_names_out()))
