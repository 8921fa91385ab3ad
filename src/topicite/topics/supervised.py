"""Supervised LDA (Blei and McAuliffe 2007): topics that predict a number, or one of two classes."""

import warnings
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from numbers import Real
from typing import Any, Self

import numpy as np
from scipy.special import ndtr

from topicite.arrays import Floats, Mask
from topicite.errors import InputError
from topicite.storage import State
from topicite.topics import checks
from topicite.topics.chain import Sampler
from topicite.topics.choices import RESPONSES
from topicite.topics.estimator import fitted
from topicite.topics.lda import LDA
from topicite.topics.regression import token_shares
from topicite.topics.relative import Relative
from topicite.topics.simulate import Simulation, simulate_lda
from topicite.topics.targets import is_missing


class MissingResponseWarning(UserWarning):
    """Some training documents have no response, and so shape the topics but not the regression."""


@dataclass(repr=False, eq=False)
class SupervisedLDA(Relative):
    """LDA, and a regression of each document's response on its topic shares, sampled together.

    Args:
        response: "real" for a linear regression, "binary" for a probit one. "auto" is binary if the
            response has exactly two values.
        response_weight: How many observations each response counts as. At 1, the model as published, a
            document's words so outweigh its response that the topics are nearly LDA's.
        coefficient_variance: Of each coefficient's normal prior, for a response scaled to variance 1.
        n_components, schedule, doc_topic_prior, topic_word_prior, learn_priors, burn_in: As in `LDA`.
    """

    kind = "supervised LDA model"

    n_components: int = 10
    _: KW_ONLY
    response: str = "auto"
    response_weight: int = 10
    coefficient_variance: float = 10.0
    schedule: str = "fast"
    doc_topic_prior: float | Floats | None = None
    topic_word_prior: float | None = None
    learn_priors: str | None = "minka"
    burn_in: int | None = None

    def fit(self, X: Any, y: Iterable[Any] | None = None) -> Self:
        """`y` has each document's number or class, or None or NaN where that is unknown."""
        from topicite.topics.lda_sampler import Recipe
        from topicite.topics.supervised_sampler import Response, SupervisedSampler

        shared = ("n_components", "schedule", "doc_topic_prior", "topic_word_prior", "learn_priors")
        alpha, eta = LDA(**{name: getattr(self, name) for name in shared}).starting_priors()
        checks.check_choice("response", self.response, RESPONSES)
        weight = checks.check_whole("response_weight", self.response_weight, 1, 1000)
        variance = checks.check_prior("coefficient_variance", self.coefficient_variance).item()
        counts = checks.check_training_counts(X)
        values, units = _standardised(y, np.diff(counts.indptr) > 0, self.response)
        response = Response(values, "classes" in units, variance, weight, units, np.zeros(len(alpha)))

        def make_sampler(seed: str) -> Sampler:
            with self._threads() as threads:
                recipe = Recipe("collapsed", self.schedule, self.learn_priors, seed)
                return SupervisedSampler(response, counts, alpha, eta, recipe, threads)

        return self._start(make_sampler)

    def decision_function(self, X: Any) -> Floats:
        """b·E[z̄]: the predicted number, or the probit of the second of `classes_`."""
        return token_shares(self.transform(X), self.known_tokens(X), self.doc_topic_prior_) @ self.coef_

    def predict(self, X: Any) -> Any:
        values = self.decision_function(X)
        return values if self.classes_ is None else self.classes_[(values > 0).astype(int)]

    def predict_proba(self, X: Any) -> Floats:
        """Documents × `classes_`."""
        if self.classes_ is None:
            raise InputError('A real response has no classes. Use predict, or fit with response="binary".')
        return ndtr(np.outer(self.decision_function(X), [-1, 1]))

    def score(self, X: Any, y: Any = None) -> float:
        """Given `y`, the accuracy or R² of the predictions; else the words' log likelihood, as in `LDA`."""
        if y is None:
            return super().score(X)
        predicted = self.predict(X)
        listed = _listed(y, len(predicted))
        known = np.array([value is not None for value in listed])
        if not known.any():
            raise InputError("No document has a response to compare with. Check y.")
        truth, predicted = np.array(listed, object)[known], predicted[known]
        if self.classes_ is not None:
            if unknown := set(truth) - set(self.classes_):
                raise InputError(f"y has the class {unknown.pop()!r}. Use {self.classes_.tolist()}.")
            return float(np.mean(truth == predicted))
        numbers = _numbers(truth)
        return float(1 - np.mean((numbers - predicted) ** 2) / numbers.var()) if numbers.var() else np.nan

    @fitted
    def coef_(self) -> Floats:
        """What `decision_function` would be for a document that is wholly about each topic."""
        coefficients, units = self._summary["coefficients"], self._summary["units"]
        return units.get("centre", 0) + units.get("spread", 1) * coefficients

    @fitted
    def classes_(self) -> Any:
        """The two values of a binary response, sorted; None for a real one."""
        units = self._summary["units"]
        return np.array(units["classes"]) if "classes" in units else None

    def _restore_sampler(self, state: State) -> Sampler:
        from topicite.topics.supervised_sampler import SupervisedSampler

        with self._threads() as threads:
            return SupervisedSampler.from_state(state, threads)


