"""The fitted model: a local one, which the driver holds and executors are sent."""

# ruff: noqa: N802 (Spark names its methods and settings in camel case)

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from pyspark import Broadcast
from pyspark.ml import Model
from pyspark.ml.functions import array_to_vector
from pyspark.ml.linalg import DenseMatrix, DenseVector
from pyspark.ml.util import (
    DefaultParamsReader,
    DefaultParamsWriter,
    MLReadable,
    MLReader,
    MLWritable,
    MLWriter,
)
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.pandas.functions import arrow_udf

from topicite.arrays import Sparse
from topicite.errors import InputError
from topicite.spark.documents import documents_in, vector_parts
from topicite.spark.hadoop import Place
from topicite.spark.params import LDAParams
from topicite.spark.vectors import as_matrix, different_sizes
from topicite.topics import lda as local
from topicite.topics.checks import check_whole
from topicite.topics.estimator import UnseenWordsWarning

LOCAL_FILE = "local.topicite"
"""In a saved model's folder. `topicite.LDA.load` opens it, without Spark."""


class LDAModel(Model, LDAParams, MLReadable["LDAModel"], MLWritable):
    """What `LDA.fit` returns. `LDAModel(model)` also brings a fitted `topicite.LDA` to Spark."""

    def __init__(self, model: local.LDA) -> None:
        super().__init__()
        self._model = model
        self._set(k=len(model.doc_topic_prior_))

    def toLocal(self) -> local.LDA:
        return self._model

    def isDistributed(self) -> bool:
        return False

    def vocabSize(self) -> int:
        return self._model.n_features_in_

    def estimatedDocConcentration(self) -> DenseVector:
        return DenseVector(self._model.doc_topic_prior_)

    def topicsMatrix(self) -> DenseMatrix:
        """Words × topics: counts plus η. As in Spark's models, a column is not normalised."""
        return DenseMatrix(self.vocabSize(), self.getK(), self._model.components_.flatten())

    def describeTopics(self, maxTermsPerTopic: int = 10) -> DataFrame:
        """Each topic's likeliest words, and their probabilities."""
        count, rows = check_whole("maxTermsPerTopic", maxTermsPerTopic, 1), []
        for topic, weights in enumerate(self._model.topic_word_):
            words = np.argsort(-weights, kind="stable")[:count]
            rows.append((topic, words.tolist(), weights[words].tolist()))
        schema = "topic int, termIndices array<int>, termWeights array<double>"
        return SparkSession.active().createDataFrame(rows, schema)

    def logPerplexity(self, dataset: DataFrame) -> float:
        """By document completion, as `topicite.LDA.perplexity` is. Spark's own is a looser bound."""
        log_likelihood, n_tokens = self._score(dataset)
        return -log_likelihood / n_tokens

    def logLikelihood(self, dataset: DataFrame) -> float:
        """Minus `logPerplexity`, times the number of tokens of words that the model was trained on."""
        return self._score(dataset)[0]

    def write(self) -> MLWriter:
        return _Writer(self)

    @classmethod
    def read(cls) -> "MLReader[LDAModel]":
        return _Reader()

    def _transform(self, dataset: DataFrame) -> DataFrame:
        """A null vector gives null, and one with no known word the prior's mean."""
        output = self.getTopicDistributionCol()
        if output.casefold() in map(str.casefold, dataset.columns):
            raise InputError(f"Column {output!r} already exists. Set topicDistributionCol to another name.")
        parts, shared = vector_parts(dataset, self.getFeaturesCol()), self._broadcast(dataset)

        def infer(batches: Iterator[pa.Array]) -> Iterator[pa.Array]:
            model = _on_one_thread(shared)
            for vectors in batches:
                with warnings.catch_warnings(action="ignore", category=UnseenWordsWarning):
                    mixtures = model.transform(as_matrix(vectors, model.n_features_in_))
                ends = np.arange(0, mixtures.size + 1, mixtures.shape[1], dtype=np.int32)
                yield pa.ListArray.from_arrays(ends, mixtures.ravel())

        mixtures = array_to_vector(arrow_udf(infer, "array<double>")(parts))  # type: ignore[call-overload]
        # Spark 4.3 fails if vectors go straight from a Parquet scan to Python. This filter keeps every row.
        rows = dataset.where(sql.coalesce(parts["size"], sql.lit(0)) >= 0)
        return rows.withColumn(output, sql.when(parts["values"].isNotNull(), mixtures))

    def _score(self, dataset: DataFrame) -> tuple[float, int]:
        with documents_in(dataset, self.getFeaturesCol()) as documents:
            if documents.n_words != self.vocabSize():
                raise different_sizes(documents.n_words, self.vocabSize())
            shared = self._broadcast(dataset)
            matrices = documents.dealt(documents.shards_for(self.getK()))
            scores = matrices.map(lambda counts: _score(_on_one_thread(shared), counts)).collect()
            shared.destroy()
        log_likelihood, n_tokens = map(sum, zip(*scores, strict=True))
        if not n_tokens:
            raise InputError("No document has a word that the model was trained on, so none can be scored.")
        return log_likelihood, n_tokens

    def _broadcast(self, dataset: DataFrame) -> "Broadcast[dict[str, Any]]":
        return dataset.sparkSession.sparkContext.broadcast(self._model.state(resumable=False))


def _on_one_thread(shared: "Broadcast[dict[str, Any]]") -> local.LDA:
    return local.LDA.from_state(shared.value).set_params(n_jobs=1)


def _score(model: local.LDA, counts: Sparse) -> tuple[float, int]:
    n_tokens = int(model.known_tokens(counts).sum())
    return (model.score(counts) * n_tokens if n_tokens else 0.0), n_tokens


class _Writer(MLWriter):
    def __init__(self, model: LDAModel) -> None:
        super().__init__()
        self.model = model

    def saveImpl(self, path: str) -> None:
        folder = Place(self.sc, path)
        if folder.children():
            raise InputError(f"{path}: already exists. Choose another path, or call write().overwrite().")
        DefaultParamsWriter.saveMetadata(self.model, path, self.sparkSession)
        (folder / LOCAL_FILE).save(local.LDA.kind, self.model.toLocal().state(resumable=False))


class _Reader(MLReader[LDAModel]):
    def load(self, path: str) -> LDAModel:
        state = (Place(self.sc, path) / LOCAL_FILE).load(local.LDA.kind)
        metadata = DefaultParamsReader.loadMetadata(path, self.sparkSession)
        model = LDAModel(local.LDA.from_state(state))._resetUid(metadata["uid"])
        DefaultParamsReader.getAndSetParams(model, metadata)
        return model
