import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from topicite.reports.topics.layout import lay_out


@pytest.mark.parametrize("n_topics", [1, 2, 3, 12, 100])
def test_circles_stay_on_the_map_and_apart(n_topics):
    random = np.random.default_rng(0)
    centres, radii, height = lay_out(
        random.dirichlet(np.full(200, 0.1), n_topics), random.dirichlet(np.ones(n_topics))
    )
    assert (centres >= radii[:, None]).all()
    assert (centres + radii[:, None] <= [1, height]).all()
    one, other = np.triu_indices(n_topics, 1)
    assert (pdist(centres) + 1e-9 >= radii[one] + radii[other]).all()


def test_identical_topics_get_places_of_their_own():
    centres, radii, _ = lay_out(np.full((6, 10), 0.1), np.full(6, 1 / 6))
    assert pdist(centres).min() >= 1.9 * radii[0]


def test_alike_topics_lie_close():
    random, family = np.random.default_rng(0), np.arange(40) % 8
    topic_word = random.dirichlet(np.full(300, 0.05), 8)[family] + random.dirichlet(np.full(300, 0.05), 40)
    distances = squareform(pdist(lay_out(topic_word / 2, np.full(40, 1 / 40)).centres))
    same = family[:, None] == family
    assert distances[same].mean() < distances[~same].mean() / 3
