"""The loop around any sampler: trace, burn-in, thinning, stopping, progress, interruption and resuming."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np

from topicite import progress
from topicite.arrays import Floats, Ints
from topicite.topics.convergence import has_levelled_off
from topicite.topics.interrupts import allow_interrupt, holding_interrupts
from topicite.topics.threads import Threads

FEWEST_SWEEPS, MOST_SWEEPS = 100, 5000
"""The bounds of a run that stops by itself."""
_FEWEST_KEPT = 10


class Sampler(Protocol):
    """A state and a step. All that a step does must follow from `state()` and the sweep's number."""

    def step(self, sweep: int, threads: Threads) -> None:
        """One sweep; the first is number 0. Ctrl-C waits until it ends or calls `allow_interrupt`."""

    def log_joint(self) -> float: ...

    def estimates(self) -> dict[str, Floats]:
        """The parameters' means given the present assignments, to be averaged over the kept samples."""

    def assignments(self) -> Ints:
        """A copy of the latent assignments, for the history."""

    def summary(self) -> dict[str, Any]:
        """What a fitted model needs, as a `topicite.storage.State`."""

    def state(self) -> dict[str, Any]:
        """What resuming needs, data included, as a `topicite.storage.State`."""


class Trace(NamedTuple):
    sweeps: Ints
    log_joint: Floats


@dataclass(frozen=True)
class Plan:
    """Every `thin` sweeps the log joint is traced and, after `burn_in`, the sample is kept."""

    burn_in: int | None
    thin: int
    keep_history: bool


@dataclass
class Chain:
    """What has been seen of one sampler's run."""

    sweeps: int = 0
    log_joints: list[float] = field(default_factory=list)
    kept: int = 0
    sums: dict[str, Floats] = field(default_factory=dict)
    history: list[Ints] = field(default_factory=list)

    def advance(self, sampler: Sampler, plan: Plan, threads: Threads) -> None:
        sampler.step(self.sweeps, threads)
        self.sweeps += 1
        if self.sweeps % plan.thin:
            return
        self.log_joints.append(sampler.log_joint())
        if plan.keep_history and self.sweeps > (plan.burn_in or 0):
            self.history.append(sampler.assignments())
        if plan.burn_in is not None and self.sweeps > plan.burn_in:
            self.kept += 1
            self.sums = {name: self.sums.get(name, 0) + value for name, value in sampler.estimates().items()}

    def mean(self, name: str) -> Floats | None:
        """The mean of an estimate over the kept samples, if there are any."""
        return self.sums[name] / self.kept if self.kept else None

    def trace(self, plan: Plan) -> Trace:
        return Trace(np.arange(1, len(self.log_joints) + 1) * plan.thin, np.array(self.log_joints))

    def is_finished(self, plan: Plan) -> bool:
        has_samples = plan.burn_in is None or self.kept >= _FEWEST_KEPT
        return self.sweeps >= FEWEST_SWEEPS and has_samples and has_levelled_off(self.log_joints)


def run_chains(
    chains: Sequence[Chain],
    samplers: Sequence[Sampler],
    plan: Plan,
    sweeps: int | None,
    n_threads: int,
    label: str,
) -> None:
    """Advance the chains in turn, to `sweeps` in all or, if that is None, until every trace levels off.

    Whatever is raised, each chain and its sampler are left at the end of a sweep.
    """
    limit = MOST_SWEEPS + (plan.burn_in or 0) if sweeps is None else sweeps
    total = None if sweeps is None else sum(max(0, sweeps - chain.sweeps) for chain in chains)
    with progress.step(label, total) as advance, Threads(n_threads) as threads, holding_interrupts():
        for sweep in range(min(chain.sweeps for chain in chains), limit):
            in_step = all(chain.sweeps == sweep for chain in chains)
            if sweeps is None and in_step and all(chain.is_finished(plan) for chain in chains):
                return
            for chain, sampler in zip(chains, samplers, strict=True):
                if chain.sweeps == sweep:
                    chain.advance(sampler, plan, threads)
                    advance(1)
                    allow_interrupt()
