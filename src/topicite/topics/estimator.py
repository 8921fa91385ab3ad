"""What every Gibbs-sampled model has: scikit-learn's protocol, chains, diagnostics, saving and resuming."""

import copy
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from topicite import storage
from topicite.arrays import Ints
from topicite.errors import InputError, StorageError
from topicite.storage import State
from topicite.topics import convergence
from topicite.topics.chain import Chain, Plan, Sampler, Trace, run_chains
from topicite.topics.checks import check_seed, check_threads, check_whole
from topicite.topics.threads import Threads

Result = TypeVar("Result")


class NotFittedError(InputError, AttributeError):
    """A model was used before `fit`."""


class UnseenWordsWarning(UserWarning):
    """Some documents have words, but none that the model was trained on."""


class fitted(Generic[Result]):  # noqa: N801, a decorator like `property`
    """An attribute of a fitted model, worked out on first use and kept until the chains move on."""

    def __init__(self, compute: Callable[[Any], Result]) -> None:
        self.compute, self.name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, model: "GibbsEstimator | None", _: type | None = None) -> Result:
        if model is None:
            return self  # type: ignore[return-value]
        model._check_fitted()
        if self.name not in model._known:
            model._known[self.name] = self.compute(model)
        return model._known[self.name]

    def __set__(self, model: "GibbsEstimator", value: Result) -> None:
        model._known[self.name] = value


