"""Running independent pieces of compiled work side by side."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager
from itertools import islice
from typing import Self, TypeVar

from threadpoolctl import threadpool_limits

from topicite import progress

_PIECES_A_TURN = 4  # for each thread

Piece = TypeVar("Piece")
Result = TypeVar("Result")


def one_blas_thread() -> AbstractContextManager[object]:
    """For work that runs side by side. Its sums are then also the same on any number of cores."""
    return threadpool_limits(1, "blas")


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
        """Do all the pieces, in any order. If one raises, those not yet started are dropped."""
        waiting, lock, failed = iter(pieces), threading.Lock(), threading.Event()

        def drain() -> None:
            try:
                while not failed.is_set():
                    with lock:
                        taken = list(islice(waiting, 1))
                    if not taken:
                        return
                    work(taken[0])
            except BaseException:
                failed.set()
                raise

        count = min(self.count, len(pieces)) if isinstance(pieces, Sized) else self.count
        helpers = [self._pool.submit(drain) for _ in range(count - 1)]
        try:
            drain()
        finally:
            wait(helpers)
        for helper in helpers:
            helper.result()

    def each_reporting(self, work: Callable[[Piece], object], pieces: Sequence[Piece], label: str) -> None:
        """`each`, a few pieces at a time, so that the calling thread can report progress and be cancelled."""
        size = _PIECES_A_TURN * self.count
        with progress.step(label, len(pieces)) as advance:
            for first in range(0, len(pieces), size):
                self.each(work, turn := pieces[first : first + size])
                advance(len(turn))

    def in_window(
        self,
        work: Callable[[Piece], Result],
        pieces: Iterable[Piece],
        window: int,
        retire: Callable[[Result], object],
    ) -> None:
        """Do the pieces with at most `window` under way, and hand their results to `retire` in order.

        A piece is taken from `pieces` just after the one `window` places before it has retired, and before
        the next does. What it can see of the others is therefore the same on any number of threads.
        """
        under_way: deque[Future[Result]] = deque()

        def started() -> Iterator[tuple[Piece, Future[Result]]]:
            for piece in pieces:
                under_way.append(Future())
                yield piece, under_way[-1]
                if len(under_way) == window:
                    retire(under_way.popleft().result())

        def finish(job: tuple[Piece, Future[Result]]) -> None:
            piece, future = job
            try:
                future.set_result(work(piece))
            except BaseException as error:
                future.set_exception(error)
                raise

        (self if window > 1 else Threads(1)).each(finish, started())
        for future in under_way:
            retire(future.result())
