"""What each relative finds in data drawn from it, and how it answers bad input."""

import json

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.special import gammaln, softmax
from sklearn.metrics import adjusted_rand_score, roc_auc_score

from topicite.errors import InputError
from topicite.topics.hdp import HDP, simulate_hdp
from topicite.topics.labeled import LabeledLDA, simulate_labeled
from topicite.topics.mixture import DirichletMixture, simulate_mixture
from topicite.topics.mmsb import MMSB, SelfLinkWarning, simulate_mmsb
from topicite.topics.structure import Structure, simulate_structure
from topicite.topics.supervised import MissingResponseWarning, SupervisedLDA, simulate_supervised
from topicite.topics.topic_model import TopicModel

COUNTS = np.array([[3, 1, 0, 0], [0, 1, 4, 0], [0, 0, 0, 0], [2, 0, 0, 1]])


def matched(found, truth):
    """The columns of `found`, in the order of the true ones that they are most like."""
    return found[:, linear_sum_assignment(truth.T @ found, maximize=True)[1]]


def test_labeled_lda_tags_new_and_untagged_documents():
    drawn = simulate_labeled(200, 300, 6, mean_length=60)
    labels = drawn.columns["labels"]
    model = LabeledLDA(max_iter=40).fit(drawn.counts, [*labels[:150], *[None] * 50])
    main = [f"label{k}" for k in drawn.doc_topic[150:].argmax(axis=1)]
    assert np.mean(model.predict(drawn.counts[150:]) == main) > 0.85
    assert model.untagged_.tolist() == list(range(150, 200))
    assert model.doc_topic_[150:] == pytest.approx(model.transform(drawn.counts[150:]))
    assert [set(np.array(model.labels_)[row > 0]) for row in model.doc_topic_[:150]] == list(
        map(set, labels[:150])
    )


def test_a_tag_comes_with_the_words_that_earned_it():
    model = LabeledLDA(max_iter=20).fit([[50, 0, 50], [0, 50, 50]], ["cats", "dogs"])
    mixed, empty = model.suggest([[20, 10, 30], [0, 0, 0]])
    assert [(tag.label, tag.words) for tag in mixed] == [("cats", [0]), ("dogs", [1])]
    assert empty == []
    credit = [model.word_credit([[20, 10, 30]], label).toarray()[0] for label in model.labels_]
    assert sum(credit) == pytest.approx([20, 10, 30])
    assert credit[0][:2] == pytest.approx([20, 0], abs=0.1)
    with pytest.raises(InputError, match=r"no label 'cat'.*cats"):
        model.word_credit([[1, 0, 0]], "cat")


def test_labels_can_be_sets_numbers_or_indicators():
    forms = [[{0}, {1, 0}, set(), {1}], [0, [0, 1], np.nan, 1], np.array([[1, 0], [1, 1], [0, 0], [0, 1]])]
    first, *others = (LabeledLDA(max_iter=5).fit(COUNTS, y).doc_topic_ for y in forms)
    assert all(np.array_equal(first, other) for other in others)


@pytest.mark.parametrize("kind", ["real", "binary"])
def test_supervised_lda_predicts_as_well_as_the_noise_allows(kind):
    drawn = simulate_supervised(600, 200, 3, mean_length=40, response=kind)
    y = drawn.columns["response"]
    model = SupervisedLDA(3, max_iter=100).fit(drawn.counts[:400], y[:400])
    assert model.score(drawn.counts[400:], y[400:]) > 0.8
    if kind == "real":
        assert np.sort(model.coef_) == pytest.approx(drawn.parameters["coefficients"], abs=0.6)
    else:
        assert model.classes_.tolist() == ["no", "yes"]


def test_a_response_of_pure_noise_gives_no_confidence():
    drawn, y = simulate_supervised(300, 200, 3, mean_length=20), np.arange(200) % 2
    model = SupervisedLDA(max_iter=60).fit(drawn.counts[:200], y)
    assert model.predict_proba(drawn.counts[200:]).max(axis=1).mean() < 0.7


def test_a_document_without_a_response_is_told_of():
    with pytest.warns(MissingResponseWarning, match="1 document"):
        model = SupervisedLDA(2, max_iter=5).fit(COUNTS, [1.5, 2, 9, None])
    assert model.classes_.tolist() == [1.5, 2]  # the 9 has no words


@pytest.mark.parametrize(
    ("model", "y", "message"),
    [
        (LabeledLDA(), None, "needs labels"),
        (LabeledLDA(), ["a"], "labels for 1 documents, but X has 4"),
        (LabeledLDA(), [[], [], [], []], "No label"),
        (LabeledLDA(), [[], [], ["a"], []], "both a label and a word"),
        (LabeledLDA(), [0.5, 1, 2, 3], "row 0"),
        (LabeledLDA(min_label_count=3), ["a", "a", "b", "b"], "3 or more"),
        (SupervisedLDA(), None, "needs a response"),
        (SupervisedLDA(), [1, 2], "each of the 4"),
        (SupervisedLDA(), [np.nan] * 4, "is missing from every"),
        (SupervisedLDA(), [5, 5, 1, 5], "is 5 for every"),
        (SupervisedLDA(), [1, np.inf, 2, 3], "row 1"),
        (SupervisedLDA(), ["a", "b", "b", "c"], "use Labeled LDA"),
        (SupervisedLDA(response="binary"), [1, 2, 2, 3], "two values"),
        (DirichletMixture(3, concentration=1), None, "only one"),
        (DirichletMixture(burn_in=10), None, "cannot be averaged"),
        (DirichletMixture(doc_topic_prior=1), None, "given number"),
        (Structure(), None, "alleles_per_locus"),
    ],
)
def test_what_cannot_be_learned_from_is_refused(model, y, message):
    with pytest.raises(InputError, match=message):
        model.fit(COUNTS, y)


