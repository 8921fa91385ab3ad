"""Population structure (Pritchard, Stephens and Donnelly 2000): LDA and the mixture, on genotypes.

An individual is a document, a population is a topic, and each locus is a vocabulary of alleles.
"""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import InputError
from topicite.storage import State
from topicite.topics import checks
from topicite.topics.chain import Sampler
from topicite.topics.dirichlet import plus_prior, posterior_mean
from topicite.topics.estimator import fitted
from topicite.topics.relative import Relative
from topicite.topics.simulate import Simulation, Sizes
from topicite.topics.vocabularies import Vocabularies


@dataclass(repr=False, eq=False)
class Structure(Relative):
    """`doc_topic_` is STRUCTURE's Q: each individual's ancestry or, without admixture, its likely origin.

    Args:
        n_components: The number of populations, K.
        admixture: Whether each allele has an origin of its own, or all of an individual's share one.
        doc_topic_prior: α. With admixture, a small one means that few individuals are admixed.
        topic_word_prior: STRUCTURE's λ, for every allele.
        learn_priors: With admixture, "metropolis-symmetric" samples one α, and "metropolis" one for each
            population. None holds it fixed.
        burn_in: The sweeps after which samples are averaged; by default 500.
    """

    kind = "population structure model"
    usual_burn_in = 500

    n_components: int = 2
    _: KW_ONLY
    admixture: bool = True
    doc_topic_prior: float = 1.0
    topic_word_prior: float = 1.0
    learn_priors: str | None = "metropolis-symmetric"
    burn_in: int | None = None

    def fit(self, X: Any, y: None = None, *, alleles_per_locus: Any = None) -> Self:
        """`X` counts each individual's copies of each allele, locus by locus; a missing one adds nothing."""
        from topicite.topics import admixture_sampler, lda_sampler, mixture_sampler

        n_populations = checks.check_whole("n_components", self.n_components, 1, checks.MAX_TOPICS)
        checks.check_choice("learn_priors", self.learn_priors, ("metropolis", "metropolis-symmetric", None))
        alpha = checks.check_prior("doc_topic_prior", self.doc_topic_prior).item()
        eta = checks.check_prior("topic_word_prior", self.topic_word_prior).item()
        counts = checks.check_training_counts(X)
        if alleles_per_locus is None:
            raise InputError("Say which columns belong to which locus: pass alleles_per_locus to fit.")
        loci = Vocabularies(alleles_per_locus, counts.shape[1])

        def make_sampler(seed: str) -> Sampler:
            if not self.admixture:
                mixture = mixture_sampler.Recipe(
                    n_populations, alpha, 0.0, eta, False, False, loci.sizes, seed
                )
                return mixture_sampler.MixtureSampler(counts, mixture)
            recipe = lda_sampler.Recipe("partially-collapsed", "exact", self.learn_priors, seed)
            with self._threads() as threads:
                alphas = np.full(n_populations, alpha)
                return admixture_sampler.AdmixtureSampler(loci, counts, alphas, eta, recipe, threads)

        return self._start(make_sampler)

    @fitted
    def allele_frequencies_(self) -> Floats:
        """Populations × alleles, summing to one at each locus. `topic_word_` sums to one over all loci."""
        return self.topic_word_ * len(self._summary["vocabulary_sizes"])

    @fitted
    def doc_topic_(self) -> Floats:
        if (mean := self._chain.mean("doc_topic")) is not None:
            return posterior_mean(mean, 0)
        if "memberships" in self._summary:
            return posterior_mean(self._summary["memberships"], 0)
        return posterior_mean(self._summary["doc_topic"], self.doc_topic_prior_)

    @fitted
    def _word_weights(self) -> Floats:
        from topicite.topics.inference import word_weights

        return word_weights(self.allele_frequencies_)

    def _infer(self, counts: Sparse) -> Floats:
        if "memberships" not in self._summary:
            return super()._infer(counts)
        from topicite.topics.mixture_sampler import memberships

        return memberships(counts, self._summary)

    def _topics_of(self, summary: State) -> Floats:
        loci = Vocabularies(summary["vocabulary_sizes"], summary["topic_word"].shape[1])
        return loci.normalised(plus_prior(summary["topic_word"].T, summary["eta"])).T / len(loci.sizes)

    def _restore_sampler(self, state: State) -> Sampler:
        from topicite.topics import admixture_sampler, mixture_sampler

        if "labels" in state:
            return mixture_sampler.MixtureSampler.from_state(state)
        with self._threads() as threads:
            return admixture_sampler.AdmixtureSampler.from_state(state, threads)


@dataclass(frozen=True, kw_only=True)
class Genotypes(Simulation):
    alleles: Ints
    """Individuals × two copies × loci, numbered from 1, with -9 where a copy is missing."""
    alleles_per_locus: Ints

    @property
    def words(self) -> list[str]:
        sizes = enumerate(self.alleles_per_locus, 1)
        return [f"locus{locus}:{allele + 1}" for locus, size in sizes for allele in range(size)]

    def own_format(self) -> list[str]:
        """A STRUCTURE file, with two rows for each individual. Its population is its main ancestry."""
        lines = [" ".join(f"locus{locus + 1}" for locus in range(len(self.alleles_per_locus)))]
        for row, (copies, origin) in enumerate(zip(self.alleles, self.doc_topic.argmax(axis=1), strict=True)):
            lines += [f"ind{row + 1} {origin + 1} {' '.join(map(str, copy))}" for copy in copies]
        return lines


def simulate_structure(
    n_documents: int = 200,
    n_loci: int = 30,
    n_components: int = 2,
    admixture: bool = True,
    doc_topic_prior: float = 0.1,
    topic_word_prior: float = 1.0,
    random_state: int | None = 0,
) -> Genotypes:
    """Diploid individuals, with six alleles at each locus, and one copy in fifty missing."""
    n_alleles, missing = 6, 0.02
    Sizes(
        n_documents,
        n_loci * n_alleles,
        n_components,
        2 * n_loci * n_alleles,
        doc_topic_prior,
        topic_word_prior,
    )
    random = np.random.default_rng(random_state)
    frequencies = random.dirichlet(np.full(n_alleles, topic_word_prior), (n_components, n_loci))
    ancestry = random.dirichlet(np.full(n_components, doc_topic_prior), n_documents)
    ancestry = ancestry if admixture else random.multinomial(1, ancestry).astype(float)
    origins = np.array([random.choice(n_components, (2, n_loci), p=shares) for shares in ancestry])
    alleles = random.multinomial(1, frequencies[origins, np.arange(n_loci)]).argmax(axis=-1)
    seen = random.random(alleles.shape) >= missing
    rows, columns = np.nonzero(seen)[0], (alleles + n_alleles * np.arange(n_loci))[seen]
    counts = sparse.csr_array(
        (np.ones(len(rows), np.int32), (rows, columns)), (n_documents, n_loci * n_alleles)
    )
    return Genotypes(
        counts,
        frequencies.reshape(n_components, -1) / n_loci,
        ancestry,
        origins[seen][np.lexsort((columns, rows))],
        alleles=np.where(seen, alleles + 1, -9),
        alleles_per_locus=np.full(n_loci, n_alleles),
    )
