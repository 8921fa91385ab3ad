"""Between Spark's vectors, as Arrow hands them to Python, and sparse matrices."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
from scipy import sparse

from topicite.arrays import Sparse
from topicite.errors import InputError
from topicite.topics.checks import check_counts

MAX_SHARD_TOKENS = 2**27
"""A packed shard must stay well under the 2 GiB of a Java array."""


def as_matrix(vectors: pa.RecordBatch | pa.StructArray, n_words: int) -> Sparse:
    """Checked counts from `documents.vector_parts`. A null vector is an empty row."""
    sizes, indices, values = vectors.columns if isinstance(vectors, pa.RecordBatch) else vectors.flatten()
    if other_sizes := set(sizes.drop_null().unique().to_pylist()) - {n_words}:
        raise different_sizes(other_sizes.pop(), n_words)
    lengths = values.value_lengths().fill_null(0).to_numpy()
    ends = np.append(0, np.cumsum(lengths))
    columns = np.arange(ends[-1]) - np.repeat(ends[:-1], lengths)
    columns[np.repeat(indices.is_valid().to_numpy(False), lengths)] = indices.flatten().to_numpy()
    counts = values.flatten().to_numpy(False)
    return check_counts(sparse.csr_array((counts, columns, ends), (len(lengths), n_words)))


def different_sizes(found: int, wanted: int) -> InputError:
    return InputError(
        f"A vector has {found:,} entries where {wanted:,} are expected. "
        "Count all documents with the same vocabulary."
    )


def as_vectors(counts: Sparse) -> pa.StructArray:
    """A sparse vector for each row."""
    n_texts, n_words = counts.shape
    ends = counts.indptr.astype(np.int32)
    parts = [
        np.zeros(n_texts, np.int8),
        np.full(n_texts, n_words, np.int32),
        pa.ListArray.from_arrays(ends, counts.indices.astype(np.int32)),
        pa.ListArray.from_arrays(ends, counts.data.astype(float)),
    ]
    return pa.StructArray.from_arrays(parts, ["type", "size", "indices", "values"])


def as_bytes(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """An RDD would get each number as a Python object of its own; these reach it as three byte strings."""
    for batch in batches:
        matrix = as_matrix(batch, batch["size"][0].as_py())
        parts = {"ends": matrix.indptr, "columns": matrix.indices, "counts": matrix.data}
        yield pa.record_batch({name: [part.astype(np.int32).tobytes()] for name, part in parts.items()})


def stacked(pieces: Iterable[tuple[bytes, ...]], n_words: int) -> Sparse:
    """One matrix from the rows that `as_bytes` made."""
    matrices = [sparse.csr_array((1, n_words), dtype=np.int32)]  # so that no shard is without a row
    for piece in pieces:
        ends, columns, counts = (np.frombuffer(part, np.int32) for part in piece)
        matrices.append(sparse.csr_array((counts, columns, ends), (len(ends) - 1, n_words)))
    if (n_tokens := sum(int(matrix.sum()) for matrix in matrices)) > MAX_SHARD_TOKENS:
        raise InputError(
            f"One shard got {n_tokens:,} tokens; the limit is {MAX_SHARD_TOKENS:,}. "
            "Raise numShards, or drop repeated documents, which all go to the same shard."
        )
    return sparse.vstack(matrices, format="csr")