@pytest.mark.parametrize("truth", [4, 9])
def test_hdp_recovers_the_number_of_topics(truth):
    drawn = simulate_hdp(150, 300, truth, mean_length=60)
    model = HDP().fit(drawn.counts)
    assert model.n_major_components_ == truth
    assert model.doc_concentration_ == pytest.approx(1, rel=0.3)


@pytest.mark.parametrize("counts", [[[1]], [[500]], np.eye(30, dtype=int)])
def test_hdp_is_finite_on_degenerate_corpora(counts):
    model = HDP(max_iter=100).fit(counts)
    assert np.isfinite(
        [*model.trace_.log_joint, *model.transform(counts).ravel(), model.concentration_]
    ).all()


@pytest.mark.parametrize("n_components", [12, None])
def test_the_mixture_finds_the_clusters_of_short_texts(n_components):
    drawn = simulate_mixture(300, 1000, 5)
    model = DirichletMixture(n_components).fit(drawn.counts)
    assert adjusted_rand_score(drawn.doc_topic.argmax(axis=1), model.labels_) > 0.97
    assert np.mean(model.predict(drawn.counts) == model.labels_) > 0.99
    assert model.predict(np.zeros((1, 1000))).tolist() == [-1]


def test_a_long_document_does_not_underflow():
    """Each half of it is some 1e-3000 times less likely in one cluster than in the other."""
    model = DirichletMixture(2, learn_priors=None, max_iter=10).fit([[9000, 1], [1, 9000]])
    new, weights = np.array([4001, 4000]), model.components_
    logs = (gammaln(weights + new) - gammaln(weights)).sum(axis=1)
    assert model.transform([new])[0] == pytest.approx(softmax(logs), rel=1e-4)
    assert model.transform([new]).min() > 0


def test_the_block_model_finds_memberships_and_places_new_nodes():
    drawn = simulate_mmsb(200, 3, 12)
    known, truth = drawn.counts[:170][:, :170], drawn.doc_topic
    model = MMSB(3).fit(known)
    new = model.transform(drawn.counts[170:][:, :170], incoming=drawn.counts[:170][:, 170:].T)
    assert np.abs(matched(np.vstack([model.doc_topic_, new]), truth) - truth).mean() < 0.08
    chances = model.link_probability(*np.indices(known.shape))
    assert roc_auc_score(known.toarray().ravel(), chances.ravel()) > 0.75
    assert chances.sum() == pytest.approx(known.nnz, rel=0.15)
    with pytest.raises(InputError, match="0 to 169"):
        model.link_probability([-1], [0])


def test_blocks_that_link_only_to_each_other():
    sides = np.arange(60) % 2
    links = (np.random.default_rng(0).random((60, 60)) < 0.3) & (sides[:, None] != sides)
    assert adjusted_rand_score(sides, MMSB(2, assortative=False).fit(links).labels_) == 1


def test_self_links_and_weights_change_nothing():
    links = simulate_mmsb(20).counts.toarray()
    with pytest.warns(SelfLinkWarning, match="20 link"):
        looped = MMSB(2, max_iter=10).fit(3 * links + np.eye(20))
    assert np.array_equal(looped.doc_topic_, MMSB(2, max_iter=10).fit(links).doc_topic_)
    with pytest.raises(InputError, match="a row and a column for each node"):
        MMSB().fit(links[1:])


def test_the_monks_fall_into_their_three_factions(shared):
    relations = json.loads((shared / "corpora/sampson.json").read_text())["relations"]
    liking = sum(np.array(relations[f"SAMPLK{time}"]) for time in (1, 2, 3))
    assert adjusted_rand_score(list("TTOLLLTLLLLTOTTTOO"), MMSB(3).fit(liking).labels_) == 1


@pytest.mark.parametrize("admixture", [True, False])
def test_structure_finds_ancestry_and_allele_frequencies(admixture):
    drawn = simulate_structure(120, 40, 3, admixture)
    model = Structure(3, admixture=admixture, max_iter=300, burn_in=100)
    model.fit(drawn.counts, alleles_per_locus=drawn.alleles_per_locus)
    for shares in (model.doc_topic_, model.transform(drawn.counts)):
        assert np.abs(matched(shares, drawn.doc_topic) - drawn.doc_topic).mean() < 0.05
    frequencies = matched(model.allele_frequencies_.T, drawn.topic_word.T).T
    assert frequencies.reshape(3, 40, 6).sum(axis=2) == pytest.approx(1)
    assert np.abs(frequencies - 40 * drawn.topic_word).mean() < 0.04


def test_african_cattle_are_told_from_french(shared):
    model = TopicModel.fit(shared / "corpora/microbov.str", 2, model="structure", max_iter=100)
    continents = [name[:2] for name in model.document_names]
    assert adjusted_rand_score(continents, model.mixtures.shares.argmax(axis=1)) == 1


def test_a_link_between_two_communities_is_not_inside_either():
    links = np.kron(np.eye(2), np.tri(6, k=-1))  # 15 links in each
    links[0, 6] = 1
    assert MMSB(2).fit(links).inside_ == pytest.approx([30 / 31] * 2)
