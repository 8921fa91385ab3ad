"""A column of count vectors, checked and dealt out as sparse matrices."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pyspark import RDD
from pyspark.ml.linalg import VectorUDT
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.types import ArrayType, NumericType

from topicite.arrays import Sparse
from topicite.errors import InputError
from topicite.spark.vectors import MAX_SHARD_TOKENS, as_bytes, different_sizes, stacked

_SMALL_SHARD, _LARGE_SHARD, _MANY_SHARDS = 2**22, 2**25, 512
_MIXTURE_CELLS = 2**26


@dataclass(frozen=True)
class Documents:
    """The rows that have a token."""

    vectors: DataFrame
    n_documents: int
    n_words: int
    n_tokens: int

    def shards_for(self, n_topics: int) -> int:
        """A power of two. It depends on the corpus, never on the cluster, and so does the model."""
        wanted = max(
            min(self.n_tokens / _SMALL_SHARD, _MANY_SHARDS),
            self.n_tokens / _LARGE_SHARD,
            self.n_documents * n_topics / _MIXTURE_CELLS,
        )
        return 2 ** max(0, math.ceil(math.log2(wanted)))

    def dealt(self, n_shards: int) -> "RDD[Sparse]":
        """A matrix for each partition. A document's place follows from its content, not from its row."""
        if self.n_tokens > n_shards * MAX_SHARD_TOKENS:
            least = math.ceil(self.n_tokens / MAX_SHARD_TOKENS)
            raise InputError(f"{self.n_tokens:,} tokens need a numShards of at least {least:,}.")
        content, n_words = ("indices", "values"), self.n_words
        ordered = self.vectors.repartition(n_shards, *content).sortWithinPartitions(
            sql.xxhash64(*content), *content
        )
        pieces = ordered.mapInArrow(as_bytes, "ends binary, columns binary, counts binary")
        return pieces.rdd.mapPartitions(lambda rows: [stacked(rows, n_words)])


@contextmanager
def documents_in(dataset: DataFrame, column: str) -> Iterator[Documents]:
    """Whatever computes the dataset runs once, however often the documents are read within the block."""
    vectors = dataset.select(vector_parts(dataset, column).alias("parts")).select("parts.*").persist()
    try:
        yield _surveyed(vectors, column)
    finally:
        vectors.unpersist()


def vector_parts(dataset: DataFrame, column: str) -> Column:
    """A column of vectors, or of arrays of numbers, as structs of `size`, `indices` and `values`."""
    if column.casefold() not in map(str.casefold, dataset.columns):
        raise InputError(f"No column is named {column!r}. Set featuresCol to one of {dataset.columns}.")
    vectors = dataset[f"`{column}`"]
    kind = dataset.select(vectors).schema[0].dataType
    if isinstance(kind, VectorUDT):
        size, indices, values = (sql.unwrap_udt(vectors)[part] for part in ("size", "indices", "values"))
    elif isinstance(kind, ArrayType) and isinstance(kind.elementType, NumericType):
        size, indices = sql.lit(None), sql.lit(None).cast("array<int>")
        values = sql.transform(vectors, lambda count: sql.coalesce(count.cast("double"), sql.lit(math.nan)))
    else:
        raise InputError(
            f"Column {column!r} holds {kind.simpleString()}, not vectors of counts. "
            "Count the words first, for example with CountVectorizer."
        )
    size = sql.coalesce(size, sql.array_size(values))  # a dense vector has only values
    return sql.struct(size.alias("size"), indices.alias("indices"), values.alias("values"))


def _surveyed(vectors: DataFrame, column: str) -> Documents:
    """Bad input is found here, by the driver, so that it raises one plain error and no task fails."""
    length = sql.aggregate("values", sql.lit(0.0), lambda total, count: total + count)
    is_bad = sql.filter("values", lambda count: (count < 0) | (count % 1 != 0))  # NaN differs from 0
    rows = vectors.select("size", length.alias("length"), sql.get(is_bad, 0).alias("bad"))
    [(bad, n_documents, n_tokens, longest, narrowest, widest)] = rows.agg(
        sql.min("bad"),
        sql.count_if(rows.length > 0),
        sql.sum("length"),
        sql.max("length"),
        sql.min("size"),
        sql.max("size"),
    ).collect()
    if bad is not None:
        raise InputError(
            f"Column {column!r} holds {bad}. Gibbs sampling needs whole counts of words: "
            "use the output of CountVectorizer, not TF-IDF weights."
        )
    if not n_documents:
        raise InputError(f"Every row of column {column!r} is empty or null. Check how words were counted.")
    if narrowest != widest:
        raise different_sizes(narrowest, widest)
    if longest > MAX_SHARD_TOKENS:
        raise InputError(
            f"A document has {longest:,.0f} tokens; the limit is {MAX_SHARD_TOKENS:,}. Split it."
        )
    return Documents(vectors.where(sql.array_max("values") > 0), n_documents, widest, int(n_tokens))
