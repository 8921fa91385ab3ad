"""The admixture model's sampler: LDA's partially collapsed one, with a vocabulary for each locus."""

from typing import Any, Self

from topicite.arrays import Floats
from topicite.storage import State
from topicite.topics.lda_sampler import LDASampler, checked_state
from topicite.topics.threads import Threads
from topicite.topics.vocabularies import Vocabularies


class AdmixtureSampler(LDASampler):
    def __init__(self, loci: Vocabularies, *as_for_lda: Any) -> None:
        self.loci = loci
        super().__init__(*as_for_lda)

    def _draw_parameters(self, sweep: int, threads: Threads) -> tuple[Floats | None, Floats | None]:
        """A part of a Dirichlet draw, scaled to sum to one, is a draw from that part's Dirichlet."""
        _, phi = super()._draw_parameters(sweep, threads)
        assert phi is not None
        populations = phi[:, : len(self.alpha)]
        populations[:] = self.loci.normalised(populations)
        return None, phi

    def log_joint(self) -> float:
        individuals, _ = self._tallies
        return individuals.log_evidence(self.alpha) + self.loci.log_evidence(self.counts.word_topic, self.eta)

    def estimates(self) -> dict[str, Floats]:
        estimates = super().estimates()
        frequencies = self.loci.normalised(estimates["topic_word"].T).T
        return estimates | {"topic_word": frequencies / len(self.loci.sizes)}

    def summary(self) -> dict[str, Any]:
        return super().summary() | {"vocabulary_sizes": self.loci.sizes}

    def state(self) -> dict[str, Any]:
        return super().state() | {"vocabulary_sizes": self.loci.sizes}

    @classmethod
    def from_state(cls, state: State, threads: Threads) -> Self:
        counts, alpha, eta, recipe, topics = checked_state(state)
        loci = Vocabularies(state["vocabulary_sizes"], counts.shape[1])
        sampler = cls(loci, counts, alpha, eta, recipe, threads, topics)
        sampler.acceptance_rates = list(state["acceptance_rates"])
        return sampler
