"""What users pass is checked here, because compiled code checks nothing."""

import os
import secrets
from collections.abc import Collection
from numbers import Integral
from typing import Any

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Sparse
from topicite.errors import InputError

MAX_TOKENS = 2**31 - 1
MAX_TOPICS = 2**16 - 8
PRIOR_RANGE = (1e-10, 1e10)
"""Products of two such priors and a count stay within float32."""


def check_counts(X: Any, most_tokens: int = MAX_TOKENS) -> Sparse:
    """`X` as CSR with sorted columns and whole, positive entries. `X` is not changed, but may be shared."""
    matrix = _as_csr(X)
    if matrix.dtype.kind == "f":
        _refuse(matrix, ~np.isfinite(matrix.data), "NaN or inf", "Replace them with counts.")
    _refuse(matrix, matrix.data < 0, "Negative values", "Pass word counts.")
    if matrix.dtype.kind == "f":
        cure = "Gibbs sampling needs whole counts: use CountVectorizer, not TF-IDF weights."
        _refuse(matrix, matrix.data % 1 != 0, "Fractional values", cure)
    if (tokens := matrix.data.sum(dtype=float)) > most_tokens:
        raise InputError(f"X has {tokens:,.0f} tokens; the limit is {most_tokens:,}. Use topicite.spark.LDA.")
    if matrix.dtype not in (np.int32, np.int64) or not (matrix.has_canonical_format and matrix.data.all()):
        matrix = matrix.astype(np.int64)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    return matrix


def check_training_counts(X: Any) -> Sparse:
    counts = check_counts(X)
    if not counts.nnz:
        raise InputError("Every document is empty. Keep more words, or check how they were counted.")
    return counts


def check_links(X: Any) -> Sparse:
    """1 wherever `X` has a positive weight."""
    matrix = _as_csr(X).copy()
    _refuse(matrix, ~np.isfinite(matrix.data), "NaN or inf", "Give 0 for no link.")
    _refuse(matrix, matrix.data < 0, "Negative values", "Give 0 for no link.")
    return check_counts(matrix > 0)


def check_whole(name: str, value: Any, least: int, most: int = 2**31 - 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}.")
    return int(value)


def check_choice(name: str, value: Any, choices: Collection[str | None]) -> None:
    if not isinstance(value, str | None) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_prior(name: str, value: Any, size: int = 1) -> Floats:
    """`size` positive numbers, from one or from that many."""
    least, most = PRIOR_RANGE
    wanted = "a number" if size == 1 else f"a number, or {size} numbers,"
    error = InputError(f"{name} must be {wanted} from {least:g} to {most:g}, not {value!r}.")
    try:
        prior = np.broadcast_to(value, size)
    except ValueError:
        raise error from None
    if prior.dtype.kind not in "iuf" or not ((least <= prior) & (prior <= most)).all():
        raise error
    return prior.astype(float)


def check_seed(random_state: Any) -> int:
    """A whole number from any of scikit-learn's forms of `random_state`."""
    if random_state is None:
        return secrets.randbits(63)
    if isinstance(random_state, np.random.Generator | np.random.RandomState):
        return int.from_bytes(random_state.bytes(7), "little")
    return check_whole("random_state", random_state, 0, 2**64 - 1)


def check_threads(n_jobs: Any) -> int:
    """None and -1 are all the cores, -2 is all but one, and so on."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    wanted = -1 if n_jobs is None else check_whole("n_jobs", n_jobs, -1024, 1024)
    if wanted == 0:
        raise InputError("n_jobs cannot be 0. Pass a number of threads, or -1 for all the cores.")
    return wanted if wanted > 0 else max(1, cores + 1 + wanted)


def check_memory(needed: float, cure: str) -> None:
    """Refuse a job that the system would kill. Windows, which has no `sysconf`, raises MemoryError itself."""
    if hasattr(os, "sysconf") and needed > (
        installed := os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE")
    ):
        raise InputError(
            f"This needs {needed / 2**30:,.0f} GiB of memory; there are {installed / 2**30:,.0f}. {cure}"
        )


def _as_csr(X: Any) -> Sparse:
    try:
        values = X if sparse.issparse(X) else _as_numbers(X)
        if values.dtype.kind == "c":
            raise ValueError("Complex data not supported")
        if values.ndim != 2:
            raise ValueError(f"it has {values.ndim} dimension(s). Reshape your data to one row a document")
        if max(values.shape) > MAX_TOKENS:
            raise ValueError(f"its shape is {values.shape}, and the limit is {MAX_TOKENS:,} each way")
        check_memory(16 * sum(values.shape), "Check the shape of X.")
        if sparse.issparse(values):
            _check_indices(values)
        matrix = sparse.csr_array(values)
    except (ValueError, OverflowError) as error:
        raise InputError(f"X must be a documents × words matrix of counts: {error}.") from error
    for size, name in zip(matrix.shape, ("sample", "feature"), strict=True):
        if size == 0:
            raise InputError(f"X has 0 {name}(s) (shape={matrix.shape}) while a minimum of 1 is required.")
    return matrix


def _check_indices(matrix: Any) -> None:
    """SciPy's conversions trust them too. The checks are made on a twin, because they may tidy it."""
    if matrix.format == "coo":
        sparse.coo_array((matrix.data, matrix.coords), matrix.shape)
    elif hasattr(matrix, "check_format"):
        type(matrix)(matrix).check_format(full_check=True)


def _as_numbers(X: Any) -> Any:
    values = np.asarray(X)
    if values.dtype.kind in "SU":
        raise ValueError("it holds text. Count the words first, for example with CountVectorizer")
    return values.astype(float) if values.dtype.kind not in "biufc" or values.dtype == np.float16 else values


def _refuse(matrix: Sparse, is_bad: Any, what: str, cure: str) -> None:
    if is_bad.any():
        entry = is_bad.argmax()
        row = np.searchsorted(matrix.indptr, entry, side="right") - 1
        place = f"row {row}, column {matrix.indices[entry]} is {matrix.data[entry]}"
        raise InputError(f"{what} in data: {place}. {cure}")
