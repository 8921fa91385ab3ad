"""The compiled products against plain dense arithmetic."""

import numpy as np
import pytest
from scipy import sparse

from topicite.recommend import scoring


def random_matrix(rows, columns, seed):
    values = np.random.default_rng(seed).random((rows, columns), np.float32)
    return sparse.csr_array(np.where(values < 0.3, values, 0))


@pytest.mark.parametrize("squarings", [0, 1, 2])
def test_a_match_is_a_product_with_powers_of_the_postings(squarings):
    queries, postings, power = random_matrix(5, 30, 0), random_matrix(30, 41, 1), 2**squarings
    expected = queries.toarray() @ postings.toarray() ** power
    scores = scoring.match(queries, postings, squarings)
    np.testing.assert_allclose(scores, expected, rtol=1e-5)
    shares = (expected / expected.max(axis=1, keepdims=True)) ** (1 / power)
    np.testing.assert_allclose(scoring.relative(scores, squarings), np.sqrt(shares), rtol=1e-5)


def test_only_the_hundred_closest_vote():
    similarities, ballots = random_matrix(3, 500, 0).toarray(), random_matrix(500, 9, 1)
    similarities[2] = 0
    closest = similarities * (similarities >= np.sort(similarities)[:, [-100]])
    expected = closest**3 @ ballots.toarray()
    expected[:2] /= expected[:2].max(axis=1, keepdims=True)
    np.testing.assert_allclose(scoring.votes(similarities, ballots), np.sqrt(expected), rtol=1e-5)
    np.testing.assert_allclose(scoring.spread(similarities, ballots), similarities @ ballots, rtol=1e-5)


@pytest.mark.parametrize("count", [1, 2, 7, 8, 199, 200, 500])
def test_the_best_columns_are_those_of_a_stable_sort(count):
    scores = np.random.default_rng(count).integers(30, size=(6, 200)).astype(np.float32)
    scores[0], scores[1, :150], scores[2] = 0, -np.inf, np.arange(200)
    expected = np.argsort(-scores, axis=1, kind="stable")[:, :count]
    assert np.array_equal(np.sort(scoring.best_columns(scores, count)), np.sort(expected))


def test_a_blend_takes_one_row_for_all_queries():
    start, each, shared = np.float32([0, -np.inf, 1]), np.float32([[1, 2, 3], [4, 5, 6]]), np.ones((1, 3))
    total = scoring.blend(start, [(each, 2), (shared, -1)], queries=2)
    assert total.tolist() == [[1, -np.inf, 6], [7, -np.inf, 12]]


def test_shapes_that_do_not_fit_never_reach_compiled_code():
    with pytest.raises(ValueError, match="Cannot multiply"):
        scoring.match(random_matrix(2, 5, 0), random_matrix(4, 3, 1))
    with pytest.raises(ValueError, match="Cannot add"):
        scoring.blend(np.zeros(3, np.float32), [(np.ones((2, 2)), 1)], queries=2)
