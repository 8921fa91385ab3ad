"""Topic-based citation recommendation, and the topic models that it stands on."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from topicite.errors import TopiciteError

if TYPE_CHECKING:
    from topicite.recommend.library import Library
    from topicite.topics.lda import LDA

__all__ = ["LDA", "Library", "TopiciteError"]

# Imported on first use, so that `topicite --help` does not wait for NumPy and Numba.
_MODULE_OF = {"LDA": "topicite.topics.lda", "Library": "topicite.recommend.library"}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'topicite' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    from topicite.reports.notebook import register

    register(_shell)
