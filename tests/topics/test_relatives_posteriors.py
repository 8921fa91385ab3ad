"""Each relative's sampler against the posterior of a tiny data set, enumerated from the generative story."""

from collections import Counter
from functools import cache
from itertools import product
from math import exp, factorial, lgamma, prod

import numpy as np
import pytest
from scipy import integrate, stats

from topicite.topics.hdp import HDP
from topicite.topics.labeled import LabeledLDA
from topicite.topics.mixture import DirichletMixture
from topicite.topics.mmsb import MMSB
from topicite.topics.structure import Structure
from topicite.topics.supervised import SupervisedLDA
from topicite.topics.threads import Threads

COUNTS = np.array([[2, 1, 0], [0, 1, 1]])
DOCUMENTS, WORDS = [0, 0, 0, 1, 1], [0, 0, 1, 1, 2]
ALPHA, ETA = 0.7, 0.4
PRIORS = {"doc_topic_prior": ALPHA, "topic_word_prior": ETA}
FIXED = PRIORS | {"learn_priors": None}


def urn(groups, draws, prior, total):
    """The chance of some draws, one after another, from a Pólya urn for each group."""
    seen, sizes, chance = Counter(), Counter(), 1.0
    for group, draw in zip(groups, draws, strict=True):
        weight, whole = prior(draw) if callable(prior) else prior, total(group) if callable(total) else total
        chance *= (seen[group, draw] + weight) / (sizes[group] + whole)
        seen[group, draw] += 1
        sizes[group] += 1
    return chance


def lda_joint(topics, n_topics=2):
    return urn(DOCUMENTS, topics, ALPHA, n_topics * ALPHA) * urn(topics, WORDS, ETA, 3 * ETA)


def partition(labels):
    numbers = {}
    return tuple(numbers.setdefault(label, len(numbers)) for label in labels)


def partitions(size):
    return sorted(set(map(partition, product(range(size), repeat=size))))


def restaurant(concentration, n_tables, sizes):
    """The part of a seating's chance that depends on the concentration."""
    return concentration**n_tables * prod(
        exp(lgamma(concentration) - lgamma(concentration + n)) for n in sizes
    )


@cache
def restaurant_over_prior(n_tables, sizes):
    return integrate.quad(lambda c: restaurant(c, n_tables, sizes) * exp(-c / 10) / 10, 0, 300)[0]


def check(model, joint, samples=2500, thin=3, canonical=tuple, is_log_joint=True):
    """The samples fit `joint`, and are enough to reject the same table made a little flatter."""
    sampler, seen = model._samplers[0], Counter()
    with Threads(1) as threads:
        for sweep in range(-30, samples * thin):
            sampler.step(sweep + 30, threads)
            if sweep >= 0 and sweep % thin == 0:
                seen[state := canonical(sampler.assignments().tolist())] += 1
                if is_log_joint and seen[state] == 1:
                    assert sampler.log_joint() == pytest.approx(np.log(joint[state]))
    assert seen.keys() <= joint.keys()
    observed, weights = np.array([seen[state] for state in joint]), np.array(list(joint.values()))
    assert p_value(observed, weights) > 1e-3
    assert p_value(observed, weights**0.7) < 1e-3


def p_value(observed, weights):
    expected = weights * observed.sum() / weights.sum()
    cells = np.where(expected < 8, 0, np.arange(len(expected)) + 1)  # the rare states are pooled
    observed, expected = np.bincount(cells, observed), np.bincount(cells, expected)
    return stats.chisquare(observed[expected > 0], expected[expected > 0]).pvalue


def test_labeled_lda():
    model = LabeledLDA(1, max_iter=0, **PRIORS).fit(COUNTS, [["a"], ["a", "b"]])
    own = [(0, 2), (0, 1, 2)]
    joint = {
        topics: urn(DOCUMENTS, topics, ALPHA, lambda d: len(own[d]) * ALPHA)
        * urn(topics, WORDS, ETA, 3 * ETA)
        for topics in product(*(own[document] for document in DOCUMENTS))
    }
    check(model, joint)


