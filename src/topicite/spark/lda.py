"""The estimator."""

# ruff: noqa: N802, N815 (Spark names its methods and settings in camel case)

import warnings
from typing import Any, Self

from pyspark.ml import Estimator
from pyspark.ml.util import DefaultParamsReadable, DefaultParamsWritable
from pyspark.sql import DataFrame

from topicite.errors import InputError
from topicite.spark.model import LDAModel
from topicite.spark.params import IgnoredParams, LDAParams, setter
from topicite.spark.training import Settings, train
from topicite.topics import lda as local
from topicite.topics.checks import MAX_TOPICS, check_choice, check_prior, check_whole
from topicite.topics.choices import PRIOR_RULES

SAMPLERS = ("collapsed", "partially-collapsed")


class LDA(Estimator[LDAModel], LDAParams, DefaultParamsReadable["LDA"], DefaultParamsWritable):
    """Latent Dirichlet allocation by Gibbs sampling, in the place of `pyspark.ml.clustering.LDA`.

    It takes the settings that `explainParams()` lists, as keywords. `maxIter` counts sweeps; without it, the
    fit stops when the log joint has levelled off. `checkpointInterval` counts merges.
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__()
        self.setParams(**settings)

    def setParams(self, **settings: Any) -> Self:
        if unknown := sorted(settings.keys() - {param.name for param in self.params}):
            known = ", ".join(param.name for param in self.params)
            raise InputError(f"LDA has no setting {unknown[0]!r}. Choose from {known}.")
        return self._set(**settings)

    setK = setter("k")
    setMaxIter = setter("maxIter")
    setSampler = setter("sampler")
    setDocConcentration = setter("docConcentration")
    setTopicConcentration = setter("topicConcentration")
    setOptimizeDocConcentration = setter("optimizeDocConcentration")
    setLearnPriors = setter("learnPriors")
    setSweepsPerMerge = setter("sweepsPerMerge")
    setNumShards = setter("numShards")
    setCheckpointInterval = setter("checkpointInterval")
    setOptimizer = setter("optimizer")
    setLearningOffset = setter("learningOffset")
    setLearningDecay = setter("learningDecay")
    setSubsamplingRate = setter("subsamplingRate")
    setKeepLastCheckpoint = setter("keepLastCheckpoint")

    def _fit(self, dataset: DataFrame) -> LDAModel:
        if ignored := [param.name for param in IgnoredParams().params if self.isSet(param.name)]:
            warnings.warn(
                f"Gibbs sampling ignores {', '.join(ignored)}. It also needs more iterations than Spark's "
                "optimisers: give maxIter some hundreds, or leave it out.",
                stacklevel=3,
            )
        interval = check_whole("checkpointInterval", self.getCheckpointInterval(), 1)
        fitted = train(dataset, self.getFeaturesCol(), self._checked_settings(), interval)
        return self._copyValues(LDAModel(fitted)._resetUid(self.uid))

    def _checked_settings(self) -> Settings:
        n_topics = check_whole("k", self.getK(), 1, MAX_TOPICS)
        check_choice("sampler", self.getSampler(), SAMPLERS)
        check_choice("learnPriors", self.getLearnPriors(), PRIOR_RULES)
        rule = self.getLearnPriors() if self.getOptimizeDocConcentration() else None
        alpha, eta = self.getDocConcentration(), self.getTopicConcentration()
        alpha, eta = local.LDA(
            n_topics,
            doc_topic_prior=None if alpha is None else check_prior("docConcentration", alpha, n_topics),
            topic_word_prior=None if eta is None else check_prior("topicConcentration", eta).item(),
            learn_priors=rule,
        ).starting_priors()
        sweeps, shards = self.getMaxIter(), self.getNumShards()
        return Settings(
            alpha=tuple(alpha.tolist()),
            eta=eta,
            sampler=self.getSampler(),
            learn_priors=rule,
            max_iter=None if sweeps is None else check_whole("maxIter", sweeps, 0),
            sweeps_per_merge=check_whole("sweepsPerMerge", self.getSweepsPerMerge(), 1),
            n_shards=None if shards is None else check_whole("numShards", shards, 1, 10**6),
            seed=self.getSeed(),
        )