class GibbsEstimator(ABC):
    """A subclass stores its arguments untouched, and its `fit` checks them and calls `_start`."""

    kind: ClassVar[str]
    """The name of the model in saved files and messages."""

    max_iter: int | None
    burn_in: int | None
    thin: int
    keep_history: bool
    n_chains: int
    n_jobs: int | None
    random_state: Any

    _plan: Plan
    _chains: list[Chain]
    _samplers: Sequence[Any] = ()
    _saved_samplers: Sequence[State] = ()
    """A loaded model makes its samplers only if it is resumed."""
    _known: dict[str, Any]

    @abstractmethod
    def _restore_sampler(self, state: State) -> Sampler:
        """The inverse of the sampler's `state`. It checks whatever compiled code will trust."""

    def _start(self, make_sampler: Callable[[str], Sampler]) -> Self:
        """Run new chains. `make_sampler` is given each one's seed, with which its streams' paths begin."""
        seed = check_seed(self.random_state)
        chains = range(check_whole("n_chains", self.n_chains, 1, 1000))
        return self._start_from(lambda: [make_sampler(f"{seed}.{chain}") for chain in chains])

    def _start_from(self, make_samplers: Callable[[], Sequence[Sampler]]) -> Self:
        plan = self._checked_plan()
        samplers = make_samplers()
        self._plan, self._samplers, self._saved_samplers = plan, samplers, ()
        self._chains, self._known = [Chain() for _ in samplers], {}
        return self.resume()

    def resume(self, max_iter: int | None = None) -> Self:
        """Go on to `max_iter` sweeps in all, by default the model's own, exactly as an unbroken run would."""
        samplers = self._live_samplers()
        sweeps = self.max_iter if max_iter is None else max_iter
        sweeps = None if sweeps is None else check_whole("max_iter", sweeps, 0)
        self._known, self._saved_samplers = {}, ()
        try:
            label = f"Sampling the {self.kind}"
            run_chains(self._chains, samplers, self._plan, sweeps, check_threads(self.n_jobs), label)
        finally:
            self._known = {}  # a progress listener may have looked at the model
        return self

    @fitted
    def n_iter_(self) -> int:
        return self._chain.sweeps

    @fitted
    def converged_(self) -> bool:
        return all(convergence.has_levelled_off(chain.log_joints) for chain in self._chains)

    @fitted
    def trace_(self) -> Trace:
        return self._chain.trace(self._plan)

    @fitted
    def history_(self) -> Ints | None:
        """The assignments of each kept sample, if `keep_history` was set."""
        return np.array(self._chain.history) if self._chain.history else None

    @fitted
    def diagnostics_(self) -> convergence.Diagnostics | None:
        """How well several chains agree, over the kept samples or else the second half of the trace."""
        traced = min(len(chain.log_joints) for chain in self._chains)
        if len(self._chains) < 2 or traced < convergence.FEWEST_POINTS:
            return None
        first = traced // 2 if self._plan.burn_in is None else self._plan.burn_in // self._plan.thin
        draws = np.array([chain.log_joints[min(first, traced - 4) : traced] for chain in self._chains])
        topics = [self._topics_of(summary) for summary in self._summaries]
        stability = convergence.topic_stability(topics.pop(self._best), topics)
        return convergence.Diagnostics(
            convergence.r_hat(draws), convergence.effective_samples(draws), stability
        )

    @abstractmethod
    def _topics_of(self, summary: State) -> Any:
        """One chain's topics, as rows that sum to one, to be matched with the other chains'."""

    @fitted
    def _best(self) -> int:
        """Topics are numbered differently in each chain, so the model is the one with the best log joint."""
        return int(
            np.argmax([chain.log_joints[-1] if chain.log_joints else -np.inf for chain in self._chains])
        )

    @fitted
    def _summaries(self) -> list[dict[str, Any]]:
        return [sampler.summary() for sampler in self._samplers]

    @property
    def _summary(self) -> dict[str, Any]:
        return self._summaries[self._best]

    @property
    def _chain(self) -> Chain:
        return self._chains[self._best]

    def state(self, resumable: bool = True) -> dict[str, Any]:
        """For `topicite.storage`. Unless `resumable`, the training data and assignments are left out."""
        self._check_fitted()
        settings = self.get_params()
        if isinstance(self.random_state, np.random.Generator | np.random.RandomState):
            settings["random_state"] = None
        chains = [
            vars(chain)
            | {"log_joints": chain.log_joints[:], "history": chain.history[:] if resumable else []}
            for chain in self._chains
        ]
        return {
            "settings": settings,
            "plan": vars(self._plan),
            "chains": chains,
            "summaries": self._summaries,
            "samplers": self._sampler_states() if resumable else [],
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        try:
            model = cls(**state["settings"])
            model._plan, model._saved_samplers = Plan(**state["plan"]), state["samplers"]
            model._chains = [Chain(**copy.deepcopy(chain)) for chain in state["chains"]]
            model._known = {"_summaries": state["summaries"]}
        except (KeyError, TypeError) as error:
            raise StorageError(f"Not the state of a {cls.kind} ({error}). Fit the model again.") from error
        return model

    def save(self, path: str | Path) -> None:
        storage.save(path, self.kind, self.state())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        return cls.from_state(storage.load(path, cls.kind))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **settings: Any) -> Self:
        known = self.get_params()
        for name, value in settings.items():
            if name not in known:
                raise InputError(
                    f"{type(self).__name__} has no setting {name!r}. Choose from {', '.join(known)}."
                )
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        changed = [
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if repr(value) != repr(defaults[name].default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_known")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        counts = InputTags(sparse=True, positive_only=True)
        return Tags(None, TargetTags(required=False), TransformerTags(), input_tags=counts)

    def _threads(self) -> Threads:
        return Threads(check_threads(self.n_jobs))

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def _checked_plan(self) -> Plan:
        check_threads(self.n_jobs)
        thin = check_whole("thin", self.thin, 1)
        burn_in = None if self.burn_in is None else check_whole("burn_in", self.burn_in, 0)
        if self.max_iter is not None:
            check_whole("max_iter", self.max_iter, 0)
            if burn_in is not None and self.max_iter // thin <= burn_in // thin:
                raise InputError(
                    f"No sample would be kept between burn_in={burn_in} and max_iter={self.max_iter} "
                    f"with thin={thin}. Raise max_iter, or lower the others."
                )
        return Plan(burn_in, thin, bool(self.keep_history))

    def _sampler_states(self) -> list[State]:
        return list(self._saved_samplers) or [sampler.state() for sampler in self._samplers]

    def _live_samplers(self) -> Sequence[Any]:
        self._check_resumable()
        if not self._samplers:
            self._samplers = [self._restore_sampler(state) for state in self._saved_samplers]
        return self._samplers

    def _check_resumable(self) -> None:
        self._check_fitted()
        if not (self._samplers or self._saved_samplers):
            raise InputError(f"This {self.kind} was saved without its training data. Fit it again.")
