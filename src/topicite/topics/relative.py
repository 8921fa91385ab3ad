"""The settings that all of LDA's relatives have."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar

from topicite.topics.chain import Plan
from topicite.topics.topic_estimator import TopicEstimator


@dataclass(repr=False, eq=False)
class Relative(TopicEstimator):
    """`max_iter`, `thin`, `keep_history`, `n_chains`, `n_jobs` and `random_state` are as in `LDA`.

    Each relative imports its sampler where it is used, so that a saved model opens without Numba.
    """

    _: KW_ONLY
    max_iter: int | None = None
    thin: int = 10
    keep_history: bool = False
    n_chains: int = 1
    n_jobs: int | None = None
    random_state: Any = 0

    usual_burn_in: ClassVar[int | None] = None
    """For models in which one sample is too noisy. A run that ends sooner still uses its last state."""

    def _checked_plan(self) -> Plan:
        plan = super()._checked_plan()
        return replace(plan, burn_in=self.usual_burn_in) if plan.burn_in is None else plan
