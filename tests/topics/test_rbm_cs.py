import itertools

import numpy as np
import pytest
from scipy import sparse
from scipy.special import log_softmax, logsumexp, rel_entr

from topicite import RBMCS, TopiciteError, storage
from topicite.topics.rbm_cs import contrastive, convergence, mean_field
from topicite.topics.rbm_cs.estimator import PRESETS
from topicite.topics.rbm_cs.machine import Machine, divergence

WORDS, WORKS, TOPICS = 3, 3, 2
SEEN_WORDS, SEEN_LINKS = np.array([1.0, 0, 1]), np.array([0.0, 1, 1])


def patterns(size):
    return [np.array(bits, float) for bits in itertools.product([0, 1], repeat=size)]


@pytest.fixture
def machine():
    rng = np.random.default_rng(0)
    return Machine(
        *(rng.normal(size=shape) for shape in [(WORDS, TOPICS), (WORKS, TOPICS), TOPICS, WORDS, WORKS])
    )


def log_mass(machine, words=None, links=None, topics=None):
    """Of every state that agrees with what is given, straight from the energy."""
    choices = [
        patterns(size) if given is None else [given]
        for given, size in [(words, WORDS), (links, WORKS), (topics, TOPICS)]
    ]
    return logsumexp(
        [
            w @ machine.word_weights @ h
            + c @ machine.link_weights @ h
            + machine.topic_bias @ h
            + machine.word_bias @ w
            + machine.link_bias @ c
            for w, c, h in itertools.product(*choices)
        ]
    )


def finite_differences(function, values):
    slope = np.zeros_like(values)
    for place in np.ndindex(values.shape):
        values[place] += 1e-5
        above = function()
        values[place] -= 2e-5
        slope[place] = (above - function()) / 2e-5
        values[place] += 1e-5
    return slope


def objective(machine, word_weight):
    given_words = log_mass(machine, SEEN_WORDS)
    return (
        log_mass(machine, SEEN_WORDS, SEEN_LINKS)
        - given_words
        + word_weight * (given_words - log_mass(machine))
    )


def test_conditionals_are_those_of_the_energy(machine):
    def means(name, size, **given):
        return sum(
            state * np.exp(log_mass(machine, **given, **{name: state}) - log_mass(machine, **given))
            for state in patterns(size)
        )

    topics = np.array([1.0, 0])
    assert machine.topics_given(SEEN_WORDS, SEEN_LINKS) == pytest.approx(
        means("topics", TOPICS, words=SEEN_WORDS, links=SEEN_LINKS)
    )
    assert machine.words_given(topics) == pytest.approx(means("words", WORDS, topics=topics))
    assert machine.links_given(topics) == pytest.approx(means("links", WORKS, topics=topics))


def test_data_less_model_statistics_is_the_gradient_of_the_conditional_likelihood(machine):
    def statistics(links):
        return vars(contrastive.statistics(machine, SEEN_WORDS[None], links[None]))

    chances = [
        np.exp(log_mass(machine, SEEN_WORDS, links) - log_mass(machine, SEEN_WORDS))
        for links in patterns(WORKS)
    ]
    for name, values in vars(machine).items():
        expected = sum(
            chance * statistics(links)[name] for chance, links in zip(chances, patterns(WORKS), strict=True)
        )
        exact = finite_differences(lambda: objective(machine, 0), values)
        assert statistics(SEEN_LINKS)[name] - expected == pytest.approx(exact, abs=1e-7)


@pytest.mark.parametrize("word_weight", [0, 0.4, 1])
def test_contrastive_divergence_tends_to_the_exact_gradient(machine, word_weight):
    chains = 20_000
    words, links = sparse.csr_array(np.tile(SEEN_WORDS, (chains, 1))), np.tile(SEEN_LINKS, (chains, 1))
    slope = contrastive.gradient(machine, words, links, word_weight, np.random.default_rng(0), steps=15)
    for name, values in vars(machine).items():
        exact = finite_differences(lambda: objective(machine, word_weight), values)
        assert getattr(slope, name) == pytest.approx(exact, abs=4 * 0.5 / chains**0.5)


