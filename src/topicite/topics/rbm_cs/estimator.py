"""`RBMCS`: fit on word counts and links, then rank works for a text and place them at its sentences."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.corpus import weighting
from topicite.errors import InputError
from topicite.storage import State
from topicite.topics.rbm_cs import start
from topicite.topics.rbm_cs.contrastive import ContrastiveTrainer, Recipe
from topicite.topics.rbm_cs.convergence import train
from topicite.topics.rbm_cs.examples import CitingSentences, Examples, Kind, Trainer
from topicite.topics.rbm_cs.machine import Machine, divergence, sigmoid
from topicite.topics.rbm_cs.mean_field import MeanFieldTrainer

_RECIPES = {
    "paper": Recipe(),
    "contrastive": Recipe(learning_rate=0.4, weight_decay=1e-4, word_weight=0.0, centred=True),
    "generative": Recipe(learning_rate=0.2, weight_decay=1e-4, centred=True),
}
PRESETS = ("default", *_RECIPES)
_MOST_WORDS, _CONTEXT_WORDS = 100, 40
_CONTEXT_WEIGHT = 0.3


class RBMCS:
    """A restricted Boltzmann machine whose topics explain a paper's words and its references.

    `preset` chooses the training:

    - "default": TF-IDF input and the mean-field gradient; it also learns from citing sentences and years.
    - "paper": the paper's literal recipe, contrastive divergence on raw counts.
    - "contrastive": contrastive divergence on log p(l | w), with word presence as input.
    - "generative": the same on log p(w, l), which is the paper's RBM baseline.

    `word_weight` overrides a contrastive preset's weight on reconstructing the words, from 0 to 1.
    """

    machine_: Machine
    columns_: Ints
    """The terms that the machine has a unit for."""
    idf_: Floats
    own_words_: Sparse
    trace_: list[float]
    n_features_in_: int | None = None
    """The terms that `fit` saw. It is not saved."""

    def __init__(
        self,
        n_components: int = 200,
        *,
        preset: str = "default",
        word_weight: float | None = None,
        max_epochs: int = 30,
        random_state: int = 0,
    ) -> None:
        self.n_components = n_components
        self.preset = preset
        self.word_weight = word_weight
        self.max_epochs = max_epochs
        self.random_state = random_state

    def fit(
        self,
        counts: Sparse,
        links: Sparse,
        *,
        sentences: CitingSentences | None = None,
        years: Ints | None = None,
    ) -> Self:
        """`counts` is works x terms, and `links[i, j]` is 1 where work i cites work j."""
        counts, links = (sparse.csr_array(matrix, dtype=np.float32) for matrix in (counts, links))
        self._check(counts, links, years)
        self.n_features_in_ = counts.shape[1]
        rng = np.random.default_rng(self.random_state)
        holders = weighting.column_sizes(counts)
        holders += weighting.column_sizes(sentences.counts) if sentences else 0
        # The dense presets pay for every word in every batch, and learn nothing from one that is seen once.
        self.columns_ = np.flatnonzero(holders >= (1 if self.preset == "default" else min(holders.max(), 2)))
        self.idf_ = weighting.inverse_frequencies(counts)[self.columns_]
        words, links = self._input(counts), weighting.binary(links)
        self.own_words_ = self._own_words(words)
        trainer: Trainer
        if self.preset == "default":
            examples = self._every_example(words, links, sentences)
            known_years = np.zeros(len(links.indptr) - 1, int) if years is None else np.asarray(years, int)
            trainer = MeanFieldTrainer(
                examples, self.own_words_, known_years, start.word_weights(words, self.n_components, rng)
            )
        else:
            examples = Examples(words, links, np.arange(words.shape[0]), np.full(words.shape[0], Kind.PAPER))
            examples = examples[weighting.row_sizes(links) > 0]
            recipe = _RECIPES[self.preset]
            recipe = recipe if self.word_weight is None else replace(recipe, word_weight=self.word_weight)
            trainer = ContrastiveTrainer(examples, self.n_components, recipe, rng)
        self.trace_ = train(trainer, examples, self.max_epochs, 2 if self.preset == "default" else 14, rng)
        self.machine_ = trainer.machine()
        return self

    def transform(self, counts: Sparse, context: Sparse | None = None) -> Floats:
        """Each text's topic probabilities. `context` has, for each sentence, the counts of its draft."""
        words = self._input(counts)
        if context is not None and self.preset == "default":
            words = _in_context(words, _heaviest(self._input(context), _CONTEXT_WORDS))
        return self.machine_.topics_given(words)

    def decision_function(self, counts: Sparse, context: Sparse | None = None) -> Floats:
        """Texts x works: the log-odds of a link by equation 6; by the default preset, up to a constant."""
        return self.machine_.link_log_odds(self.transform(counts, context))

    def divergence(self, works: Ints, counts: Sparse) -> Floats:
        """Works x texts: KL(p(h | work) ‖ p(h | text)). A work belongs where this is least."""
        machine = self.machine_
        activation = machine.link_weights[works] + machine.topic_bias
        if self.preset != "default":  # whose link weights hold the work's words already
            activation += self.own_words_[works] @ machine.word_weights
        return divergence(sigmoid(activation), self.transform(counts))

    def top_words(self, count: int = 10) -> Ints:
        """Topics x `count` columns: those that switch each topic on most."""
        return self.columns_[np.argsort(-self.machine_.word_weights, axis=0, kind="stable")[:count].T]

    def top_works(self, count: int = 10) -> Ints:
        """Topics x `count` works: those whose odds each topic raises most."""
        return np.argsort(-self.machine_.link_weights, axis=0, kind="stable")[:count].T

    def adapted(self, counts: Sparse, old_term: Ints, old_work: Ints) -> Self:
        """This model for changed works and terms, untrained on the change. The maps are -1 for new ones."""
        old, is_new = self.machine_, old_work < 0
        model = type(self)(**self._settings())
        model.columns_ = np.flatnonzero(np.isin(old_term, self.columns_))
        old_unit = np.searchsorted(self.columns_, old_term[model.columns_])
        model.trace_, model.idf_ = self.trace_, self.idf_[old_unit]
        model.own_words_ = model._own_words(model._input(counts))
        word_weights = old.word_weights[old_unit]
        link_weights = old.link_weights[old_work]
        link_bias = old.link_bias[old_work]
        link_weights[is_new] = model.own_words_[is_new] @ word_weights
        typical = np.median(old.link_log_odds(np.full(self.n_components, 0.5)))
        link_bias[is_new] = typical - 0.5 * link_weights[is_new].sum(axis=1)
        model.machine_ = Machine(
            word_weights, link_weights, old.topic_bias, old.word_bias[old_unit], link_bias
        )
        return model

    def state(self) -> dict[str, Any]:
        fitted = {
            "columns": self.columns_,
            "idf": self.idf_,
            "own_words": self.own_words_,
            "trace": self.trace_,
        }
        return {"settings": self._settings(), "machine": vars(self.machine_), **fitted}

    @classmethod
    def from_state(cls, state: State) -> Self:
        model = cls(**state["settings"])
        model.machine_, model.columns_ = Machine(**state["machine"]), state["columns"]
        model.idf_, model.own_words_, model.trace_ = state["idf"], state["own_words"], state["trace"]
        return model

    def _settings(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.endswith("_")}

    def _check(self, counts: Sparse, links: Sparse, years: Ints | None) -> None:
        if self.preset not in PRESETS:
            raise InputError(f"Unknown preset {self.preset!r}. Choose from: {', '.join(PRESETS)}.")
        if self.word_weight is not None and (self.preset == "default" or not 0 <= self.word_weight <= 1):
            raise InputError("word_weight must be from 0 to 1, and needs a preset other than the default.")
        if self.n_components < 1 or self.max_epochs < 1:
            raise InputError("n_components and max_epochs must be at least 1.")
        if 0 in counts.shape or links.shape != (counts.shape[0],) * 2:
            raise InputError(
                f"counts must be works x terms and links works x works, not {counts.shape} and {links.shape}."
            )
        if not all(np.isfinite(matrix.data).all() and (matrix.data >= 0).all() for matrix in (counts, links)):
            raise InputError("Counts and links must be finite and not negative.")
        if not counts.count_nonzero():
            raise InputError("counts has no word in any work.")
        if years is not None and (np.shape(years) != counts.shape[:1] or not np.isfinite(years).all()):
            raise InputError("years must have one for each work. Put the median where it is unknown.")

    def _input(self, counts: Sparse) -> Sparse:
        counts = sparse.csr_array(counts, dtype=np.float32)
        if self.n_features_in_ and counts.shape[1:] != (self.n_features_in_,):
            raise InputError(f"counts must be texts x {self.n_features_in_} terms, not {counts.shape}.")
        known = counts[:, self.columns_]
        if self.preset == "default":
            return weighting.tf_idf(known, self.idf_)
        return known if self.preset == "paper" else weighting.binary(known)

    def _own_words(self, words: Sparse) -> Sparse:
        return _heaviest(words, _MOST_WORDS) if self.preset == "default" else words

    def _every_example(self, words: Sparse, links: Sparse, sentences: CitingSentences | None) -> Examples:
        works, texts = np.arange(words.shape[0]), self.own_words_
        parts = [
            (texts, links, works, Kind.PAPER),
            (texts, sparse.eye_array(len(works), dtype=np.float32, format="csr"), works, Kind.OWN_TEXT),
        ]
        if sentences is not None:
            in_context = _in_context(
                self._input(sentences.counts), _heaviest(words, _CONTEXT_WORDS)[sentences.paper]
            )
            parts.append((in_context, sentences.links, sentences.paper, Kind.SENTENCE))
        examples = Examples(
            sparse.vstack([part[0] for part in parts], format="csr"),
            sparse.vstack([part[1] for part in parts], format="csr"),
            np.concatenate([part[2] for part in parts]),
            np.concatenate([np.full(len(part[2]), part[3]) for part in parts]),
        )
        return examples[(weighting.row_sizes(examples.words) > 0) & (weighting.row_sizes(examples.links) > 0)]


def _heaviest(words: Sparse, count: int) -> Sparse:
    return weighting.unit_rows(weighting.keep_largest(words, count))


def _in_context(sentences: Sparse, papers: Sparse) -> Sparse:
    return weighting.unit_rows(sentences + _CONTEXT_WEIGHT * papers)
