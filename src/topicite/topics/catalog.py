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
    use: str = "topics.topic_model:TopicModel"
    """The `TopicModel` that joins the estimator to a collection."""
    reader: str = "sources.collections:read_collection"
    """Turns the command's sources into a `Collection`."""
    learned: tuple[str, ...] = ("doc_topic_prior", "topic_word_prior")
    """The priors that `learn_priors` is about. The command holds them fixed if one is given."""


MODELS = {
    "lda": Model("latent Dirichlet allocation", "topics.lda:LDA", "topics.simulate:simulate_lda"),
    "labeled": Model(
        "a topic for each tag, to suggest tags",
        "topics.labeled:LabeledLDA",
        "topics.labeled:simulate_labeled",
        "topics.uses.tagger:Tagger",
    ),
    "slda": Model(
        "topics that predict a rating or a class",
        "topics.supervised:SupervisedLDA",
        "topics.supervised:simulate_supervised",
        "topics.uses.predictor:Predictor",
    ),
    "hdp": Model("infers the number of topics", "topics.hdp:HDP", "topics.hdp:simulate_hdp"),
    "mixture": Model(
        "one cluster for each short text",
        "topics.mixture:DirichletMixture",
        "topics.mixture:simulate_mixture",
        learned=("topic_word_prior",),
    ),
    "mmsb": Model(
        "communities of a citation graph",
        "topics.mmsb:MMSB",
        "topics.mmsb:simulate_mmsb",
        "topics.uses.communities:Communities",
        "sources.collections.graphs:read_graph",
    ),
    "structure": Model(
        "ancestry from genotypes",
        "topics.structure:Structure",
        "topics.structure:simulate_structure",
        "topics.uses.ancestry:Ancestry",
        "sources.collections.genotypes:read_genotypes",
        learned=("doc_topic_prior",),
    ),
}


def part(model: str, role: str) -> Any:
    """What one of the fields of the model's row names."""
    if model not in MODELS:
        raise InputError(f"Unknown model {model!r}. Choose from {', '.join(MODELS)}, or upgrade topicite.")
    return resolve_name(f"topicite.{getattr(MODELS[model], role)}")
