"""Texts to count vectors on the executors, with the vocabulary that a local fit would learn."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
from pyspark.ml.linalg import VectorUDT
from pyspark.sql import DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.types import StructField, StructType

from topicite import progress
from topicite.corpus.counting import Counting
from topicite.corpus.tokens import Tokenizer
from topicite.corpus.vocabulary import Vocabulary, count_parts
from topicite.errors import InputError
from topicite.spark.vectors import as_vectors


def count_words(
    dataset: DataFrame, column: str = "text", counting: Counting | None = None
) -> tuple[Vocabulary, DataFrame]:
    """The vocabulary of a column of texts, and the dataset with their counts in `features` in its place."""
    if (column, "string") not in dataset.dtypes:
        raise InputError(f"No column of texts is named {column!r}. The columns are {dataset.dtypes}.")
    if "features" in map(str.casefold, dataset.drop(column).columns):
        raise InputError("Column 'features' already exists. Rename it or drop it.")
    counting = counting or Counting()
    with progress.step("Counting words"):
        vocabulary = _learn_vocabulary(dataset.select(f"`{column}`"), counting)
    shared = dataset.sparkSession.sparkContext.broadcast(vocabulary.state())

    def count(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        known = Vocabulary.from_state(shared.value)
        for batch in batches:
            vectors = as_vectors(known.count(_texts(batch[column])))
            yield batch.drop_columns([column]).append_column("features", vectors)

    schema = StructType([*dataset.drop(column).schema, StructField("features", VectorUDT())])
    return vocabulary, dataset.mapInArrow(count, schema)


def _learn_vocabulary(texts: DataFrame, counting: Counting) -> Vocabulary:
    """Rare words are left out by the executors: the driver could not hold all of a large corpus's."""
    tokenizer = Tokenizer(counting.language, counting.stem)
    n_texts = texts.count()
    least = counting.least_documents(n_texts)
    rows = texts.mapInArrow(
        lambda batches: (_word_statistics(_texts(batch[0]), tokenizer) for batch in batches),
        "term string, word string, total long, spread long",
    )
    sums = sql.sum("total").alias("total"), sql.sum("spread").alias("spread")
    words = rows.groupBy("term", "word").agg(*sums)
    terms = words.groupBy("term").agg(*sums, sql.max(sql.struct("total", "word"))["word"].alias("word"))
    found = terms.where(terms.spread >= least).toArrow().sort_by("term")
    vocabulary = Vocabulary(tokenizer, found["term"].to_pylist(), found["word"].to_pylist())
    spread, totals = found["spread"].to_numpy(), found["total"].to_numpy()
    return vocabulary.select(counting.kept_columns(vocabulary, spread, totals, n_texts, least))


def _word_statistics(texts: list[str], tokenizer: Tokenizer) -> pa.RecordBatch:
    """A row for each word. The number of texts that have a term goes with just one of its words."""
    unstemmed, counts = Vocabulary.learn(texts, replace(tokenizer, stem=False))
    stems = tokenizer.stems(unstemmed.words)
    word_terms, terms = count_parts(stems, lambda stem: [stem])
    spread = np.zeros(len(stems), np.int64)
    first_words = np.unique(word_terms.indices, return_index=True)[1]
    spread[first_words] = np.bincount((counts @ word_terms).indices, minlength=len(terms))
    columns = {
        "term": pa.array(stems, pa.string()),
        "word": pa.array(unstemmed.words, pa.string()),
        "total": counts.sum(axis=0, dtype=np.int64),
        "spread": spread,
    }
    return pa.record_batch(columns)


def _texts(column: pa.Array) -> list[str]:
    return column.fill_null("").to_pylist()
