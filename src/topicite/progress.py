"""Long jobs announce their steps here; the command, the web page or nobody listens."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

Item = TypeVar("Item")
Advance: TypeAlias = Callable[[float], None]
Listener: TypeAlias = Callable[[str, float | None], AbstractContextManager[Advance]]
"""Opens one step, given its label and its size if known. Raising from `Advance` cancels the job."""

_listener: ContextVar[Listener | None] = ContextVar("progress", default=None)


@contextmanager
def reporting_to(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def step(label: str, total: float | None = None) -> AbstractContextManager[Advance]:
    """Open a step; call what it yields with each amount of work done."""
    listener = _listener.get()
    return listener(label, total) if listener else nullcontext(lambda amount: None)


def track(items: Iterable[Item], label: str) -> Iterator[Item]:
    with step(label, len(items) if isinstance(items, Sized) else None) as advance:
        for item in items:
            yield item
            advance(1)
