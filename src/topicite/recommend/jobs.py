"""Independent parts of a build, side by side, under one progress bar."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event
from typing import Any

from topicite import progress
from topicite.topics.checks import check_threads
from topicite.topics.threads import one_blas_thread

_MOST_AT_ONCE = 4  # each holds a copy of the library's matrices
_SECONDS_BETWEEN_REPORTS = 0.2


class _AbandonedError(Exception):
    """Unwinds a job whose result nobody waits for any more."""


def run_all(jobs: Sequence[Callable[[], Any]], label: str) -> list[Any]:
    """The jobs' results, in order. A failure, Ctrl-C or a cancelling listener stops them all."""
    abandoned = Event()

    def check(amount: float) -> None:
        if abandoned.is_set():
            raise _AbandonedError

    @contextmanager
    def listen(label: str, total: float | None) -> Iterator[progress.Advance]:
        yield check

    def run(job: Callable[[], Any]) -> Any:
        with progress.reporting_to(listen):
            return job()

    workers = min(check_threads(None), _MOST_AT_ONCE)
    with one_blas_thread(), ThreadPoolExecutor(workers) as pool, progress.step(label, len(jobs)) as advance:
        futures = [pool.submit(run, job) for job in jobs]
        pending = set(futures)
        try:
            while pending:
                done, pending = wait(pending, _SECONDS_BETWEEN_REPORTS)
                advance(len([future.result() for future in done]))
        finally:
            abandoned.set()
            pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]