def simulate_supervised(
    n_documents: int = 500,
    n_words: int = 1000,
    n_components: int = 10,
    mean_length: float = 100,
    doc_topic_prior: float = 0.1,
    topic_word_prior: float = 0.01,
    response: str = "real",
    random_state: int | None = 0,
) -> Simulation:
    """LDA's corpus, and a response b·z̄ + N(0, 1), or its sign, with b evenly spaced from -5 to 5."""
    checks.check_choice("response", response, RESPONSES)
    drawn = simulate_lda(
        n_documents,
        n_words,
        n_components,
        mean_length,
        doc_topic_prior,
        topic_word_prior,
        False,
        random_state,
    )
    coefficients, lengths = np.linspace(-5, 5, n_components), drawn.counts.sum(axis=1)
    sums = np.bincount(np.arange(n_documents).repeat(lengths), coefficients[drawn.token_topics], n_documents)
    noise = np.random.default_rng(random_state).spawn(1)[0].standard_normal(n_documents)
    values = sums / np.maximum(lengths, 1) + noise
    column = np.where(values > 0, "yes", "no") if response == "binary" else values.round(4)
    return replace(drawn, columns={"response": column.tolist()}, parameters={"coefficients": coefficients})


def _standardised(y: Any, has_words: Mask, kind: str) -> tuple[Floats, dict[str, Any]]:
    """The response as the sampler takes it, and what it takes to undo that."""
    listed = _listed(y, len(has_words))
    is_given = np.array([value is not None for value in listed])
    usable = np.array(listed, object)[is_given & has_words]
    distinct = sorted(set(usable), key=lambda value: (isinstance(value, str), value))
    if len(distinct) < 2:
        found = f"is {distinct[0]!r} for" if distinct else "is missing from"
        raise InputError(f"The response {found} every document with words. Give one that varies.")
    if not is_given.all():
        message = f"{np.sum(~is_given):,} document(s) have no response. They shape only the topics."
        warnings.warn(message, MissingResponseWarning, stacklevel=3)
    values = np.full(len(listed), np.nan)
    if kind == "binary" or (kind == "auto" and len(distinct) == 2):
        if len(distinct) > 2:
            raise InputError(
                f"A binary response has two values, but this has {len(distinct):,}. Make it real."
            )
        values[is_given & has_words] = np.where(usable == distinct[1], 1, -1)
        return values, {"classes": distinct}
    numbers = _numbers(usable)
    if numbers.std() < 1e-100:
        raise InputError("The response varies by less than 1e-100. Scale it up, or take its logarithm.")
    values[is_given & has_words] = (numbers - numbers.mean()) / numbers.std()
    return values, {"centre": numbers.mean(), "spread": numbers.std()}


def _listed(y: Any, n_documents: int) -> list[Any]:
    """Plain numbers and texts, with None for what is missing."""
    column = np.asarray(y, object)
    if y is None or column.shape not in ((n_documents,), (n_documents, 1)):
        raise InputError(
            f"Supervised LDA needs a response for each of the {n_documents:,} documents. Pass y."
        )
    plain = (value.item() if isinstance(value, np.generic) else value for value in column.ravel())
    listed = [None if is_missing(value) else value for value in plain]
    for row, value in enumerate(listed):
        if not isinstance(value, Real | str | None) or (isinstance(value, float) and abs(value) > 1e100):
            raise InputError(f"The response of row {row} is {value!r}. Give a finite number, or a class.")
    return listed


def _numbers(values: Any) -> Floats:
    if words := [value for value in values if isinstance(value, str)]:
        raise InputError(
            f"The response has {len(set(values)):,} values, and {words[0]!r} is not a number. "
            "Give numbers or two classes; for more classes, use Labeled LDA."
        )
    return values.astype(float)
