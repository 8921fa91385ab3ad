"""Topic-based citation recommendation, and the topic models that it stands on."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from topicite.errors import TopiciteError

if TYPE_CHECKING:
    from topicite.corpus.collection import Collection
    from topicite.corpus.counting import Counting
    from topicite.corpus.work import Work
    from topicite.recommend.library import Library
    from topicite.recommend.queries import Query
    from topicite.topics.hdp import HDP
    from topicite.topics.labeled import LabeledLDA
    from topicite.topics.lda import LDA
    from topicite.topics.mixture import DirichletMixture
    from topicite.topics.mmsb import MMSB
    from topicite.topics.rbm_cs import RBMCS
    from topicite.topics.structure import Structure
    from topicite.topics.supervised import SupervisedLDA
    from topicite.topics.topic_model import TopicModel

__all__ = [
    "HDP",
    "LDA",
    "MMSB",
    "RBMCS",
    "Collection",
    "Counting",
    "DirichletMixture",
    "LabeledLDA",
    "Library",
    "Query",
    "Structure",
    "SupervisedLDA",
    "TopicModel",
    "TopiciteError",
    "Work",
]

# Imported on first use, so that `topicite --help` does not wait for NumPy and Numba.
_MODULE_OF = {
    "Collection": "topicite.corpus.collection",
    "Counting": "topicite.corpus.counting",
    "DirichletMixture": "topicite.topics.mixture",
    "HDP": "topicite.topics.hdp",
    "LDA": "topicite.topics.lda",
    "LabeledLDA": "topicite.topics.labeled",
    "Library": "topicite.recommend.library",
    "MMSB": "topicite.topics.mmsb",
    "Query": "topicite.recommend.queries",
    "RBMCS": "topicite.topics.rbm_cs",
    "Structure": "topicite.topics.structure",
    "SupervisedLDA": "topicite.topics.supervised",
    "TopicModel": "topicite.topics.topic_model",
    "Work": "topicite.corpus.work",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'topicite' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    from topicite.reports.notebook import register

    register(_shell)
