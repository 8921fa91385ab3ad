"""The models that `TopicModel` and `topicite topics` know. Adding one takes a row here.

Entries name their code as "module:name", so that listing the models imports none of it. A model takes the
command's options that its estimator or its simulator has a parameter for.
"""

from pkgutil import resolve_name
from typing import Any, NamedTuple

from topicite.errors import InputError


class Model(NamedTuple):
    about: str
    estimator: str
    simulator: str
    reader: str = "topicite.sources.collections:read_collection"
    """Turns the command's sources into a `Collection`."""


MODELS = {
    "lda": Model(
        "latent Dirichlet allocation", "topicite.topics.lda:LDA", "topicite.topics.simulate:simulate_lda"
    ),
}


def part(model: str, role: str) -> Any:
    """The estimator class, the simulator or the reader of a model."""
    if model not in MODELS:
        raise InputError(f"Unknown model {model!r}. Choose from {', '.join(MODELS)}, or upgrade topicite.")
    return resolve_name(getattr(MODELS[model], role))
