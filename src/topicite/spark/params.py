"""The settings that the estimator and its model share, named as in Spark's own LDA where it has them."""

# ruff: noqa: N815 (Spark names its methods and settings in camel case)

from collections.abc import Callable
from typing import Any

from pyspark.ml.param import Param, Params, TypeConverters
from pyspark.ml.param.shared import HasCheckpointInterval, HasFeaturesCol, HasMaxIter, HasSeed


def _param(name: str, about: str, convert: Callable[[Any], Any]) -> "Param[Any]":
    return Param(Params._dummy(), name, about, convert)


def _one_or_more_floats(value: Any) -> list[float]:
    return TypeConverters.toListFloat([value] if isinstance(value, int | float) else value)


def getter(name: str) -> Callable[[Params], Any]:
    """Spark's `getName` method for a parameter. It gives None where the fit chooses the value."""
    return lambda self: self.getOrDefault(name) if self.isDefined(name) else None


def setter(name: str) -> Callable[[Any, Any], Any]:
    return lambda self, value: self._set(**{name: value})


class IgnoredParams(Params):
    """Those of Spark's own optimisers, which are accepted so that its pipelines run."""

    optimizer = _param("optimizer", "ignored", TypeConverters.toString)
    learningOffset = _param("learningOffset", "ignored", TypeConverters.toFloat)
    learningDecay = _param("learningDecay", "ignored", TypeConverters.toFloat)
    subsamplingRate = _param("subsamplingRate", "ignored", TypeConverters.toFloat)
    keepLastCheckpoint = _param("keepLastCheckpoint", "ignored", TypeConverters.toBoolean)

    getOptimizer = getter("optimizer")
    getLearningOffset = getter("learningOffset")
    getLearningDecay = getter("learningDecay")
    getSubsamplingRate = getter("subsamplingRate")
    getKeepLastCheckpoint = getter("keepLastCheckpoint")


class LDAParams(HasFeaturesCol, HasMaxIter, HasSeed, HasCheckpointInterval, IgnoredParams):
    k = _param("k", "the number of topics", TypeConverters.toInt)
    sampler = _param("sampler", "collapsed, or partially-collapsed, which is exact", TypeConverters.toString)
    docConcentration = _param("docConcentration", "α, for all topics or each (5 / k)", _one_or_more_floats)
    topicConcentration = _param("topicConcentration", "η, for every word (0.01)", TypeConverters.toFloat)
    optimizeDocConcentration = _param(
        "optimizeDocConcentration", "whether to learn the priors, by learnPriors", TypeConverters.toBoolean
    )
    learnPriors = _param(
        "learnPriors", "metropolis or metropolis-symmetric for α; minka for α and η", TypeConverters.toString
    )
    sweepsPerMerge = _param("sweepsPerMerge", "sweeps between two merges of the counts", TypeConverters.toInt)
    numShards = _param("numShards", "parts of the corpus, a task each (by its size)", TypeConverters.toInt)
    topicDistributionCol = _param(
        "topicDistributionCol", "the output column, with each document's topics", TypeConverters.toString
    )

    def __init__(self) -> None:
        super().__init__()
        self._setDefault(
            k=10,
            sampler="collapsed",
            optimizeDocConcentration=True,
            learnPriors="metropolis",
            sweepsPerMerge=5,
            checkpointInterval=10,
            seed=0,
            topicDistributionCol="topicDistribution",
        )

    getK = getter("k")
    getMaxIter = getter("maxIter")
    getSampler = getter("sampler")
    getDocConcentration = getter("docConcentration")
    getTopicConcentration = getter("topicConcentration")
    getOptimizeDocConcentration = getter("optimizeDocConcentration")
    getLearnPriors = getter("learnPriors")
    getSweepsPerMerge = getter("sweepsPerMerge")
    getNumShards = getter("numShards")
    getTopicDistributionCol = getter("topicDistributionCol")
    setSeed = setter("seed")
    setFeaturesCol = setter("featuresCol")
    setTopicDistributionCol = setter("topicDistributionCol")