def response_covariance(topics, prior_variance):
    """Of b·z̄ in the two documents, with b integrated out."""
    shares = np.array([np.bincount(part, minlength=2) / len(part) for part in (topics[:3], topics[3:])])
    return prior_variance * shares @ shares.T


@pytest.mark.parametrize("weight", [1, 2])
def test_supervised_lda_with_a_real_response(weight):
    model = SupervisedLDA(2, response="real", response_weight=weight, max_iter=0, **FIXED).fit(COUNTS, [3, 7])
    variances = stats.invgamma(2).ppf(np.linspace(0.0025, 0.9975, 200))
    values = np.repeat([-1, 1], weight)

    def likelihood(topics):
        signal = response_covariance(topics, 10).repeat(weight, 0).repeat(weight, 1)
        covariances = signal + variances[:, None, None] * np.eye(len(values))
        return np.mean(
            np.exp(-values @ np.linalg.inv(covariances) @ values / 2) / np.linalg.det(covariances) ** 0.5
        )

    joint = {topics: lda_joint(topics) * likelihood(topics) for topics in product(range(2), repeat=5)}
    # Swapping the topics' numbers takes the coefficients a long way, and changes nothing else.
    joint = {topics: chance for topics, chance in joint.items() if topics == partition(topics)}
    check(model, joint, samples=800, thin=4 * weight, canonical=partition, is_log_joint=False)


def test_supervised_lda_with_a_binary_response():
    model = SupervisedLDA(2, response_weight=1, coefficient_variance=4, max_iter=0, **FIXED)

    def signs_differ(topics):
        covariance = response_covariance(topics, 4) + np.eye(2)
        return np.arccos(covariance[0, 1] / np.sqrt(covariance.diagonal().prod()))

    joint = {topics: lda_joint(topics) * signs_differ(topics) for topics in partitions(5) if max(topics) < 2}
    check(model.fit(COUNTS, ["no", "yes"]), joint, 1500, thin=4, canonical=partition, is_log_joint=False)


@pytest.mark.parametrize("y", [[3, 7], ["no", "yes"]])
def test_supervised_lda_log_joint(y):
    kind = "real" if y == [3, 7] else "binary"
    sampler = (
        SupervisedLDA(2, response=kind, response_weight=1, max_iter=3, **FIXED).fit(COUNTS, y)._samplers[0]
    )
    topics, b, variance = sampler.assignments(), sampler.response.coefficients, sampler.response.variance
    means = np.array([b[topics[:3]].mean(), b[topics[3:]].mean()])
    real = stats.norm(means, variance**0.5).logpdf([-1, 1]).sum() + stats.invgamma(2).logpdf(variance)
    response = real if kind == "real" else stats.norm.logcdf(means * [-1, 1]).sum()
    expected = np.log(lda_joint(topics.tolist())) + stats.norm(0, 10**0.5).logpdf(b).sum() + response
    assert sampler.log_joint() == pytest.approx(expected)


@pytest.mark.parametrize("concentrations", [(1.5, 0.8), (None, None)])
def test_hdp(concentrations):
    """By the Chinese restaurant franchise, summed over the number of tables in each document's topics."""
    alpha, gamma = concentrations
    stirling = {(1, 1): 1, (2, 1): 1, (2, 2): 1, (3, 1): 2, (3, 2): 3, (3, 3): 1}

    def seating(concentration, *counts):
        return restaurant(concentration, *counts) if concentration else restaurant_over_prior(*counts)

    def prior(topics):
        cells, total = Counter(zip(DOCUMENTS, topics, strict=True)), 0
        for tables in product(*(range(1, n + 1) for n in cells.values())):
            of_topic = np.bincount([topic for _, topic in cells], tables).astype(int)
            ways = prod(map(stirling.get, zip(cells.values(), tables, strict=True)))
            ways *= prod(factorial(m - 1) for m in of_topic)
            total += (
                ways * seating(alpha, sum(tables), (3, 2)) * seating(gamma, len(of_topic), (sum(tables),))
            )
        return total

    settings = {"doc_concentration": alpha, "concentration": gamma, "topic_word_prior": ETA}
    model = HDP(schedule="exact", learn_priors=None, max_iter=0, **settings).fit(COUNTS)
    joint = {topics: prior(topics) * urn(topics, WORDS, ETA, 3 * ETA) for topics in partitions(5)}
    check(model, joint, samples=900, thin=4, canonical=partition, is_log_joint=False)


