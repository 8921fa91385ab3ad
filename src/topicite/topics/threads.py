"""Running independent pieces of compiled work side by side."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Self, TypeVar

Piece = TypeVar("Piece")


class Threads:
    """The calling thread and `count` - 1 more, which last until the `with` block ends."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._pool = ThreadPoolExecutor(count, thread_name_prefix="topicite")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown()

    def each(self, work: Callable[[Piece], object], pieces: Iterable[Piece]) -> None:
        """Do all the pieces, in any order. If one raises, the rest are dropped."""
        queue = deque(pieces)

        def drain() -> None:
            try:
                while True:
                    try:
                        piece = queue.popleft()
                    except IndexError:
                        return
                    work(piece)
            finally:
                queue.clear()

        helpers = [self._pool.submit(drain) for _ in range(min(self.count, len(queue)) - 1)]
        try:
            drain()
        finally:
            wait(helpers)
        for helper in helpers:
            helper.result()
