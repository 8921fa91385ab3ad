"""Labels and responses in the forms of NumPy, pandas and scikit-learn."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import accuracy_score

from topicite import LabeledLDA, SupervisedLDA, TopicModel
from topicite.errors import InputError
from topicite.topics.supervised import MissingResponseWarning

COUNTS = 9 * np.eye(4, dtype=int)
INDICATOR = [[0, 0, 1], [0, 0, 1], [0, 1, 0], [0, 0, 0]]


def assert_labels(target, labels):
    tagger = TopicModel.fit(COUNTS, model="labeled", target=target, max_iter=1)
    model = LabeledLDA(max_iter=1).fit(COUNTS, target)
    assert (tagger.names(), model.labels_) == (list(map(str, labels)), labels)
    assert tagger.estimator.untagged_.tolist() == model.untagged_.tolist() == [3]


@pytest.mark.parametrize(
    "target",
    [INDICATOR, np.array(INDICATOR, bool), sparse.csr_matrix(INDICATOR), np.float32([2, 2, 1, np.nan])],
)
def test_numbered_labels(target):
    assert_labels(target, [2, 1])


def test_labels_from_pandas():
    pandas = pytest.importorskip("pandas")
    column = pandas.Series(["b", "b", "a", None], dtype="string")
    for target in (column, column.to_frame(), pandas.get_dummies(column)):
        assert_labels(target, ["b", "a"])


def test_responses_from_pandas():
    ratings = pytest.importorskip("pandas").Series([1, 2, 3, None], dtype="Int64")
    with pytest.warns(MissingResponseWarning, match="1 document"):
        SupervisedLDA(2, max_iter=1).fit(COUNTS, ratings)
    model = TopicModel.fit(COUNTS, 2, model="slda", target=ratings.to_frame(), max_iter=1)
    assert model.notes[0].startswith("1 of the documents have no response")


def test_predicted_numbers_suit_scikit_learns_metrics():
    y = [5, 6, 7, 8]
    assert accuracy_score(y, LabeledLDA(max_iter=1).fit(COUNTS, y).predict(COUNTS)) == 1


def test_a_response_whose_variance_underflows_is_refused():
    with pytest.raises(InputError, match="Scale it up"):
        SupervisedLDA(2).fit(COUNTS, np.arange(4) * 1e-200)
