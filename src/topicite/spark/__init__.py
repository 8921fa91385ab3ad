"""LDA on Apache Spark, by the kernels of the local fit."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from topicite.errors import MissingExtraError

if not all(map(find_spec, ("pyspark", "pyarrow", "pandas"))):
    raise MissingExtraError.naming("spark", "Fitting on Spark")

if TYPE_CHECKING:
    from topicite.spark.lda import LDA
    from topicite.spark.model import LDAModel
    from topicite.spark.texts import count_words

__all__ = ["LDA", "LDAModel", "count_words"]

# Imported on first use: every Python worker passes through here, and `pyspark.ml` would cost each a second.
_MODULE_OF = {"LDA": "lda", "LDAModel": "model", "count_words": "texts"}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