def test_mean_field_slopes_match_finite_differences():
    rng = np.random.default_rng(0)
    activation, weights, offsets = rng.normal(size=(4, 3)), rng.normal(size=(5, 3)), rng.normal(size=(4, 5))
    links = rng.random((4, 5)) * (rng.random((4, 5)) < 0.5)

    def likelihood():
        return (
            links * log_softmax((1 / (1 + np.exp(-activation)) - 0.5) @ weights.T + offsets, axis=1)
        ).sum()

    for slope, values in zip(
        mean_field.slopes(activation, weights, offsets, links), [activation, weights, offsets], strict=True
    ):
        assert slope == pytest.approx(finite_differences(likelihood, values), abs=1e-7)


def test_divergence_is_that_of_independent_bernoullis():
    first, second = np.random.default_rng(0).random((2, 3, 4))
    p, q = first[:, None], second[None]
    assert divergence(first, second) == pytest.approx((rel_entr(p, q) + rel_entr(1 - p, 1 - q)).sum(axis=2))
    assert np.isfinite(divergence(np.array([[0.0, 1]]), np.array([[1.0, 0]]))).all()


@pytest.fixture(scope="module")
def two_fields():
    """Even works use the first ten words and cite even works; odd ones use the rest and cite odd ones."""
    rng, field = np.random.default_rng(0), np.arange(200) % 2
    counts = rng.poisson(np.where(np.arange(20) // 10 == field[:, None], 1.0, 0.02))
    links = (rng.random((200, 200)) < 0.4) & (field == field[:, None]) & (np.arange(200) < 20)
    return sparse.csr_array(counts), sparse.csr_array(links)


@pytest.mark.parametrize("preset", ["default", "contrastive", "generative"])
def test_ranks_and_places_works_by_their_field(two_fields, preset):
    model = RBMCS(16, preset=preset).fit(*two_fields)
    texts = np.repeat(np.eye(2), 10, axis=1)
    assert (np.argsort(-model.decision_function(texts))[:, :8] % 2 == [[0], [1]]).all()
    assert model.divergence(np.arange(20), texts).argmin(axis=1).tolist() == [0, 1] * 10


def test_the_strongest_topic_has_words_and_works_of_one_field(two_fields):
    model = RBMCS(2).fit(*two_fields)
    for words, works in zip(model.top_words(5), model.top_works(5), strict=True):
        assert len({*(words // 10), *(works % 2)}) == 1


def test_stops_when_held_out_links_stop_rising(two_fields):
    trace = RBMCS(8, max_epochs=500).fit(*two_fields).trace_
    assert 3 <= len(trace) < 30
    assert convergence._levelled_off(trace, 2)
    assert not convergence._levelled_off([5, 4, 3, 2], 2)


@pytest.mark.parametrize("preset", PRESETS)
def test_repeats_and_round_trips(two_fields, preset, tmp_path):
    first, second = (RBMCS(4, preset=preset, max_epochs=3).fit(*two_fields) for _ in range(2))
    storage.save(tmp_path / "model", "test", first.state())
    loaded = RBMCS.from_state(storage.load(tmp_path / "model", "test"))
    assert np.array_equal(loaded.decision_function(two_fields[0]), second.decision_function(two_fields[0]))


@pytest.mark.parametrize(
    ("settings", "counts", "message"),
    [
        ({"preset": "best"}, np.eye(2), "Unknown preset"),
        ({"word_weight": 0.5}, np.eye(2), "word_weight"),
        ({"n_components": 0}, np.eye(2), "at least 1"),
        ({}, np.eye(3), "works x works"),
        ({}, -np.eye(2), "not negative"),
        ({}, np.eye(2) * np.nan, "finite"),
        ({}, np.zeros((2, 2)), "no word"),
    ],
)
def test_bad_input_is_named(settings, counts, message):
    with pytest.raises(TopiciteError, match=message):
        RBMCS(**settings).fit(counts, np.eye(2))


@pytest.mark.parametrize("years", [[2000], [2000, np.nan]])
def test_each_work_needs_a_year_if_any_has_one(years):
    with pytest.raises(TopiciteError, match="years"):
        RBMCS(2).fit(np.eye(2), np.eye(2), years=years)


def test_texts_and_their_contexts_may_be_dense_but_must_have_the_fitted_terms():
    model = RBMCS(2).fit(np.eye(2), np.eye(2))
    text, context = [[1, 0]], [[0, 1]]
    expected = model.transform(sparse.csr_array(text), sparse.csr_array(context))
    assert np.array_equal(model.transform(text, context), expected)
    with pytest.raises(TopiciteError, match="texts x 2 terms"):
        model.transform([[1, 0, 1]])
