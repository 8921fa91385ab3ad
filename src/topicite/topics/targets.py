"""Labels and responses, in the forms that NumPy, pandas and scikit-learn give them."""

from collections.abc import Iterable
from itertools import compress
from numbers import Integral, Real
from typing import Any

import numpy as np
from scipy import sparse

from topicite.errors import InputError

Label = str | int


def is_missing(value: Any) -> bool:
    """None, NaN or pandas' NA, which has no truth value to test."""
    return value is None or (not isinstance(value, Iterable) and str(value) in ("nan", "<NA>"))


def cells_of(target: Any) -> list[Any]:
    """One for each document. A row of an indicator matrix becomes the names or numbers of its columns."""
    if sparse.issparse(target):
        target = target.toarray()
    cells = np.asarray(target, object).tolist() if getattr(target, "ndim", 1) == 2 else list(target)
    if not _is_indicator(cells):
        return cells
    columns = list(getattr(target, "columns", range(len(cells[0]))))
    return [list(compress(columns, row)) for row in cells]


def items_in(cell: Any) -> list[Any]:
    """A cell's values, without the missing ones. A column with gaps turns 1 into 1.0, which is undone."""
    listed = cell if isinstance(cell, Iterable) and not isinstance(cell, str) else [cell]
    plain = (item.item() if isinstance(item, np.generic) else item for item in listed if not is_missing(item))
    return [int(item) if isinstance(item, float) and item.is_integer() else item for item in plain]


def label_lists(y: Any, n_documents: int) -> list[list[Label]]:
    if isinstance(y, str) or not isinstance(y, Iterable):
        raise InputError("Labeled LDA needs labels. Pass y: a label, or a list of them, for each document.")
    lists = [_labels_of(cell, row) for row, cell in enumerate(cells_of(y))]
    if len(lists) != n_documents:
        raise InputError(
            f"y has labels for {len(lists):,} documents, but X has {n_documents:,}. Give one each."
        )
    return lists


def _labels_of(cell: Any, row: int) -> list[Label]:
    listed = items_in(cell)
    if not all(isinstance(label, str | Integral) for label in listed):
        raise InputError(f"The labels of row {row} are {cell!r}. Give texts or whole numbers.")
    # Sorted, since the order of a set of texts differs from run to run.
    return sorted({str(label) if isinstance(label, str) else int(label) for label in listed} - {""}, key=repr)


def _is_indicator(cells: list[Any]) -> bool:
    return bool(cells) and all(
        isinstance(row, list | np.ndarray)
        and len(row) == len(cells[0]) > 1
        and all(isinstance(value, Real | np.bool_) and value in (0, 1) for value in row)
        for row in cells
    )