SHORT = np.array([[2, 0, 0, 1], [1, 1, 1, 0], [0, 3, 0, 0], [0, 1, 2, 1]])
ROWS, COLUMNS = (np.repeat(ids, SHORT[SHORT > 0]).tolist() for ids in SHORT.nonzero())


def words_given_clusters(clusters):
    return urn([clusters[row] for row in ROWS], COLUMNS, ETA, 4 * ETA)


def test_finite_mixture():
    joint = {
        z: urn([0] * 4, z, ALPHA, 3 * ALPHA) * words_given_clusters(z) for z in product(range(3), repeat=4)
    }
    check(DirichletMixture(3, max_iter=0, **FIXED).fit(SHORT), joint, samples=4000, thin=4)


@pytest.mark.parametrize("gamma", [1.3, None])
def test_dirichlet_process_mixture(gamma):
    def prior(clusters):
        sizes = np.bincount(clusters)
        seating = restaurant(gamma, len(sizes), (4,)) if gamma else restaurant_over_prior(len(sizes), (4,))
        return seating * prod(factorial(size - 1) for size in sizes)

    model = DirichletMixture(concentration=gamma, topic_word_prior=ETA, learn_priors=None, max_iter=0).fit(
        SHORT
    )
    joint = {clusters: prior(clusters) * words_given_clusters(clusters) for clusters in partitions(4)}
    check(model, joint, thin=4, canonical=partition, is_log_joint=bool(gamma))


def alleles_given_origins(origins, columns, sizes):
    loci = np.arange(len(sizes)).repeat(sizes)[columns]
    return urn(list(zip(origins, loci, strict=True)), columns, ETA, lambda group: sizes[group[1]] * ETA)


def test_structure_with_admixture():
    counts, sizes = [[2, 0, 1, 0, 0], [0, 1, 0, 0, 1]], [2, 3]
    joint = {
        z: urn(DOCUMENTS, z, ALPHA, 2 * ALPHA) * alleles_given_origins(z, [0, 0, 2, 1, 4], sizes)
        for z in product(range(2), repeat=5)
    }
    check(Structure(2, max_iter=0, **FIXED).fit(counts, alleles_per_locus=sizes), joint, 1500, thin=6)


def test_structure_without_admixture():
    joint = {
        z: urn([0] * 4, z, ALPHA, 2 * ALPHA)
        * alleles_given_origins([z[row] for row in ROWS], COLUMNS, [2, 2])
        for z in product(range(2), repeat=4)
    }
    model = Structure(2, admixture=False, max_iter=0, **FIXED).fit(SHORT, alleles_per_locus=[2, 2])
    check(model, joint, thin=8)


@pytest.mark.parametrize(("assortative", "within", "between"), [(True, 10, 0.1), (False, 1, 1)])
def test_block_model(assortative, within, between):
    links, ends = [[0, 1, 1, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0]], [0, 1, 0, 2, 1, 0, 2, 3]

    def joint(blocks):
        pairs = list(zip(blocks[::2], blocks[1::2], strict=True))
        of_pairs = urn([0] * 4, pairs, lambda p: within if p[0] == p[1] else between, 2 * (within + between))
        return of_pairs * urn(blocks, ends, ALPHA, 4 * ALPHA)

    model = MMSB(2, assortative=assortative, doc_topic_prior=ALPHA, max_iter=0).fit(links)
    check(model, {blocks: joint(blocks) for blocks in product(range(2), repeat=8)}, samples=5000)
