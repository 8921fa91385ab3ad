"""The largest scores of each row, in one pass and the same on every processor."""

from typing import Any

from topicite.kernels.compiler import helper, kernel


@kernel
def find_largest(scores: Any, columns: Any) -> None:
    """Fill each row of `columns`, which starts as 0, 1, 2 …, in no order. Ties go to the earlier column."""
    count = columns.shape[1]
    for query in range(len(scores)):
        own, heap = scores[query], columns[query]
        for place in range(count // 2, -1, -1):
            _sink(own, heap, place, heap[place])
        least = own[heap[0]]
        for column in range(count, len(own)):
            if own[column] > least:
                _sink(own, heap, 0, column)
                least = own[heap[0]]


@helper
def _sink(scores: Any, heap: Any, place: int, column: int) -> None:
    """Put the column at `place` or below it, in a heap that has the worst on top."""
    while 2 * place + 1 < len(heap):
        child = 2 * place + 1
        if child + 1 < len(heap):
            child += _is_worse(scores, heap[child + 1], heap[child])
        if not _is_worse(scores, heap[child], column):
            break
        heap[place], place = heap[child], child
    heap[place] = column


@helper
def _is_worse(scores: Any, one: int, other: int) -> bool:
    return (scores[one] < scores[other]) | ((scores[one] == scores[other]) & (one > other))
