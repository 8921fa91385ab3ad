import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from topicite.corpus.collection import Collection
from topicite.errors import InputError
from topicite.topics.choose import Trial, split_documents, suggested
from topicite.topics.simulate import simulate_lda
from topicite.topics.topic_model import TopicModel

DRAWN = simulate_lda(150, 60, 3, mean_length=60, topic_word_prior=0.1)
FORMS = {
    "texts": DRAWN.texts(),
    "tokens": [text.split() for text in DRAWN.texts()],
    "matrix": Collection.of(DRAWN.counts, words=DRAWN.words),
}


@pytest.fixture(scope="module")
def model():
    return TopicModel.fit(FORMS["texts"], 3, max_iter=60)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_input_recovers_the_simulated_topics(form):
    model = TopicModel.fit(FORMS[form], 3, max_iter=150)
    truth = DRAWN.topic_word[:, [DRAWN.words.index(word) for word in model.words]]
    distances = np.abs(truth[:, None] - model.topic_word).sum(axis=2) / 2
    assert distances[linear_sum_assignment(distances)].max() < 0.1


def test_each_form_of_input_is_inferred_alike(model):
    texts, *others = (model.infer(documents).shares for documents in FORMS.values())
    assert all(np.array_equal(texts, shares) for shares in others)
    assert np.abs(texts - model.mixtures.shares).mean() < 0.05


def test_empty_and_unseen_documents_keep_their_rows(model):
    known = model.words[0]
    assert model.infer(["", "zebra", f"{known} zebra {known}"]).known_words.tolist() == [0, 0, 2]


def test_a_saved_model_keeps_its_topics_and_their_names(model, tmp_path):
    model.rename(1, " My\ntopic ")
    model.save(tmp_path / "a.topics")
    loaded = TopicModel.load(tmp_path / "a.topics")
    assert loaded.topics() == model.topics()
    assert loaded.names()[1] == "My topic"
    loaded.rename(1, "")
    assert loaded.names()[1] == ", ".join(list(loaded.topics()[1].words)[:3])
    with pytest.raises(InputError, match="0 to 2"):
        loaded.rename(3, "none")


def test_held_out_documents_are_apart_and_have_only_seen_words():
    training, held_out = split_documents(DRAWN.counts, 0.2, random_state=0)
    assert (training.shape[0], held_out.shape[0]) == (120, 30)
    assert training.sum(axis=0).min() > 0


def test_the_suggestion_ignores_a_slight_gain():
    trials = [Trial(topics, perplexity, 0, 0, 0, 1) for topics, perplexity in [(2, 150), (4, 101), (8, 100)]]
    assert suggested(trials).topics == 4


@pytest.mark.parametrize("kind", ["lda", "mmsb"])
def test_topics_follow_an_estimator_that_is_resumed(kind):
    texts = ["cats chase mice", "mice fear cats", "stocks and bonds fell", "bonds beat stocks"]
    works = Collection(texts, list("abcd"), {"references": [["b"], ["a", "c"], ["d"], ["c"]]})
    model, unbroken = (TopicModel.fit(works, 3, model=kind, max_iter=sweeps) for sweeps in (1, 600))
    assert model.topics() != unbroken.topics()
    model.estimator.resume(600)
    assert model.topics() == unbroken.topics()


def test_an_estimator_that_has_outgrown_the_names_is_refused(tmp_path):
    model = TopicModel.fit(["cats chase mice", "bonds fell"], 2, max_iter=1)
    model.estimator.partial_fit(model.counts[:1])
    for use in (model.topics, lambda: model.infer(["cats"]), lambda: model.save(tmp_path / "m")):
        with pytest.raises(InputError, match="now has 3 documents"):
            use()


def test_bad_arguments_are_named(model):
    with pytest.raises(InputError, match="no setting 'n_components'"):
        TopicModel.fit(FORMS["texts"], 3, model="hdp")
    with pytest.raises(InputError, match="n_words"):
        model.topics(n_words=-1)
