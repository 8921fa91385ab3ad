"""Ctrl-C waits for a moment at which the sampler's state is whole."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_held: ContextVar[list[Callable[[], object]] | None] = ContextVar("held_interrupts", default=None)


@contextmanager
def holding_interrupts() -> Iterator[None]:
    """Hold Ctrl-C back until `allow_interrupt` is called or the block ends."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    held: list[Callable[[], object]] = []
    token = _held.set(held)
    signal.signal(signal.SIGINT, lambda number, frame: held.append(lambda: handler(number, frame)))
    try:
        yield
        allow_interrupt()
    finally:
        signal.signal(signal.SIGINT, handler)
        _held.reset(token)


def allow_interrupt() -> None:
    """Raise KeyboardInterrupt here if Ctrl-C has been pressed. A step that calls this must undo its work."""
    if held := _held.get():
        held.pop()()
